// What the C clients share: one device, context and queue. A client exits with 0 only if all of its checks hold.
#include <string.h>

#include "opencl-subset.h"

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static inline void open_queue(cl_ulong properties) {
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL));
  context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
  queue = MADE(clCreateCommandQueue(context, device, properties, &error));
}

static inline const char *build_log(cl_program program) {
  static char log[1 << 16];
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
  return log;
}

// Builds the source and gives its kernel `run`, which alone keeps the program alive.
static inline cl_kernel build(const char *source, const char *options) {
  cl_program program = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
  cl_int status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
  if (status) fputs(build_log(program), stderr);
  OK(status);
  cl_kernel kernel = MADE(clCreateKernel(program, "run", &error));
  OK(clReleaseProgram(program));
  return kernel;
}

// Makes a buffer that holds the bytes, and passes it to the kernel.
static inline cl_mem pass_buffer(cl_kernel kernel, cl_uint index, void *bytes, size_t size) {
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, bytes, &error));
  OK(clSetKernelArg(kernel, index, sizeof buffer, &buffer));
  return buffer;
}

// A group size of 0 leaves the choice to the runtime.
static inline void launch(cl_kernel kernel, size_t items, size_t group) {
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, group ? &group : NULL, 0, NULL, NULL));
}

static inline void read_buffer(cl_mem buffer, void *bytes, size_t size) {
  OK(clEnqueueReadBuffer(queue, buffer, 1, 0, size, bytes, 0, NULL, NULL));
}
