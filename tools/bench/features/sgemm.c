// Times CLBlast's product of square float matrices on the first device of any OpenCL. docs/performance.md has the commands.
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdlib.h>

#include "measure.h"

enum { LARGEST = 1024 };

static cl_command_queue queue;
static cl_mem ones, product;
static size_t side;

static void multiply(void) {
  float corner;
  if (CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, side, side, side, 1, ones, 0, side,
                   ones, 0, side, 0, product, 0, side, &queue, NULL) ||
      clEnqueueReadBuffer(queue, product, CL_TRUE, 0, sizeof corner, &corner, 0, NULL, NULL) || corner != side) {
    fputs("the product failed or is wrong\n", stderr);
    exit(1);
  }
}

int main(void) {
  static float host[LARGEST * LARGEST];
  for (int i = 0; i < LARGEST * LARGEST; i++) host[i] = 1;
  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 1;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  ones = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host, host, NULL);
  product = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host, host, NULL);

  for (side = 256; side <= LARGEST; side *= 2) {
    char name[32];
    snprintf(name, sizeof name, "%zu x %zu", side, side);
    multiply();
    measure(name, multiply, 1);
  }
}
