// A kernel samples an image, past its edges too, and the host reads the image back. Then the other ways to make one.
#include "client.h"

enum { WIDTH = 5, HEIGHT = 3, PITCH = 8 };
enum { CL_MEM_OBJECT_IMAGE3D = 0x10F2, CL_MEM_OBJECT_IMAGE1D_BUFFER = 0x10F6 };
enum { CL_INVALID_VALUE = -30, CL_INVALID_HOST_PTR = -37, CL_INVALID_IMAGE_DESCRIPTOR = -65 };

static const cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8};
static const size_t origin[3], one_pixel[] = {1, 1, 1};

static void share(cl_mem buffer, int first) {
  cl_image_desc line = {.type = CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, .buffer = buffer};
  int pixel;
  cl_mem image = MADE(clCreateImage(context, 0, &rgba, &line, NULL, &error));
  OK(clEnqueueReadImage(queue, image, 1, origin, one_pixel, 0, 0, &pixel, 0, NULL, NULL));
  EXPECT(first, pixel);
  cl_int refusal;
  clCreateImage(context, CL_MEM_COPY_HOST_PTR, &rgba, &line, &pixel, &refusal);
  EXPECT(CL_INVALID_VALUE, refusal);
  clCreateImage(context, 0, &rgba, &line, &pixel, &refusal);
  EXPECT(CL_INVALID_HOST_PTR, refusal);
  line.buffer = (cl_mem)queue;
  clCreateImage(context, 0, &rgba, &line, NULL, &refusal);
  EXPECT(CL_INVALID_IMAGE_DESCRIPTOR, refusal);
}

static void map_slices(void) {
  cl_image_desc box = {.type = CL_MEM_OBJECT_IMAGE3D, 2, 3, 2};
  cl_mem image = MADE(clCreateImage(context, 0, &rgba, &box, NULL, &error));
  size_t row_pitch, slice_pitch;
  MADE(clEnqueueMapImage(queue, image, 1, 0, origin, one_pixel, &row_pitch, &slice_pitch, 0, NULL, NULL, &error));
  EXPECT(8, row_pitch);
  EXPECT(32, slice_pitch);
  cl_int refusal;
  clEnqueueMapImage(queue, image, 1, 0, origin, one_pixel, &row_pitch, NULL, 0, NULL, NULL, &refusal);
  EXPECT(CL_INVALID_VALUE, refusal);
}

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
  cl_mem image = MADE(clCreateImage(context, CL_MEM_COPY_HOST_PTR, &rgba, &shape, pixels, &error));
  cl_sampler sampler = MADE(clCreateSampler(context, 0, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &error));

  int out[9] = {0};
  cl_mem buffer = pass_buffer(kernel, 0, out, sizeof out);
  OK(clSetKernelArg(kernel, 1, sizeof image, &image));
  OK(clSetKernelArg(kernel, 2, sizeof sampler, &sampler));
  launch(kernel, 9, 0);
  read_buffer(buffer, out, sizeof out);
  const int green[] = {10, 10, 10, 11, 12, 13, 14, 14, 14};
  for (int i = 0; i < 9; i++) EXPECT(1000 * WIDTH + green[i], out[i]);

  OK(clEnqueueReadImage(queue, image, 1, origin, (size_t[]){WIDTH, HEIGHT, 1}, 0, 0, packed, 0, NULL, NULL));
  for (int y = 0; y < HEIGHT; y++) OK(memcmp(pixels[y], packed[y], sizeof packed[y]));

  share(buffer, out[0]);
  map_slices();
}
