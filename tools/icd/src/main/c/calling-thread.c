// Chooses the thread that makes a call. Java cannot run on a fiber's stack or a nearly full one, so such a caller has a
// deputy thread.
#define _GNU_SOURCE
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "icd.h"

enum { NEEDED_BYTES = 512 << 10, OWN_STACK_BYTES = 8 << 20 };

struct deputy {
  sem_t asked, answered;
  java_entry entry;  // NULL asks the deputy to end
  int32_t entry_point, status;
  word *frame;
};

// The part of the calling thread's own stack from which Java has room.
static __thread struct {
  word low, high;
} roomy;

// Signal handlers and malloc's hooks read this, so a thread's first use must not allocate it.
static __thread volatile sig_atomic_t in_call __attribute__((tls_model("initial-exec")));

static pthread_key_t own_deputy;

static void find_roomy_part(void) {
  pthread_attr_t attributes;
  void *bottom = NULL;
  size_t size = 0;
  if (!pthread_getattr_np(pthread_self(), &attributes)) {
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
  }
  roomy.low = (word)bottom + NEEDED_BYTES;
  roomy.high = (word)bottom + size;
}

static void await(sem_t *semaphore) {
  while (sem_wait(semaphore)) continue;  // a signal interrupted it
}

static void *serve(void *argument) {
  struct deputy *deputy = argument;
  block_host_signals();
  for (await(&deputy->asked); deputy->entry; await(&deputy->asked)) {
    deputy->status = deputy->entry(deputy->entry_point, deputy->frame);
    sem_post(&deputy->answered);
  }
  free(deputy);
  return NULL;
}

static void dismiss(void *argument) {
  struct deputy *deputy = argument;
  deputy->entry = NULL;
  sem_post(&deputy->asked);
}

__attribute__((constructor)) static void make_key(void) { pthread_key_create(&own_deputy, dismiss); }

static struct deputy *appoint(void) {
  struct deputy *deputy = calloc(1, sizeof *deputy);
  if (!deputy) return NULL;
  sem_init(&deputy->asked, 0, 0);
  sem_init(&deputy->answered, 0, 0);
  pthread_t thread;
  if (!start_thread(&thread, serve, deputy)) {
    free(deputy);
    return NULL;
  }
  pthread_detach(thread);
  pthread_setspecific(own_deputy, deputy);
  return deputy;
}

int start_thread(pthread_t *thread, void *(*work)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, OWN_STACK_BYTES);
  int error = pthread_create(thread, &attributes, work, argument);
  pthread_attr_destroy(&attributes);
  if (error) fprintf(stderr, "cruller: cannot start a thread: %s\n", strerror(error));
  return !error;
}

static int32_t enter_here_or_by_deputy(java_entry entry, int32_t entry_point, word *frame) {
  if (!roomy.low) find_roomy_part();
  word here = (word)__builtin_frame_address(0);
  if (here >= roomy.low && here < roomy.high) return entry(entry_point, frame);

  struct deputy *deputy = pthread_getspecific(own_deputy);
  if (!deputy && !(deputy = appoint())) return CL_OUT_OF_RESOURCES;
  deputy->entry = entry;
  deputy->entry_point = entry_point;
  deputy->frame = frame;
  sem_post(&deputy->asked);
  await(&deputy->answered);
  return deputy->status;
}

int32_t enter_with_room(java_entry entry, int32_t entry_point, word *frame) {
  sig_atomic_t was_in_call = in_call;
  in_call = 1;
  int32_t status = enter_here_or_by_deputy(entry, entry_point, frame);
  in_call = was_in_call;
  return status;
}

int is_in_call(void) { return in_call; }

void call_host(void (*function)(word, word, word, word), word a, word b, word c, word d) {
  sig_atomic_t was_in_call = in_call;
  in_call = 0;
  function(a, b, c, d);
  in_call = was_in_call;
}
