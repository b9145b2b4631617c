// What the hosts share. Each does what its argument names, which must go as it would with no JVM inside the process.
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { CL_OUT_OF_RESOURCES = -5, CL_BUILD_PROGRAM_FAILURE = -11 };

struct behaviour {
  const char *name;
  void (*run)(void);
};

static inline int behave(int argc, char **argv, const struct behaviour *behaviours, size_t count) {
  EXPECT(2, argc);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  for (size_t i = 0; i < count; i++) {
    if (strcmp(argv[1], behaviours[i].name)) continue;
    behaviours[i].run();
    return 0;
  }
  fprintf(stderr, "There is no behaviour %s\n", argv[1]);
  return 1;
}

// Launches a kernel that many times, and checks that each launch ran.
static inline void count_to(int launches) {
  int counts[256] = {0};
  cl_kernel kernel = build("kernel void run(global int *p) { p[get_global_id(0)]++; }", NULL);
  cl_mem buffer = pass_buffer(kernel, 0, counts, sizeof counts);
  for (int i = 0; i < launches; i++) {
    launch(kernel, COUNT(counts), 16);
    if (i % 4 == 0) OK(clFinish(queue));
  }
  read_buffer(buffer, counts, sizeof counts);
  for (size_t i = 0; i < COUNT(counts); i++) EXPECT(launches, counts[i]);
}

static inline void use_opencl(void) {
  open_queue(0);
  count_to(1);
}

// Returns once a kernel that never ends is running.
static inline void start_endless_kernel(void) {
  static _Alignas(4096) volatile int words[1024];
  cl_kernel kernel = build("kernel void run(volatile global int *p) { while (!p[1]) p[0] = 1; }", NULL);
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof words, (void *)words, &error));
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  launch(kernel, 1, 1);
  while (!words[0]) usleep(1000);
}

static inline int is_mapped(const char *part_of_name) {
  char line[4096];
  int found = 0;
  FILE *maps = fopen("/proc/self/maps", "r");
  while (fgets(line, sizeof line, maps)) found |= strstr(line, part_of_name) != NULL;
  fclose(maps);
  return found;
}
