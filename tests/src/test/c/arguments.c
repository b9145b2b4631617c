// Scalars, vectors and structs reach the kernel as they were at the enqueue, and a range has offsets.
#include "client.h"

int main(void) {
  open_queue(0);
  cl_kernel kernel = build(
      "typedef struct { char tag; long wide; } Pair;"
      "kernel void run(global long *out, int scale, int4 v, Pair pair) {"
      "  size_t x = get_global_id(0), y = get_global_id(1);"
      "  out[y * 40 + x] += scale * (x + 100 * y) + v.w + pair.tag + pair.wide + BIAS;"
      "}",
      "-D BIAS=5");
  static int64_t out[6][40];
  cl_mem buffer = pass_buffer(kernel, 0, out, sizeof out);
  struct {
    char tag;
    int64_t wide;
  } pair = {7, 1ll << 40};
  OK(clSetKernelArg(kernel, 2, 16, (int[]){1, 2, 3, 4}));
  OK(clSetKernelArg(kernel, 3, sizeof pair, &pair));

  cl_event gate = MADE(clCreateUserEvent(context, &error));
  for (int scale = 1; scale <= 2; scale++) {
    OK(clSetKernelArg(kernel, 1, sizeof scale, &scale));
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, (size_t[]){3, 1}, (size_t[]){37, 5}, NULL, 1, &gate, NULL));
  }
  OK(clSetKernelArg(kernel, 1, sizeof(int), &(int){1000}));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));

  read_buffer(buffer, out, sizeof out);
  for (int y = 0; y < 6; y++)
    for (int x = 0; x < 40; x++) EXPECT(x < 3 || y < 1 ? 0 : 3 * (x + 100 * y) + 2 * (16 + pair.wide), out[y][x]);
}
