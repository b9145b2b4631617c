// Hosts with signal handlers, masks and crashes of their own.
#include "host.h"

#include <errno.h>
#include <sys/mman.h>

enum { HANDLED = 42, NOT_THE_HOSTS_FAULT = 43, PAGE = 4096 };

static volatile sig_atomic_t caught;
static struct sigaction earlier_action;
static volatile char *guarded_page;

static void note_signal(int number) { caught = number; }

static void keep_actions_and_mask(void) {
  const int handled[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD, SIGUSR1, SIGUSR2, SIGPIPE, SIGFPE, SIGBUS};
  struct sigaction action;
  sigset_t mask;
  for (size_t i = 0; i < COUNT(handled); i++) signal(handled[i], note_signal);
  signal(SIGXFSZ, SIG_IGN);
  sigemptyset(&mask);
  sigaddset(&mask, SIGALRM);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);

  use_opencl();

  for (size_t i = 0; i < COUNT(handled); i++) {
    raise(handled[i]);
    EXPECT(handled[i], caught);
  }
  sigaction(SIGXFSZ, NULL, &action);
  EXPECT(SIG_IGN, action.sa_handler);
  pthread_sigmask(SIG_SETMASK, NULL, &mask);
  for (int number = 1; number < 32; number++) EXPECT(number == SIGALRM, sigismember(&mask, number));
}

// If any other thread would take one of these, its default action ends the process.
static void wait_for_blocked_signals(void) {
  const int awaited[] = {SIGINT, SIGTERM, SIGUSR2};
  open_queue(0);
  count_to(100);
  for (size_t i = 0; i < COUNT(awaited); i++) {
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, awaited[i]);
    pthread_sigmask(SIG_BLOCK, &one, NULL);
    kill(getpid(), awaited[i]);
    usleep(20000);
    EXPECT(awaited[i], sigtimedwait(&one, NULL, &(struct timespec){0}));
  }
}

static void open_page(int number, siginfo_t *info, void *unused) {
  if (info->si_addr != guarded_page) _exit(NOT_THE_HOSTS_FAULT);
  caught = number;
  mprotect((void *)guarded_page, PAGE, PROT_READ | PROT_WRITE);
}

static void guard_page(void) {
  guarded_page = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = open_page, .sa_flags = SA_SIGINFO}, NULL);
}

// Enough launches for the JVM to compile their path, in which it then faults on purpose.
static void work_then_touch_page(void) {
  count_to(30000);
  *guarded_page = 1;
  EXPECT(SIGSEGV, caught);
}

static void handle_faults_from_before(void) {
  guard_page();
  open_queue(0);
  work_then_touch_page();
}

static void handle_faults_from_after(void) {
  open_queue(0);
  guard_page();
  work_then_touch_page();
}

static void fault(void) { *(volatile int *)NULL = 0; }

static void crash(void) {
  use_opencl();
  fault();
}

static void exit_as_handled(int number) { _exit(HANDLED); }

static void handle_crash(void) {
  open_queue(0);
  signal(SIGSEGV, exit_as_handled);
  OK(clFinish(queue));
  fault();
}

// As crash reporters do.
static void pass_on(int number) {
  sigaction(number, &earlier_action, NULL);
  raise(number);
}

static void pass_crash_on(void) {
  open_queue(0);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = pass_on, .sa_flags = SA_NODEFER}, &earlier_action);
  OK(clFinish(queue));
  fault();
}

static void remove_handler_and_crash(void) {
  open_queue(0);
  sighandler_t earlier = signal(SIGSEGV, exit_as_handled);
  OK(clFinish(queue));
  signal(SIGSEGV, earlier);
  OK(clFinish(queue));
  fault();
}

static void handle_one_fault(void) {
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESETHAND}, NULL);
  open_queue(0);
  fault();
}

static int recurse(int depth) {
  volatile char frame[1024] = {1};
  return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

static void handle_stack_overflow(void) {
  static char spare[64 << 10];
  sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = exit_as_handled, .sa_flags = SA_ONSTACK}, NULL);
  use_opencl();
  recurse(0);
}

static void write_to_closed_pipe(void) {
  int ends[2];
  signal(SIGPIPE, SIG_DFL);
  open_queue(0);
  OK(pipe(ends));
  close(ends[0]);
  EXPECT(1, write(ends[1], "!", 1));
}

static void release_queue(void) { OK(clReleaseCommandQueue(queue)); }
static void exit_in_order(int number) { exit(HANDLED); }

static void *interrupt_soon(void *unused) {
  usleep(50000);
  kill(getpid(), SIGINT);
  return unused;
}

static void expect_interrupt(void) {
  pthread_t thread;
  atexit(release_queue);
  signal(SIGINT, exit_in_order);
  OK(pthread_create(&thread, NULL, interrupt_soon, NULL));
}

static void exit_on_interrupt_while_waiting(void) {
  use_opencl();
  start_endless_kernel();
  expect_interrupt();
  clFinish(queue);
}

static void exit_on_interrupt_while_calling(void) {
  use_opencl();
  expect_interrupt();
  for (size_t size;;) OK(clGetDeviceInfo(device, CL_DEVICE_NAME, 0, NULL, &size));
}

static void leak(void) {
  use_opencl();
  for (int i = 0; i < 10; i++) *(volatile char *)malloc(1000) = 0;
}

// The compilers' statuses are then lost.
static void ignore_children(void) {
  const char *source = "kernel void run() { missing(); }";
  signal(SIGCHLD, SIG_IGN);
  open_queue(0);
  build("kernel void run() { printf(__TIME__); }", NULL);
  cl_program program = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
  EXPECT(CL_BUILD_PROGRAM_FAILURE, clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  EXPECT(1, strstr(build_log(program), "missing") != NULL);
}

static void wait_for_all_children(void) {
  open_queue(0);
  launch(build("kernel void run() { if (get_global_id(0)) printf(__TIME__); }", NULL), 1, 1);
  OK(clFinish(queue));
  while (wait(NULL) > 0) continue;
  EXPECT(ECHILD, errno);
}

int main(int argc, char **argv) {
  const struct behaviour all[] = {
      {"keep-actions-and-mask", keep_actions_and_mask},
      {"wait-for-blocked-signals", wait_for_blocked_signals},
      {"handle-faults-from-before", handle_faults_from_before},
      {"handle-faults-from-after", handle_faults_from_after},
      {"crash", crash},
      {"handle-crash", handle_crash},
      {"pass-crash-on", pass_crash_on},
      {"remove-handler-and-crash", remove_handler_and_crash},
      {"handle-one-fault", handle_one_fault},
      {"handle-stack-overflow", handle_stack_overflow},
      {"write-to-closed-pipe", write_to_closed_pipe},
      {"exit-on-interrupt-while-waiting", exit_on_interrupt_while_waiting},
      {"exit-on-interrupt-while-calling", exit_on_interrupt_while_calling},
      {"leak", leak},
      {"ignore-children", ignore_children},
      {"wait-for-all-children", wait_for_all_children},
  };
  return behave(argc, argv, all, COUNT(all));
}
