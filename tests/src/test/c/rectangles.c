// Rectangles of bytes and pixels land where their origins and pitches say. No two arguments are alike.
#include "client.h"

#define XYZ(x, y, z) (size_t[]){x, y, z}

static unsigned char host[4][16];

static void check_buffers(void) {
  unsigned char packed[2][3] = {0};
  cl_mem first = MADE(clCreateBuffer(context, 0, 100, NULL, &error));
  cl_mem second = MADE(clCreateBuffer(context, 0, 100, NULL, &error));
  OK(clEnqueueWriteBufferRect(queue, first, 0, XYZ(1, 2, 0), XYZ(5, 1, 0), XYZ(3, 2, 1), 10, 0, 16, 0, host, 0, NULL,
                              NULL));
  OK(clEnqueueCopyBufferRect(queue, first, second, XYZ(1, 2, 0), XYZ(4, 3, 0), XYZ(3, 2, 1), 10, 0, 20, 0, 0, NULL,
                             NULL));
  OK(clEnqueueReadBufferRect(queue, second, 1, XYZ(4, 3, 0), XYZ(0, 0, 0), XYZ(3, 2, 1), 20, 0, 0, 0, packed, 0, NULL,
                             NULL));
  OK(memcmp(packed, (unsigned char[]){21, 22, 23, 37, 38, 39}, sizeof packed));
}

static cl_mem make_image(void) {
  return MADE(clCreateImage(context, 0, &(cl_image_format){CL_RGBA, CL_UNORM_INT8},
                            &(cl_image_desc){.type = CL_MEM_OBJECT_IMAGE2D, 7, 6}, NULL, &error));
}

static void check_images(void) {
  cl_mem first = make_image(), second = make_image(), buffer = MADE(clCreateBuffer(context, 0, 100, NULL, &error));
  size_t *region = XYZ(3, 2, 1), pitch;
  OK(clEnqueueFillImage(queue, first, (float[]){1, 0, 0, 1}, XYZ(0, 0, 0), XYZ(7, 6, 1), 0, NULL, NULL));
  OK(clEnqueueWriteImage(queue, first, 0, XYZ(1, 4, 0), region, 16, 0, host, 0, NULL, NULL));
  OK(clEnqueueCopyImage(queue, first, second, XYZ(1, 4, 0), XYZ(4, 0, 0), region, 0, NULL, NULL));
  OK(clEnqueueCopyImageToBuffer(queue, second, buffer, XYZ(4, 0, 0), region, 40, 0, NULL, NULL));
  OK(clEnqueueCopyBufferToImage(queue, buffer, first, 40, XYZ(2, 1, 0), region, 0, NULL, NULL));
  unsigned char *mapped = MADE(
      clEnqueueMapImage(queue, first, 1, CL_MAP_READ, XYZ(1, 1, 0), XYZ(4, 2, 1), &pitch, NULL, 0, NULL, NULL, &error));
  for (int y = 0; y < 2; y++) {
    OK(memcmp(mapped + y * pitch, (unsigned char[]){255, 0, 0, 255}, 4));
    OK(memcmp(mapped + y * pitch + 4, host[y], 12));
  }
}

int main(void) {
  open_queue(0);
  for (int i = 0; i < 64; i++) host[i / 16][i % 16] = i;
  check_buffers();
  check_images();
}
