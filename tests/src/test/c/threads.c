// Threads share a context, and make and release objects at the same time.
#include <pthread.h>

#include "client.h"

enum { THREADS = 4, ROUNDS = 1500 };

static void *count_up(void *program) {
  cl_command_queue own = MADE(clCreateCommandQueue(context, device, 0, &error));
  cl_kernel kernel = MADE(clCreateKernel(program, "run", &error));
  int count = 0;
  for (int round = 0; round < ROUNDS; round++) {
    cl_mem buffer = pass_buffer(kernel, 0, &count, sizeof count);
    cl_event event;
    OK(clEnqueueNDRangeKernel(own, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, &event));
    OK(clEnqueueReadBuffer(queue, buffer, 1, 0, sizeof count, &count, 1, &event, NULL));
    OK(clReleaseEvent(event));
    OK(clReleaseMemObject(buffer));
  }
  EXPECT(ROUNDS, count);
  OK(clReleaseKernel(kernel));
  OK(clReleaseCommandQueue(own));
  return NULL;
}

int main(void) {
  open_queue(0);
  cl_program program;
  cl_kernel kernel = build("kernel void run(global int *count) { ++*count; }", NULL);
  OK(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) OK(pthread_create(&threads[i], NULL, count_up, program));
  for (int i = 0; i < THREADS; i++) OK(pthread_join(threads[i], NULL));
}
