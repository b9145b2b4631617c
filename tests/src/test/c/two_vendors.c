// Finds Cruller beside another vendor's platform. The JVM starts only when Cruller's device is asked for.
#include "host.h"

int main(void) {
  cl_platform_id platforms[2];
  cl_uint count;
  char names[2][64];
  OK(clGetPlatformIDs(2, platforms, &count));
  EXPECT(2, count);
  for (int i = 0; i < 2; i++) OK(clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof *names, names[i], NULL));
  int ours = !strcmp(names[1], "Cruller");
  OK(strcmp("Cruller", names[ours]));
  OK(strcmp("Other", names[!ours]));
  EXPECT(0, is_mapped("libjvm"));

  OK(clGetDeviceIDs(platforms[ours], CL_DEVICE_TYPE_GPU, 1, &device, NULL));
  context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
  queue = MADE(clCreateCommandQueue(context, device, 0, &error));
  count_to(1);
  OK(clGetPlatformInfo(platforms[!ours], CL_PLATFORM_NAME, sizeof *names, names[0], NULL));
  OK(strcmp("Other", names[0]));
}
