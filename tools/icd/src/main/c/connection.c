// The connection to Java through the life of the process: its first call, forks, signal handlers and exit.
#define _GNU_SOURCE
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "entry-points.h"

enum { PATIENCE_AT_EXIT_SECONDS = 5 };

static const char *const names[] = {
#define ENTRY(name, answer, count, version) #name,
#define WINDOWS_ONLY(name) #name,
#include "entry-points.def"
#include "instruments.def"
};

static pthread_once_t connecting = PTHREAD_ONCE_INIT;
static _Atomic java_entry java;
static atomic_bool is_forked;

// A search for leaks must wait for the host's own exit handlers and destructors, which may release objects.
static atomic_bool announces_exit_last;

// A forked child has none of the JVM's threads, and would wait for them for ever.
static void forget_java(void) {
  is_forked = 1;
  java = NULL;
}

static void *tell_java_of_exit(void *unused) {
  word frame[] = {0};
  enter_with_room(java, number_processExit, frame);
  return unused;
}

static void announce_exit(void) {
  pthread_t thread;
  if (!java) return;
  if (!is_in_call()) {
    tell_java_of_exit(NULL);
  } else if (start_thread(&thread, tell_java_of_exit, NULL)) {
    // A signal handler has called exit, and the call that it interrupted may hold a lock for ever.
    pthread_timedjoin_np(thread, NULL, &(struct timespec){.tv_sec = time(NULL) + PATIENCE_AT_EXIT_SECONDS});
  }
}

__attribute__((destructor)) static void announce_exit_last(void) {
  if (announces_exit_last) announce_exit();
}

static void connect_once(void) {
  pthread_atfork(NULL, NULL, forget_java);
  int joined = 0;
  java = connect_to_java(&library, &joined);
  // A host's JVM has stopped by the time exit handlers run, so there Java uses a shutdown hook.
  if (!java || joined) {
    announces_exit_last = 0;
    return;
  }
  if (getenv("CRULLER_CHECK")) announces_exit_last = 1;
  if (!announces_exit_last) atexit(announce_exit);
}

// Destructors release objects wherever the process happens to end, and nothing is lost if that does nothing.
static int32_t refuse(int32_t entry_point, const char *reason) {
  static atomic_flag has_explained = ATOMIC_FLAG_INIT;
  const char *name = names[entry_point];
  if (strstr(name, "Release") == name + 2 || entry_point == number_clSVMFree) return 0;
  if (!atomic_flag_test_and_set(&has_explained)) fprintf(stderr, "cruller: %s fails, because %s\n", name, reason);
  return entry_point == number_clGetPlatformIDs ? CL_PLATFORM_NOT_FOUND_KHR : CL_OUT_OF_RESOURCES;
}

int32_t enter(int32_t entry_point, word *frame) {
  if (!java) {
    if (is_forked) return refuse(entry_point, "this process was forked after its parent first used a Cruller device");
    if (entry_point == number_cruller_start) announces_exit_last = 1;  // its variables may turn the checks on
    pthread_once(&connecting, connect_once);
    if (!java) return refuse(entry_point, "Cruller could not start");
  }
  if (is_in_call()) return refuse(entry_point, "a signal handler has interrupted another OpenCL call on this thread");
  return enter_with_room(java, entry_point, frame);
}

int may_connect(void) {
  // The host's own JVM may be too old, and joining it costs little.
  if (java || is_forked || !has_jvm()) return 1;
  pthread_once(&connecting, connect_once);
  return java != NULL;
}
