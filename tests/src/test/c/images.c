// A kernel samples an image, past its edges too, and the host reads the image back.
#include "client.h"

enum { WIDTH = 5, HEIGHT = 3, PITCH = 8 };

int main(void) {
  open_queue(0);
  cl_kernel kernel = build(
      "kernel void run(global int *out, read_only image2d_t image, sampler_t sampler) {"
      "  int i = get_global_id(0);"
      "  out[i] = (int)(read_imagef(image, sampler, (int2)(i - 2, 1)).y * 255 + 0.5f) + 1000 * get_image_width(image);"
      "}",
      NULL);
  unsigned char pixels[HEIGHT][PITCH][4] = {0}, packed[HEIGHT][WIDTH][4];
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) pixels[y][x][1] = 10 * y + x;
  cl_image_desc shape = {.type = CL_MEM_OBJECT_IMAGE2D, WIDTH, HEIGHT, .row_pitch = sizeof pixels[0]};
  cl_mem image = MADE(
      clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, CL_UNORM_INT8}, &shape, pixels, &error));
  cl_sampler sampler = MADE(clCreateSampler(context, 0, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &error));

  int out[9] = {0};
  cl_mem buffer = pass_buffer(kernel, 0, out, sizeof out);
  OK(clSetKernelArg(kernel, 1, sizeof image, &image));
  OK(clSetKernelArg(kernel, 2, sizeof sampler, &sampler));
  launch(kernel, 9, 0);
  read_buffer(buffer, out, sizeof out);
  const int green[] = {10, 10, 10, 11, 12, 13, 14, 14, 14};
  for (int i = 0; i < 9; i++) EXPECT(1000 * WIDTH + green[i], out[i]);

  OK(clEnqueueReadImage(queue, image, 1, (size_t[]){0, 0, 0}, (size_t[]){WIDTH, HEIGHT, 1}, 0, 0, packed, 0, NULL, NULL));
  for (int y = 0; y < HEIGHT; y++) OK(memcmp(pixels[y], packed[y], sizeof packed[y]));
}
