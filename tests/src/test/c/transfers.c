// Writes, fills, copies and maps move the right bytes, and a buffer outlives its handle while a command needs it.
#include "client.h"

static void note_destruction(cl_mem buffer, void *destroyed) { *(cl_mem volatile *)destroyed = buffer; }

int main(void) {
  open_queue(0);
  int host[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  cl_mem first = MADE(clCreateBuffer(context, 0, sizeof host, NULL, &error));
  cl_mem second = MADE(clCreateBuffer(context, 0, sizeof host, NULL, &error));
  OK(clEnqueueWriteBuffer(queue, first, 1, 0, sizeof host, host, 0, NULL, NULL));

  cl_event gate = MADE(clCreateUserEvent(context, &error));
  int pattern = 9;
  OK(clEnqueueFillBuffer(queue, second, &pattern, 4, 0, sizeof host, 1, &gate, NULL));
  pattern = 0;
  OK(clEnqueueCopyBuffer(queue, first, second, 4, 8, 12, 0, NULL, NULL));
  cl_mem volatile destroyed = NULL;
  OK(clSetMemObjectDestructorCallback(first, note_destruction, (void *)&destroyed));
  OK(clReleaseMemObject(first));
  EXPECT(NULL, destroyed);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));

  int *mapped = MADE(clEnqueueMapBuffer(queue, second, 1, CL_MAP_READ | CL_MAP_WRITE, 4, 20, 0, NULL, NULL, &error));
  OK(memcmp(mapped, (int[]){9, 2, 3, 4, 9}, 20));
  mapped[0] = 42;
  OK(clEnqueueUnmapMemObject(queue, second, mapped, 0, NULL, NULL));
  read_buffer(second, host, sizeof host);
  OK(memcmp(host, (int[]){9, 42, 2, 3, 4, 9, 9, 9}, sizeof host));
  while (!destroyed) OK(clFinish(queue));
  EXPECT(first, destroyed);

  cl_mem shared = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 12, host + 1, &error));
  OK(clEnqueueFillBuffer(queue, shared, &(int){6}, 4, 0, 12, 0, NULL, NULL));
  EXPECT(host + 2, MADE(clEnqueueMapBuffer(queue, shared, 1, CL_MAP_READ, 4, 8, 0, NULL, NULL, &error)));
  EXPECT(6, host[3]);
  EXPECT(4, host[4]);
}
