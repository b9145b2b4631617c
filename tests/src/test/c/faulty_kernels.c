// Kernels that write out of bounds and divide by zero leave the process and its other memory unharmed.
#include "client.h"

int main(void) {
  open_queue(0);
  static _Alignas(4096) int host[2048];
  cl_kernel kernel = build(
      "kernel void run(global int *out, long stride) {\n"
      "  out[get_global_id(0) * stride] = 7;\n"
      "}",
      NULL);
  cl_mem window = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4096, host, &error));
  OK(clSetKernelArg(kernel, 0, sizeof window, &window));
  const int64_t strides[] = {1, -1, 1ll << 33};
  for (int i = 0; i < 3; i++) {
    OK(clSetKernelArg(kernel, 1, 8, &strides[i]));
    launch(kernel, 2048, 0);
  }
  MADE(clEnqueueMapBuffer(queue, window, 1, CL_MAP_READ, 0, 4096, 0, NULL, NULL, &error));
  for (int i = 0; i < 2048; i++) EXPECT(i < 1024 ? 7 : 0, host[i]);

  kernel = build("kernel void run(global int2 *pairs) { size_t i = get_global_id(0); pairs[i].x /= pairs[i].y; }", NULL);
  int pairs[][2] = {{1, 0}, {INT32_MIN, -1}, {42, 6}};
  cl_mem buffer = pass_buffer(kernel, 0, pairs, sizeof pairs);
  launch(kernel, 3, 0);
  read_buffer(buffer, pairs, sizeof pairs);
  EXPECT(7, pairs[2][0]);
}
