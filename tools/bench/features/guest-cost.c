// What Cruller costs a process that only lists platforms, that opens the device, or that makes the cheapest calls.
// Usage: guest-cost list | open | call
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "opencl-subset.h"

enum { ROUNDS = 30, CALLS = 100000 };

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

static void time_calls(cl_device_id device) {
  double least = 1e9;
  for (int round = 0; round < ROUNDS; round++) {
    double start = seconds();
    for (int i = 0; i < CALLS; i++) OK(clGetDeviceInfo(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, 0, NULL, NULL));
    double taken = seconds() - start;
    if (taken < least) least = taken;
  }
  printf("%.0f ns a call\n", least / CALLS * 1e9);
}

int main(int argc, char **argv) {
  cl_platform_id platform;
  cl_device_id device;
  char name[256];
  struct rusage usage;
  EXPECT(2, argc);
  double start = seconds();
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL));
  if (strcmp(argv[1], "list")) OK(clGetDeviceIDs(platform, UINT32_MAX, 1, &device, NULL));
  getrusage(RUSAGE_SELF, &usage);
  printf("%s: %.1f ms, %.1f MB at the peak\n", name, (seconds() - start) * 1e3, usage.ru_maxrss / 1024.0);
  if (!strcmp(argv[1], "call")) time_calls(device);
}
