// Times shared virtual memory, non-uniform ranges, out-of-order queues and linking on the first device of any OpenCL.
// docs/feature-speed.md has the commands. Each figure is the least of several rounds.
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "measure.h"
#include "opencl-subset.h"

enum { ITEMS = 1 << 20, PRIME = 1000003, LISTS = 4096, ROW = 1024 };

static const char *SOURCE =
    "typedef struct node { global struct node *next; long value; } node;\n"
    "kernel void touch(global int *p) { p[get_global_id(0)] += 1; }\n"
    "kernel void walk(global node *heads, global long *sums) {\n"
    "  long sum = 0;\n"
    "  for (global node *n = heads + get_global_id(0); n; n = n->next) sum += n->value;\n"
    "  sums[get_global_id(0)] = sum;\n"
    "}\n"
    "kernel void rows(global ulong *table) { ((global int *)table[get_global_id(1)])[get_global_id(0)] += 1; }\n"
    "kernel void reverse(global int *p) {\n"
    "  local int tile[8192];\n"
    "  tile[get_local_id(0)] = p[get_global_id(0)];\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  p[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];\n"
    "}\n";

typedef struct node {
  struct node *next;
  long value;
} node;

static cl_device_id device;
static cl_context context;
static cl_command_queue queue, unordered;
static cl_kernel touch, walk, rows, reverse;
static int *first, *second;

static void run(cl_kernel kernel, size_t width, size_t height, size_t group) {
  size_t global[] = {width, height};
  OK(clEnqueueNDRangeKernel(queue, kernel, height > 1 ? 2 : 1, NULL, global, group ? &group : NULL, 0, NULL, NULL));
  OK(clFinish(queue));
}

static void allocate(void) { clSVMFree(context, clSVMAlloc(context, CL_MEM_READ_WRITE, 4096, 0)); }
static void copy(void) { OK(clEnqueueSVMMemcpy(queue, 1, second, first, ITEMS * sizeof(int), 0, NULL, NULL)); }
static void touch_one(void) { run(touch, 1, 1, 0); }
static void walk_lists(void) { run(walk, LISTS, 1, 0); }
static void touch_rows(void) { run(rows, ROW, ITEMS / ROW, 0); }
static void small_pieces(void) { run(reverse, 100, 1, 64); }
static void prime_range(void) { run(reverse, PRIME, 1, 0); }
static void clone_kernel(void) { OK(clReleaseKernel(MADE(clCloneKernel(touch, &error)))); }

static void gated_launches(void) {
  cl_event gate = MADE(clCreateUserEvent(context, &error));
  size_t one = 1;
  for (size_t i = 0; i < 100; i++) {
    OK(clEnqueueNDRangeKernel(unordered, touch, 1, &i, &one, NULL, i % 2, i % 2 ? &gate : NULL, NULL));
  }
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(unordered));
  OK(clReleaseEvent(gate));
}

// The options differ each time and reach the code, so that no cache helps.
static void compile_and_link(void) {
  const char *sources[] = {"int f(int); kernel void k(global int *p) { *p = f(*p) + N; }", "int f(int x) { return x * N; }"};
  static int round;
  char options[64];
  snprintf(options, sizeof options, "-DN=%d", (int)(time(NULL) % 10000 * 100000) + getpid() % 100 * 1000 + round++);
  cl_program units[2];
  for (int i = 0; i < 2; i++) {
    units[i] = MADE(clCreateProgramWithSource(context, 1, &sources[i], NULL, &error));
    OK(clCompileProgram(units[i], 0, NULL, options, 0, NULL, NULL, NULL, NULL));
  }
  cl_program program = MADE(clLinkProgram(context, 0, NULL, NULL, 2, units, NULL, NULL, &error));
  cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
  OK(clSetKernelArgSVMPointer(kernel, 0, first));
  run(kernel, 1, 1, 0);
}

static void *share(size_t bytes) {
  void *memory = clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, bytes, 0);
  EXPECT(1, memory != NULL);
  return memset(memory, 0, bytes);
}

static cl_kernel kernel_on(cl_program program, const char *name, void *argument) {
  cl_kernel kernel = MADE(clCreateKernel(program, name, &error));
  OK(clSetKernelArgSVMPointer(kernel, 0, argument));
  return kernel;
}

int main(void) {
  cl_platform_id platform;
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, 0xFFFFFFFF, 1, &device, NULL));
  context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
  queue = MADE(clCreateCommandQueue(context, device, 0, &error));
  unordered = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &error));
  cl_program program = MADE(clCreateProgramWithSource(context, 1, &SOURCE, NULL, &error));
  OK(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL));

  first = share(ITEMS * sizeof(int));
  second = share(ITEMS * sizeof(int));
  node *nodes = share(64 * LISTS * sizeof(node));
  for (int i = 0; i < 64 * LISTS; i++) {
    nodes[i] = (node){i < 63 * LISTS ? &nodes[(i / LISTS + 1) * LISTS + i * 389 % LISTS] : NULL, 1};
  }
  int **table = share(ITEMS / ROW * sizeof(int *));
  for (int y = 0; y < ITEMS / ROW; y++) table[y] = first + y * ROW;
  long *sums = share(LISTS * sizeof(long));

  touch = kernel_on(program, "touch", first);
  reverse = kernel_on(program, "reverse", first);
  walk = kernel_on(program, "walk", nodes);
  OK(clSetKernelArgSVMPointer(walk, 1, sums));
  rows = kernel_on(program, "rows", table);
  OK(clSetKernelExecInfo(rows, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof first, &first));

  measure("SVM: allocate and free 4 KiB", allocate, 1000);
  measure("SVM: copy 4 MiB", copy, 5);
  measure("SVM: launch one work-item and finish", touch_one, 1000);
  measure("SVM: walk 4,096 lists of 64 nodes", walk_lists, 5);
  EXPECT(64, sums[LISTS - 1]);
  measure("SVM: 2^20 updates through row pointers", touch_rows, 5);
  cl_uint non_uniform;
  OK(clGetDeviceInfo(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, sizeof non_uniform, &non_uniform, NULL));
  if (non_uniform) measure("Non-uniform: 100 work-items in groups of 64", small_pieces, 1000);
  measure("Non-uniform: 1,000,003 work-items", prime_range, 5);
  measure("Out of order: 100 launches, half held back", gated_launches, 10);
  measure("Clone and release a kernel", clone_kernel, 1000);
  measure("Compile two units, link and launch", compile_and_link, 1);
}
