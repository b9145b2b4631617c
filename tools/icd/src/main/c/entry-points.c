// The OpenCL functions. Each packs its arguments into a frame and hands that to Java.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "icd.h"

enum {
#define ENTRY(name, answer, count, version) number_##name,
#define WINDOWS_ONLY(name) number_##name,
#include "entry-points.def"
#include "instruments.def"
#undef ENTRY
#undef WINDOWS_ONLY
  number_processExit
};

static int32_t connect_then_enter(int32_t entry_point, word *frame);
static _Atomic java_entry enter = connect_then_enter;

#define LIST_0(T) T##_NONE
#define LIST_1(T) T(1)
#define LIST_2(T) LIST_1(T), T(2)
#define LIST_3(T) LIST_2(T), T(3)
#define LIST_4(T) LIST_3(T), T(4)
#define LIST_5(T) LIST_4(T), T(5)
#define LIST_6(T) LIST_5(T), T(6)
#define LIST_7(T) LIST_6(T), T(7)
#define LIST_8(T) LIST_7(T), T(8)
#define LIST_9(T) LIST_8(T), T(9)
#define LIST_10(T) LIST_9(T), T(10)
#define LIST_11(T) LIST_10(T), T(11)
#define LIST_12(T) LIST_11(T), T(12)
#define LIST_13(T) LIST_12(T), T(13)
#define LIST_14(T) LIST_13(T), T(14)
#define PARAMETER(n) word a##n
#define PARAMETER_NONE void
#define ARGUMENT(n) a##n
#define ARGUMENT_NONE

#define ANSWER_STATUS(count) return (word)status;
#define ANSWER_POINTER(count) (void)status; return frame[0];
#define ANSWER_OBJECT(count) if (a##count) *(int32_t *)a##count = status; return frame[0];

// The table holds the forward_ names, which are local: the public ones may resolve to a loader in the same process.
#define ENTRY(name, answer, count, version)       \
  word forward_##name(LIST_##count(PARAMETER)) {  \
    word frame[] = {0, LIST_##count(ARGUMENT)};   \
    int32_t status = enter(number_##name, frame); \
    ANSWER_##answer(count)                        \
  }                                               \
  __asm__(".symver forward_" #name ", " #name "@@OPENCL_" version);
#define WINDOWS_ONLY(name)
#include "entry-points.def"
#include "instruments.def"
#undef ENTRY
#undef WINDOWS_ONLY

word clIcdGetPlatformIDsKHR(LIST_3(PARAMETER)) { return forward_clGetPlatformIDs(LIST_3(ARGUMENT)); }

static void *const dispatch_table[] = {
#define ENTRY(name, answer, count, version) forward_##name,
#define WINDOWS_ONLY(name) NULL,
#include "entry-points.def"
};

// A handle is the address of one of these. They are never unmapped, so a loader can follow a stale handle too.
static void *handle_pool[1 << 22];

// Going through the host's own stream keeps our text in order with what it has printed.
static void write_stdout(const char *bytes, word count) {
  fwrite(bytes, 1, count, stdout);
  fflush(stdout);
}

static int32_t refuse(int32_t entry_point, word *frame) {
  (void)frame;
  return entry_point == number_clGetPlatformIDs ? CL_PLATFORM_NOT_FOUND_KHR : CL_OUT_OF_RESOURCES;
}

static int32_t explain_fork_then_refuse(int32_t entry_point, word *frame) {
  if (entry_point != number_processExit) {
    fputs("cruller: OpenCL calls fail in this process, because it was forked after its parent first used OpenCL\n",
          stderr);
    enter = refuse;
  }
  return refuse(entry_point, frame);
}

// A forked child has none of the JVM's threads, and would wait for them for ever.
static void forget_java(void) { enter = explain_fork_then_refuse; }

static void announce_exit(void) {
  word frame[] = {0};
  enter(number_processExit, frame);
}

// A search for leaks must wait for the host's own exit handlers and destructors, which may release objects.
static int announces_exit_last;

__attribute__((destructor)) static void announce_exit_last(void) {
  if (announces_exit_last) announce_exit();
}

static java_entry java;

static int32_t enter_java(int32_t entry_point, word *frame) { return enter_with_room(java, entry_point, frame); }

static void connect_once(void) {
  static const struct library library = {dispatch_table, handle_pool, sizeof handle_pool / sizeof *handle_pool,
                                         write_stdout, fail_at_exit};
  pthread_atfork(NULL, NULL, forget_java);
  int joined = 0;
  java = connect_to_java(&library, &joined);
  enter = java ? enter_java : refuse;
  // A host's JVM has stopped by the time exit handlers run, so there Java uses a shutdown hook.
  if (!java || joined) return;
  if (getenv("CRULLER_CHECK")) announces_exit_last = 1;
  if (!announces_exit_last) atexit(announce_exit);
}

static int32_t connect_then_enter(int32_t entry_point, word *frame) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (entry_point == number_cruller_start) announces_exit_last = 1;  // its variables may turn the checks on
  pthread_once(&once, connect_once);
  return enter(entry_point, frame);
}
