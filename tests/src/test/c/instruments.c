// Uses cruller.h. The first argument names the case.
#include <cruller.h>
#include <signal.h>

#include "client.h"

static void race_and_release(void) {
  open_queue(0);
  int cell = 0;
  cl_kernel kernel = build("kernel void run(global int *cell) {\n  *cell = get_global_id(0);\n}", "");
  cl_mem buffer = pass_buffer(kernel, 0, &cell, sizeof cell);
  launch(kernel, 2, 2);
  OK(clFinish(queue));
  OK(clReleaseMemObject(buffer));
  OK(clReleaseKernel(kernel));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
}

static void start_checked(void) { OK(cruller_start((const char *[]){"CRULLER_CHECK=1", NULL})); }

static void take_the_race(void) {
  const cruller_finding *race = cruller_take_finding();
  OK(strcmp(race->kind, "race") || strcmp(race->kernel, "run") || strcmp(race->file, "<source>"));
  OK(strncmp(race->message, "data race: ", 11));
  EXPECT(2, race->line);
  EXPECT(2, race->work_item_count);
  EXPECT(1, race->work_items[0][0] + race->work_items[1][0]);
  EXPECT(NULL, cruller_take_finding());
}

static long long launches_of(const char *kernel) {
  cruller_times times;
  memset(&times, 0xFF, sizeof times);
  OK(cruller_kernel_times(kernel, &times));
  EXPECT(1, times.min <= times.p50 && times.p50 <= times.p90 && times.p90 <= times.p99 && times.p99 <= times.max &&
                times.max <= times.total);
  return times.count;
}

static void count_across_contexts(void) {
  OK(cruller_start(NULL));
  race_and_release();
  race_and_release();
  EXPECT(2, launches_of("run"));
  EXPECT(0, launches_of("other"));
  OK(cruller_reset_times());
  race_and_release();
  EXPECT(1, launches_of("run"));
}

static void misuse(void) {
  EXPECT(-59, cruller_clear_faults());
  EXPECT(-30, cruller_start((const char *[]){"CRULLER_CHECK", NULL}));
  OK(cruller_start(NULL));
  EXPECT(-59, cruller_start(NULL));
  EXPECT(-30, cruller_add_faults("alloc=ENOMEM@"));
  EXPECT(-30, cruller_kernel_times("run", NULL));
}

static void fail_an_allocation(void) {
  OK(cruller_start(NULL));
  open_queue(0);
  OK(cruller_add_faults("alloc=ENOMEM"));
  cl_int status;
  clCreateBuffer(context, 0, 64, NULL, &status);
  EXPECT(-4, status);
  OK(cruller_clear_faults());
  MADE(clCreateBuffer(context, 0, 64, NULL, &error));
}

static void leave_on_fault(int number) { _Exit(number); }

// As a test framework does around each test.
static void set_a_fault_handler(void) {
  OK(cruller_start(NULL));
  signal(SIGSEGV, leave_on_fault);
  race_and_release();
  *(volatile int *)8 = 0;
}

int main(int count, char **arguments) {
  const char *name = arguments[count - 1];
  if (!strcmp(name, "taken")) start_checked(), race_and_release(), take_the_race();
  if (!strcmp(name, "untaken")) start_checked(), race_and_release();
  if (!strcmp(name, "leak")) start_checked(), open_queue(0);
  if (!strcmp(name, "times")) count_across_contexts();
  if (!strcmp(name, "fault")) fail_an_allocation();
  if (!strcmp(name, "misuse")) misuse();
  if (!strcmp(name, "handler")) set_a_fault_handler();
  if (!strcmp(name, "late")) {
    open_queue(0);
    EXPECT(-59, cruller_start(NULL));
  }
  return 0;
}
