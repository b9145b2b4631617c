// Makes each mistake that a host can make if it is given an argument, and else does the right thing beside it.
#include "client.h"

enum { CL_MEM_WRITE_ONLY = 2, CL_MEM_READ_ONLY = 4 };
enum { ITEMS = 64, BYTES = ITEMS * sizeof(int) };

static int faulty;
static cl_mem kept;

static cl_mem pass_new(cl_kernel kernel, cl_uint index, cl_ulong flags, void *host) {
  cl_mem buffer = MADE(clCreateBuffer(context, flags, BYTES, host, &error));
  OK(clSetKernelArg(kernel, index, sizeof buffer, &buffer));
  return buffer;
}

static int *map(cl_mem buffer, cl_ulong access) {
  return MADE(clEnqueueMapBuffer(queue, buffer, 1, access, 0, BYTES, 0, NULL, NULL, &error));
}

static void unmap(cl_mem buffer, int *mapped) {
  OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
  OK(clFinish(queue));
}

static void use_host_memory(void) {
  static int host[ITEMS];
  cl_kernel kernel = build("kernel void run(global int *data) { data[get_global_id(0)] += 1; }", NULL);
  cl_mem buffer = pass_new(kernel, 0, CL_MEM_USE_HOST_PTR, host);
  host[1] = 5;
  OK(clEnqueueWriteBuffer(queue, buffer, 0, 0, BYTES, host, 0, NULL, NULL));
  int *mapped = map(buffer, CL_MAP_WRITE);
  EXPECT(1, mapped == host);
  if (!faulty) host[2] = 7;
  unmap(buffer, mapped);
  if (faulty) host[2] = 7;
  launch(kernel, ITEMS, 0);
  mapped = map(buffer, CL_MAP_READ);
  EXPECT(1, host[1] == 6 && host[2] == (faulty ? 1 : 8));
  unmap(buffer, mapped);
  launch(kernel, ITEMS, 0);
  OK(clFinish(queue));
  if (!faulty) read_buffer(buffer, host, BYTES);
  EXPECT(faulty ? 6 : 7, host[1]);
  OK(clReleaseMemObject(buffer));
  OK(clReleaseKernel(kernel));
}

static void use_maps(void) {
  cl_kernel kernel = build(
      "kernel void run(global int *source, global int *target) {\n"
      "  int value = source[get_global_id(0)];\n"
      "  target[get_global_id(0)] = value;\n"
      "}", NULL);
  cl_mem from = pass_new(kernel, 0, CL_MEM_READ_WRITE, NULL);
  cl_mem to = pass_new(kernel, 1, faulty ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY, NULL);
  int *mapped = map(from, CL_MAP_WRITE);
  memset(mapped, 0, BYTES - (faulty ? sizeof(int) : 0));
  unmap(from, mapped);
  if (faulty) mapped[3] = 1;
  launch(kernel, ITEMS, 0);
  mapped = map(from, faulty ? CL_MAP_WRITE : CL_MAP_READ);
  launch(kernel, ITEMS, 0);
  unmap(from, mapped);
  size_t items = ITEMS, group = faulty ? 7 : 8;
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL);
  OK(clFinish(queue));
  OK(clReleaseMemObject(from));
  OK(clReleaseKernel(kernel));
  kept = to;
}

// Like a C++ destructor, this was registered before OpenCL was first called.
static void release_late(void) {
  if (!faulty) OK(clReleaseMemObject(kept));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
}

int main(int count, char **arguments) {
  faulty = count > 1;
  atexit(release_late);
  open_queue(0);
  use_host_memory();
  use_maps();
  printf("done\n");
}
