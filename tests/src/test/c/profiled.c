// Gives the profiling tools all that they must cope with: both ways to make a context, a failed enqueue, a pending
// user event, two queues that wait for each other, several threads, and source that looks like markup.
#include <pthread.h>

#include "client.h"

enum { ITEMS = 64, THREADS = 3, LAUNCHES_PER_THREAD = 4 };

static const char SOURCE[] =
    "\xEF\xBB\xBFkernel void run(global int *sums, global const int *terms) {\r\n"
    "  int id = get_global_id(0), sum = 0;\r\n"
    "  // </td><script>document.title = 'caf\xC3\xA9'</script> &amp;\r\n"
    "  for (int i = 0; i < id; i++)\r\n"
    "    sum = sum * 3 + terms[i];\r\n"
    "  if (id % 4 == 0)\r\n"
    "    sums[id] = sum;\r\n"
    "}\r\n"
    "kernel void other(global int *sums) { sums[0] = 0; }\r\n";

static const size_t items = ITEMS;
static cl_kernel kernel;

static void *launch_some(void *unused) {
  cl_command_queue own = MADE(clCreateCommandQueue(context, device, 0, &error));
  for (int i = 0; i < LAUNCHES_PER_THREAD; i++) OK(clEnqueueNDRangeKernel(own, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
  OK(clFinish(own));
  return NULL;
}

static cl_mem prepare(const char *options) {
  static int zeros[ITEMS], terms[ITEMS] = {1, 2, 3, 4};
  kernel = build(SOURCE, options);
  EXPECT(-52, clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
  pass_buffer(kernel, 1, terms, sizeof terms);
  return pass_buffer(kernel, 0, zeros, sizeof zeros);
}

int main(void) {
  open_queue(0);
  cl_mem sums = prepare("-DTAG=\"<b>\"");
  cl_event gate = MADE(clCreateUserEvent(context, &error)), held;
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 1, &gate, &held));
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) OK(pthread_create(&threads[i], NULL, launch_some, NULL));
  for (int i = 0; i < THREADS; i++) OK(pthread_join(threads[i], NULL));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));

  int results[ITEMS];
  cl_command_queue reader = MADE(clCreateCommandQueue(context, device, 0, &error));
  OK(clEnqueueReadBuffer(reader, sums, 1, 0, sizeof results, results, 1, &held, NULL));
  EXPECT(58, results[4]);
  EXPECT(0, results[5]);

  context = MADE(clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU, NULL, NULL, &error));
  queue = MADE(clCreateCommandQueue(context, device, 0, &error));
  prepare("-DTAG=\"<b>\"");
  launch(kernel, ITEMS, 0);
  OK(clFinish(queue));
  return 0;
}
