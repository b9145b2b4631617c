// Bad handles, sizes and pointers give the error codes of the specification.
#include "client.h"

enum {
  CL_INVALID_VALUE = -30,
  CL_INVALID_PLATFORM = -32,
  CL_INVALID_DEVICE = -33,
  CL_INVALID_CONTEXT = -34,
  CL_INVALID_COMMAND_QUEUE = -36,
  CL_INVALID_HOST_PTR = -37,
  CL_INVALID_MEM_OBJECT = -38,
  CL_INVALID_PROGRAM = -44,
  CL_INVALID_KERNEL_NAME = -46,
  CL_INVALID_KERNEL = -48,
  CL_INVALID_ARG_INDEX = -49,
  CL_INVALID_ARG_SIZE = -51,
  CL_INVALID_KERNEL_ARGS = -52,
  CL_INVALID_WORK_DIMENSION = -53,
  CL_INVALID_WORK_GROUP_SIZE = -54,
  CL_INVALID_EVENT_WAIT_LIST = -57,
  CL_INVALID_EVENT = -58,
  CL_INVALID_OPERATION = -59,
  CL_INVALID_BUFFER_SIZE = -61,
};

#define REFUSED(expected, call) do { cl_int error = 0; EXPECT(NULL, call); EXPECT(expected, error); } while (0)

static void check_handles(cl_mem buffer) {
  size_t size;
  void *not_buffers[] = {NULL, (void *)1, (void *)-8, &size, (char *)buffer + 1, (char *)buffer + 80000, queue};
  for (size_t i = 0; i < sizeof not_buffers / sizeof *not_buffers; i++)
    EXPECT(CL_INVALID_MEM_OBJECT, clRetainMemObject(not_buffers[i]));
  void *wrong = buffer;
  EXPECT(CL_INVALID_PLATFORM, clGetPlatformInfo(wrong, CL_PLATFORM_NAME, 0, NULL, &size));
  EXPECT(CL_INVALID_DEVICE, clGetDeviceInfo(wrong, CL_DEVICE_NAME, 0, NULL, &size));
  EXPECT(CL_INVALID_CONTEXT, clReleaseContext(wrong));
  EXPECT(CL_INVALID_COMMAND_QUEUE, clFinish(wrong));
  EXPECT(CL_INVALID_PROGRAM, clReleaseProgram(wrong));
  EXPECT(CL_INVALID_KERNEL, clReleaseKernel(wrong));
  EXPECT(CL_INVALID_EVENT, clWaitForEvents(1, (cl_event[]){wrong}));
  EXPECT(CL_INVALID_EVENT_WAIT_LIST, clEnqueueReadBuffer(queue, buffer, 1, 0, 4, &size, 1, (cl_event[]){wrong}, NULL));

  cl_mem released = MADE(clCreateBuffer(context, 0, 4, NULL, &error));
  OK(clRetainMemObject(released));
  cl_uint references;
  OK(clGetMemObjectInfo(released, CL_MEM_REFERENCE_COUNT, sizeof references, &references, NULL));
  EXPECT(2, references);
  OK(clReleaseMemObject(released));
  OK(clReleaseMemObject(released));
  MADE(clCreateBuffer(context, 0, 4, NULL, &error));
  EXPECT(CL_INVALID_MEM_OBJECT, clReleaseMemObject(released));
}

static void check_sizes(cl_mem buffer) {
  char bytes[64];
  REFUSED(CL_INVALID_BUFFER_SIZE, clCreateBuffer(context, 0, 0, NULL, &error));
  REFUSED(CL_INVALID_BUFFER_SIZE, clCreateBuffer(context, 0, -1, NULL, &error));
  REFUSED(CL_INVALID_BUFFER_SIZE, clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, -1, bytes, &error));
  REFUSED(CL_INVALID_HOST_PTR, clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, NULL, &error));
  EXPECT(CL_INVALID_VALUE, clEnqueueReadBuffer(queue, buffer, 1, 61, 4, bytes, 0, NULL, NULL));
  EXPECT(CL_INVALID_VALUE, clEnqueueReadBuffer(queue, buffer, 1, -1, 4, bytes, 0, NULL, NULL));
  EXPECT(CL_INVALID_VALUE, clEnqueueReadBuffer(queue, buffer, 1, 4, -1, bytes, 0, NULL, NULL));
  EXPECT(CL_INVALID_VALUE, clEnqueueReadBuffer(queue, buffer, 1, 0, 4, NULL, 0, NULL, NULL));
  EXPECT(CL_INVALID_EVENT_WAIT_LIST, clEnqueueReadBuffer(queue, buffer, 1, 0, 4, bytes, 1, NULL, NULL));
  EXPECT(CL_INVALID_VALUE, clGetMemObjectInfo(buffer, CL_MEM_SIZE, 4, bytes, NULL));
  EXPECT(CL_INVALID_VALUE, clGetMemObjectInfo(buffer, CL_DEVICE_NAME, sizeof bytes, bytes, NULL));
}

static void check_launches(cl_mem buffer) {
  cl_kernel kernel = build("kernel void run(global int *out, int value) { *out = value; }", NULL);
  cl_program program;
  OK(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
  REFUSED(CL_INVALID_KERNEL_NAME, clCreateKernel(program, "walk", &error));
  size_t items = 4096;
  EXPECT(CL_INVALID_KERNEL_ARGS, clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
  EXPECT(CL_INVALID_ARG_INDEX, clSetKernelArg(kernel, 2, 4, &items));
  EXPECT(CL_INVALID_ARG_SIZE, clSetKernelArg(kernel, 1, 8, &items));
  EXPECT(CL_INVALID_ARG_SIZE, clSetKernelArg(kernel, 1, -1, &items));
  EXPECT(CL_INVALID_ARG_SIZE, clSetKernelArg(kernel, 0, 4, &buffer));
  EXPECT(CL_INVALID_MEM_OBJECT, clSetKernelArg(kernel, 0, 8, &items));
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clSetKernelArg(kernel, 1, 4, &items));
  EXPECT(CL_INVALID_WORK_DIMENSION, clEnqueueNDRangeKernel(queue, kernel, 4, NULL, &items, NULL, 0, NULL, NULL));
  EXPECT(CL_INVALID_WORK_GROUP_SIZE, clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &(size_t){3}, 0, NULL, NULL));
}

int main(void) {
  open_queue(0);
  cl_mem buffer = MADE(clCreateBuffer(context, 0, 64, NULL, &error));
  check_handles(buffer);
  check_sizes(buffer);
  check_launches(buffer);
  REFUSED(CL_INVALID_VALUE, clCreatePipe(context, CL_MEM_COPY_HOST_PTR, 4, 4, NULL, &error));
  EXPECT(CL_INVALID_OPERATION, clEnqueueNativeKernel(queue, free, NULL, 0, 0, NULL, NULL, 0, NULL, NULL));
}
