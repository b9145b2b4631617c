// Opens the OpenCL library by name, uses it and closes it, three times, as a program with plug-ins does.
#include <dlfcn.h>

#include "opencl-subset.h"

#define CALL(function, ...) ((__typeof__(function) *)dlsym(library, #function))(__VA_ARGS__)

int main(void) {
  for (int round = 0; round < 3; round++) {
    cl_platform_id platform;
    cl_device_id device;
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    EXPECT(1, library != NULL);
    OK(CALL(clGetPlatformIDs, 1, &platform, NULL));
    OK(CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL));
    OK(CALL(clReleaseContext, MADE(CALL(clCreateContext, NULL, 1, &device, NULL, NULL, &error))));
    OK(dlclose(library));
  }
}
