// The OpenCL functions. Each packs its arguments into a frame and hands that to Java, unless it only lists.
#include "entry-points.h"

#include <stdio.h>
#include <string.h>

// A handle is the address of one of these. They are never unmapped, so a loader can follow a stale handle too.
static void *handle_pool[1 << 22];

// Handles.java gives the platform the first slot.
#define PLATFORM ((word)handle_pool)

static word extension_function(const char *name);

// Inlined, so that it costs the other entry points nothing.
__attribute__((always_inline)) static inline int32_t answer(int32_t entry_point, word *frame) {
  int32_t status = 0;
  int is_answered = 0;
  switch (entry_point) {
    case number_clGetPlatformIDs:
      is_answered = may_connect() && list_platform(handle_pool, frame[1], (void **)frame[2], (uint32_t *)frame[3]);
      break;
    case number_clGetPlatformInfo:
      is_answered = (!frame[1] || frame[1] == PLATFORM) &&
                    describe_platform(frame[2], frame[3], (void *)frame[4], (size_t *)frame[5]);
      break;
    case number_clGetDeviceIDs:
      is_answered = frame[1] == PLATFORM && count_devices(frame[2], (void **)frame[4], (uint32_t *)frame[5], &status);
      break;
    case number_clGetExtensionFunctionAddress:
      frame[0] = extension_function((char *)frame[1]);
      return 0;
    case number_clGetExtensionFunctionAddressForPlatform:
      frame[0] = frame[1] == PLATFORM ? extension_function((char *)frame[2]) : 0;
      return 0;
  }
  return is_answered ? status : enter(entry_point, frame);
}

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
#define ENTRY(name, form, count, version)          \
  word forward_##name(LIST_##count(PARAMETER)) {   \
    word frame[] = {0, LIST_##count(ARGUMENT)};    \
    int32_t status = answer(number_##name, frame); \
    ANSWER_##form(count)                           \
  }                                                \
  __asm__(".symver forward_" #name ", " #name "@@OPENCL_" version);
#define WINDOWS_ONLY(name)
#include "entry-points.def"
#include "instruments.def"
#undef ENTRY
#undef WINDOWS_ONLY

word clIcdGetPlatformIDsKHR(LIST_3(PARAMETER)) { return forward_clGetPlatformIDs(LIST_3(ARGUMENT)); }

static word extension_function(const char *name) {
  if (name && !strcmp(name, "clIcdGetPlatformIDsKHR")) return (word)forward_clGetPlatformIDs;
  if (name && !strcmp(name, "clGetKernelSubGroupInfoKHR")) return (word)forward_clGetKernelSubGroupInfoKHR;
  return 0;
}

static void *const dispatch_table[] = {
#define ENTRY(name, answer, count, version) forward_##name,
#define WINDOWS_ONLY(name) NULL,
#include "entry-points.def"
};

__attribute__((constructor)) static void make_platform(void) { handle_pool[0] = (void *)dispatch_table; }

// Going through the host's own stream keeps our text in order with what it has printed.
static void write_stdout(const char *bytes, word count) {
  fwrite(bytes, 1, count, stdout);
  fflush(stdout);
}

const struct library library = {dispatch_table, handle_pool, COUNT(handle_pool), write_stdout, fail_at_exit, call_host};
