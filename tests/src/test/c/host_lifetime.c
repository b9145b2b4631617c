// Hosts that fork, start and end threads, and exit at awkward moments.
#include "host.h"

#include <dirent.h>
#include <ucontext.h>

enum { CHOSEN_STATUS = 7, SMALL_STACK = 64 << 10 };

static void run_in_child(void (*work)(void)) {
  int status;
  pid_t child = fork();
  if (!child) {
    work();
    exit(0);
  }
  EXPECT(child, waitpid(child, &status, 0));
  OK(status);
}

static void fork_after_listing(void) {
  cl_uint count;
  char name[64];
  run_in_child(use_opencl);
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 0, NULL, &count));
  OK(strcmp("Cruller", name));
  EXPECT(1, count);
  EXPECT(0, is_mapped("libjvm"));
  run_in_child(use_opencl);
}

static void release_queue(void) { OK(clReleaseCommandQueue(queue)); }

static void fork_after_use(void) {
  use_opencl();
  run_in_child(release_queue);
  EXPECT(CHOSEN_STATUS, WEXITSTATUS(system("exit 7")));
  count_to(1);
}

static void fail_to_finish(void) { EXPECT(CL_OUT_OF_RESOURCES, clFinish(queue)); }

static void call_in_forked_child(void) {
  open_queue(0);
  run_in_child(fail_to_finish);
  OK(clFinish(queue));
}

static void exit_with_work_in_flight(void) {
  open_queue(0);
  start_endless_kernel();
  exit(CHOSEN_STATUS);
}

static void *count_for_ever(void *unused) {
  for (;;) count_to(100);
  return unused;
}

static void exit_beside_a_busy_thread(void) {
  pthread_t thread;
  use_opencl();
  OK(pthread_create(&thread, NULL, count_for_ever, NULL));
  usleep(50000);
  exit(CHOSEN_STATUS);
}

static void exit_now(cl_event event, cl_int status, void *unused) { exit(CHOSEN_STATUS); }

static void exit_in_callback(void) {
  open_queue(0);
  cl_event event = MADE(clCreateUserEvent(context, &error));
  OK(clSetEventCallback(event, CL_COMPLETE, exit_now, NULL));
  OK(clSetUserEventStatus(event, CL_COMPLETE));
  for (;;) pause();
}

static int is_used_in_destructors;

static void count_once(void) { count_to(1); }

__attribute__((destructor)) static void use_and_release(void) {
  if (!is_used_in_destructors) return;
  count_once();
  release_queue();
  OK(clReleaseContext(context));
}

// C++ registers a static object's destructor as this does its handler, so both run after Cruller's own.
static void call_from_destructors(void) {
  is_used_in_destructors = 1;
  atexit(count_once);
  open_queue(0);
}

static void start_in_exit_handler(void) { atexit(use_opencl); }

static void *finish_queue(void *unused) {
  OK(clFinish(queue));
  return unused;
}

static void run_on_thread(void *(*work)(void *), size_t stack_bytes) {
  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  OK(pthread_create(&thread, &attributes, work, NULL));
  OK(pthread_join(thread, NULL));
}

static int count_threads(void) {
  int count = 0;
  DIR *tasks = opendir("/proc/self/task");
  while (readdir(tasks)) count++;
  closedir(tasks);
  return count;
}

static void end_many_threads(void) {
  open_queue(0);
  int before = count_threads();
  for (int i = 0; i < 200; i++) run_on_thread(finish_queue, i % 2 ? SMALL_STACK : 1 << 20);
  while (count_threads() > before + 10) usleep(1000);
}

static void *use_opencl_on_thread(void *unused) {
  use_opencl();
  return unused;
}

static void call_from_small_stacks(void) {
  static char stack[SMALL_STACK];
  ucontext_t caller, fiber;
  getcontext(&fiber);
  fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  fiber.uc_link = &caller;
  makecontext(&fiber, use_opencl, 0);
  OK(swapcontext(&caller, &fiber));
  run_on_thread(use_opencl_on_thread, SMALL_STACK);
  use_opencl();
}

int main(int argc, char **argv) {
  const struct behaviour all[] = {
      {"fork-after-listing", fork_after_listing},
      {"fork-after-use", fork_after_use},
      {"call-in-forked-child", call_in_forked_child},
      {"exit-with-work-in-flight", exit_with_work_in_flight},
      {"exit-beside-a-busy-thread", exit_beside_a_busy_thread},
      {"exit-in-callback", exit_in_callback},
      {"call-from-destructors", call_from_destructors},
      {"start-in-exit-handler", start_in_exit_handler},
      {"end-many-threads", end_many_threads},
      {"call-from-small-stacks", call_from_small_stacks},
  };
  return behave(argc, argv, all, COUNT(all));
}
