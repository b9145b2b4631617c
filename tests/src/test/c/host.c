// A host that uses OpenCL and then does what its argument names, which must go as it would with no JVM inside it.
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "client.h"

static volatile sig_atomic_t caught;

static void note_signal(int number) { caught = number; }

static void exit_with_42(int number) {
  (void)number;
  _exit(42);
}

static int use_stack(int kibibytes) {
  volatile char frame[1024] = {1};
  return kibibytes ? use_stack(kibibytes - 1) + frame[0] : 0;
}

static void check_state(void) {
  struct rlimit files, stack;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = 200;
  setrlimit(RLIMIT_NOFILE, &files);
  const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD, SIGUSR2, SIGPIPE};
  for (int i = 0; i < 7; i++) sigaction(signals[i], &(struct sigaction){.sa_handler = note_signal}, NULL);

  open_queue(0);
  build("kernel void run() {}", NULL);

  OK(strcmp("C", setlocale(LC_ALL, NULL)));
  getrlimit(RLIMIT_NOFILE, &files);
  EXPECT(200, files.rlim_cur);
  for (int i = 0; i < 7; i++) {
    raise(signals[i]);
    EXPECT(signals[i], caught);
  }
  getrlimit(RLIMIT_STACK, &stack);
  int depth = (stack.rlim_cur < 8 << 20 ? stack.rlim_cur : 8 << 20) / 2048;
  EXPECT(depth, use_stack(depth));
}

static void check_fork(void) {
  open_queue(0);
  if (fork() == 0) exit(clFinish(queue) == -5 ? 0 : 1);  // CL_OUT_OF_RESOURCES
  int status;
  wait(&status);
  OK(status);
  OK(clFinish(queue));
}

static void *use_opencl(void *unused) {
  open_queue(0);
  build("kernel void run() {}", NULL);
  OK(clFinish(queue));
  return unused;
}

static void use_opencl_in_fiber(void) { use_opencl(NULL); }

static void check_small_stacks(void) {
  static char stack[64 << 10];
  ucontext_t caller, fiber;
  getcontext(&fiber);
  fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  fiber.uc_link = &caller;
  makecontext(&fiber, use_opencl_in_fiber, 0);
  OK(swapcontext(&caller, &fiber));

  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, sizeof stack);
  OK(pthread_create(&thread, &attributes, use_opencl, NULL));
  OK(pthread_join(thread, NULL));
  use_opencl(NULL);
}

static void check_java_options(void) {
  setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC", 1);
  open_queue(0);
  OK(strcmp("-XX:+UseG1GC", getenv("JAVA_TOOL_OPTIONS")));
}

static void release_late(void) { OK(clReleaseCommandQueue(queue)); }

int main(int argc, char **argv) {
  EXPECT(2, argc);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  if (!strcmp(argv[1], "state")) {
    check_state();
  } else if (!strcmp(argv[1], "fork")) {
    check_fork();
  } else if (!strcmp(argv[1], "small-stacks")) {
    check_small_stacks();
  } else if (!strcmp(argv[1], "java-options")) {
    check_java_options();
  } else if (!strcmp(argv[1], "address-limit")) {
    OK(setrlimit(RLIMIT_AS, &(struct rlimit){2ul << 30, 2ul << 30}));
    use_opencl(NULL);
  } else if (!strcmp(argv[1], "late-release")) {
    atexit(release_late);
    open_queue(0);
  } else if (!strcmp(argv[1], "closed-output")) {
    signal(SIGPIPE, SIG_DFL);
    open_queue(0);
    int ends[2];
    OK(pipe(ends));
    close(ends[0]);
    dup2(ends[1], STDOUT_FILENO);
    puts("unread");
  } else {
    open_queue(0);
    if (!strcmp(argv[1], "handled-crash")) signal(SIGSEGV, exit_with_42);
    *(volatile int *)NULL = 0;
  }
}
