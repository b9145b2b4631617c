// Times the features of OpenCL C 2.0 on the first device of any OpenCL, leaving out those that it lacks. Arguments name
// the kernels to time; docs/feature-speed.md has the commands.
#include <string.h>

#include "measure.h"
#include "opencl-subset.h"

#define TEXT(...) #__VA_ARGS__

enum { ITEMS = 1 << 20, MAX_GLOBAL_VARIABLE_SIZE = 0x104D, ENQUEUE_CAPABILITIES = 0x1070, PIPE_SUPPORT = 0x1071 };
enum { DEFAULT_DEVICE_QUEUE = 1 | 4 | 8 };

static const char *POINTERS = TEXT(
    void blend(int *to, const int *from) { *to = *to * 3 + (to_global(from) ? *from : *from / 2); }
    kernel void named(global int *p) {
      local int tile[256];
      int i = get_global_id(0), own = i;
      tile[get_local_id(0)] = i;
      barrier(CLK_LOCAL_MEM_FENCE);
      own = own * 3 + p[i];
      p[i] = (p[i] * 3 + tile[255 - get_local_id(0)] / 2) * 3 + own / 2;
    }
    kernel void traced(global int *p) {
      local int tile[256];
      int i = get_global_id(0), own = i;
      tile[get_local_id(0)] = i;
      barrier(CLK_LOCAL_MEM_FENCE);
      blend(&own, p + i);
      blend(p + i, tile + 255 - get_local_id(0));
      blend(p + i, &own);
    }
    kernel void untraced(global int *p) {
      local int tile[256];
      int i = get_global_id(0);
      tile[get_local_id(0)] = i;
      barrier(CLK_LOCAL_MEM_FENCE);
      blend(p + i, get_group_id(0) % 2 ? (int *)(tile + 255 - get_local_id(0)) : (int *)(p + i));
    }
    kernel void mixed(global int *p) {
      local int tile[256];
      int i = get_global_id(0), own[2] = {i, 1};
      tile[get_local_id(0)] = i;
      barrier(CLK_LOCAL_MEM_FENCE);
      int *choices[] = {p + i, tile + 255 - get_local_id(0), own + i % 2};
      blend(p + i, choices[i % 3]);
    }
    kernel void counters(global atomic_int *p) {
      atomic_fetch_add_explicit(p + get_global_id(0) * 2654435761u % 4096, 1, memory_order_relaxed);
    }
    kernel void stores(global atomic_int *p) {
      global atomic_int *own = p + get_global_id(0);
      atomic_store_explicit(own, atomic_load_explicit(own, memory_order_acquire) + 1, memory_order_release);
    }
    kernel void copy_bytes(global int *p) {
      local uchar tile[1024];
      global uchar *own = (global uchar *)(p + get_group_id(0) * 256);
      event_t copied = async_work_group_copy(tile, own, 1024, 0);
      wait_group_events(1, &copied);
      tile[get_local_id(0)]++;
      barrier(CLK_LOCAL_MEM_FENCE);
      copied = async_work_group_copy(own, tile, 1024, 0);
      wait_group_events(1, &copied);
    }
    kernel void copy_strided(global float4 *p) {
      local float4 tile[16];
      global float4 *own = p + get_group_id(0) * 64;
      event_t copied = async_work_group_strided_copy(tile, own, 16, 4, 0);
      wait_group_events(1, &copied);
      copied = async_work_group_strided_copy(own + 1, tile, 16, 4, 0);
      wait_group_events(1, &copied);
    }
    kernel void locked(global int *p) {
      global int *lock = p + get_group_id(0) * 32;
      *lock = 0;
      barrier(CLK_GLOBAL_MEM_FENCE);
      while (atomic_cmpxchg(lock, 0, 1) != 0);
      lock[1]++;
      atomic_xchg(lock, 0);
    });

static const char *VARIABLES = TEXT(
    int table[256] = {1, 2, 3}, totals[1 << 20], *global chosen = table;
    kernel void variables(global int *p) { totals[get_global_id(0)] += table[p[get_global_id(0)] & 255]; }
    kernel void linked(global int *p) { totals[get_global_id(0)] += chosen[p[get_global_id(0)] & 255]; });

static const char *PIPES = TEXT(
    kernel void put(global int *p, write_only pipe int out) { write_pipe(out, p + get_global_id(0)); }
    kernel void take(global int *p, read_only pipe int in) { read_pipe(in, p + get_global_id(0)); }
    kernel void put_groups(global int *p, write_only pipe int out) {
      reserve_id_t run = work_group_reserve_write_pipe(out, get_local_size(0));
      write_pipe(out, run, get_local_id(0), p + get_global_id(0));
      work_group_commit_write_pipe(out, run);
    }
    kernel void take_groups(global int *p, read_only pipe int in) {
      reserve_id_t run = work_group_reserve_read_pipe(in, get_local_size(0));
      read_pipe(in, run, get_local_id(0), p + get_global_id(0));
      work_group_commit_read_pipe(in, run);
    });

static const char *ENQUEUES = TEXT(
    kernel void small_child(global int *p) { enqueue_kernel(get_default_queue(), 1, ndrange_1D(1), ^{ ++*p; }); }
    kernel void large_child(global int *p) {
      enqueue_kernel(get_default_queue(), 1, ndrange_1D(1 << 20), ^{ p[get_global_id(0)] += get_global_id(0); });
    }
    kernel void children(global int *p) {
      global int *row = p + get_global_id(0) * 256;
      enqueue_kernel(get_default_queue(), 1, ndrange_1D(256), ^{ row[get_global_id(0)]++; });
    }
    void descend(global int *p, int left) {
      ++*p;
      if (left > 0) enqueue_kernel(get_default_queue(), 1, ndrange_1D(1), ^{ descend(p, left - 1); });
    }
    kernel void nested(global int *p) { descend(p, 100); }
    kernel void chained(global int *p) {
      clk_event_t last, next;
      enqueue_kernel(get_default_queue(), 1, ndrange_1D(1), 0, NULL, &last, ^{ *p = 0; });
      for (int i = 1; i < 100; i++, last = next) {
        enqueue_kernel(get_default_queue(), 1, ndrange_1D(1), 1, &last, &next, ^{ *p = *p * 3 + i; });
        release_event(last);
      }
      release_event(last);
    });

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_mem data, ring;
static cl_kernel kernels[2];
static size_t items;
static char **wanted;

static void launch(void) {
  size_t group = items % 256 ? 1 : 256;
  for (int i = 0; i < 2 && kernels[i]; i++) {
    OK(clEnqueueNDRangeKernel(queue, kernels[i], 1, NULL, &items, &group, 0, NULL, NULL));
  }
  OK(clFinish(queue));
}

// With a second kernel, the first fills the pipe and the second empties it.
static void time_kernels(const char *what, size_t count, const char *first, const char *second) {
  int chosen = *wanted == NULL;
  for (char **name = wanted; *name; name++) chosen |= strcmp(*name, first) == 0;
  if (!chosen) return;
  const char *names[] = {first, second};
  for (int i = 0; i < 2; i++) {
    kernels[i] = names[i] ? MADE(clCreateKernel(program, names[i], &error)) : NULL;
    if (kernels[i]) OK(clSetKernelArg(kernels[i], 0, sizeof data, &data));
    if (second) OK(clSetKernelArg(kernels[i], 1, sizeof ring, &ring));
  }
  items = count;
  launch();
  measure(what, launch, 3);
}

static int build_if(cl_uint capability, const char *source) {
  cl_ulong answer = 0;
  if (capability) OK(clGetDeviceInfo(device, capability, sizeof answer, &answer, NULL));
  if (capability && !answer) return 0;
  program = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
  OK(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL));
  return 1;
}

int main(int count, char **arguments) {
  (void)count;
  wanted = arguments + 1;
  setbuf(stdout, NULL);
  cl_platform_id platform;
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, 0xFFFFFFFF, 1, &device, NULL));
  context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
  queue = MADE(clCreateCommandQueue(context, device, 0, &error));
  static int zeros[ITEMS];
  data = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, &error));

  build_if(0, POINTERS);
  time_kernels("Named pointers", ITEMS, "named", NULL);
  time_kernels("The same through generic pointers", ITEMS, "traced", NULL);
  time_kernels("Generic: the space differs by group", ITEMS, "untraced", NULL);
  time_kernels("Generic: the space differs by work-item", ITEMS, "mixed", NULL);
  time_kernels("C11: add to 4,096 counters", ITEMS, "counters", NULL);
  time_kernels("C11: acquire and release", ITEMS, "stores", NULL);
  time_kernels("Async copy: 1 KiB of bytes, in and out", ITEMS, "copy_bytes", NULL);
  time_kernels("Async copy: 16 float4s with a stride", ITEMS, "copy_strided", NULL);
  if (build_if(MAX_GLOBAL_VARIABLE_SIZE, VARIABLES)) {
    time_kernels("Variables: table and totals", ITEMS, "variables", NULL);
    time_kernels("Variables: through a stored pointer", ITEMS, "linked", NULL);
  }
  if (build_if(PIPE_SUPPORT, PIPES)) {
    ring = MADE(clCreatePipe(context, 0, sizeof(int), ITEMS, NULL, &error));
    time_kernels("Pipe: a packet at a time", ITEMS, "put", "take");
    time_kernels("Pipe: reserved by groups", ITEMS, "put_groups", "take_groups");
  }
  if (build_if(ENQUEUE_CAPABILITIES, ENQUEUES)) {
    cl_ulong properties[] = {CL_QUEUE_PROPERTIES, DEFAULT_DEVICE_QUEUE, 0};
    MADE(clCreateCommandQueueWithProperties(context, device, properties, &error));
    time_kernels("Enqueue: one child of one work-item", 1, "small_child", NULL);
    time_kernels("Enqueue: one child of 2^20", 1, "large_child", NULL);
    time_kernels("Enqueue: 1,024 children of 256", 1024, "children", NULL);
    time_kernels("Enqueue: nested 100 deep", 1, "nested", NULL);
    time_kernels("Enqueue: 100 chained by events", 1, "chained", NULL);
  }
  // Last, because a device whose lanes run in step never ends it.
  build_if(0, POINTERS);
  time_kernels("Spin lock for each group, 2^16 work-items", 1 << 16, "locked", NULL);
}
