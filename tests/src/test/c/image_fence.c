// A kernel reads back what it has written to an image. For that, Intel's driver changes a cache's setting with the
// command streamer's arithmetic, and its compiler flushes the sampler.
#include "client.h"

enum { WIDTH = 20 };

int main(void) {
  open_queue(0);
  cl_kernel kernel = build(
      "kernel void run(global int *out, read_write image2d_t image) {"
      "  int2 at = (int2)(get_global_id(0), 0);"
      "  write_imagef(image, at, at.x / 255.0f);"
      "  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);"
      "  out[at.x] = convert_int_rte(read_imagef(image, at).z * 255);"
      "}",
      "-cl-std=CL3.0");
  int out[WIDTH] = {0};
  cl_mem buffer = pass_buffer(kernel, 0, out, sizeof out);
  cl_image_desc shape = {.type = CL_MEM_OBJECT_IMAGE2D, WIDTH, 1};
  cl_mem image = MADE(clCreateImage(context, 0, &(cl_image_format){CL_RGBA, CL_UNORM_INT8}, &shape, NULL, &error));
  OK(clSetKernelArg(kernel, 1, sizeof image, &image));
  launch(kernel, WIDTH, 0);
  read_buffer(buffer, out, sizeof out);
  for (int x = 0; x < WIDTH; x++) EXPECT(x, out[x]);
}
