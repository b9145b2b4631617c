// Repeats one job, checks each result, and prints what the process holds after each tenth of the repeats.
//   churn launches COUNT
//   churn builds COUNT SOURCES FIRST    takes SOURCES different sources in turn, from number FIRST
#include <dirent.h>

#include "client.h"

enum { ITEMS = 64, SAMPLES = 10 };

static long status_field(const char *name) {
  char line[256];
  long value = -1;
  FILE *status = fopen("/proc/self/status", "r");
  while (fgets(line, sizeof line, status))
    if (!strncmp(line, name, strlen(name))) value = atol(line + strlen(name));
  fclose(status);
  return value;
}

static int mappings(void) {
  int lines = 0;
  FILE *maps = fopen("/proc/self/maps", "r");
  for (int c; (c = getc(maps)) != EOF;) lines += c == '\n';
  fclose(maps);
  return lines;
}

static int descriptors(void) {
  int count = -3;  // Two dots, and the folder's own.
  DIR *folder = opendir("/proc/self/fd");
  while (readdir(folder)) count++;
  closedir(folder);
  return count;
}

static void sample_after(long done, long count) {
  if (done * SAMPLES / count == (done - 1) * SAMPLES / count) return;
  printf("%ld done: %ld KiB, %ld threads, %d mappings, %d descriptors\n", done, status_field("VmRSS:"),
         status_field("Threads:"), mappings(), descriptors());
  fflush(stdout);
}

static void release_event(cl_event event, cl_int status, void *unused) {
  OK(status);
  OK(clReleaseEvent(event));
}

// Each launch has an event. Some have a callback, some are waited for, and buffers come and go while they are in use.
static void launches(long count) {
  open_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_kernel kernel = build("kernel void run(global int *p) { p[get_global_id(0)]++; }", NULL);
  int values[ITEMS] = {0};
  cl_mem buffer = pass_buffer(kernel, 0, values, sizeof values);
  for (long done = 1; done <= count; done++) {
    cl_event event;
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, &event));
    if (done % 101 == 0) OK(clWaitForEvents(1, &event));
    OK(done % 7 == 0 ? clSetEventCallback(event, CL_COMPLETE, release_event, NULL) : clReleaseEvent(event));
    if (done % 1009 == 0) {
      cl_mem next = pass_buffer(kernel, 0, values, sizeof values);
      OK(clEnqueueCopyBuffer(queue, buffer, next, 0, 0, sizeof values, 0, NULL, NULL));
      OK(clReleaseMemObject(buffer));
      buffer = next;
    }
    sample_after(done, count);
  }
  read_buffer(buffer, values, sizeof values);
  for (int i = 0; i < ITEMS; i++) EXPECT(count, values[i]);
}

// Each build has a context and a queue of its own, and is launched once.
static void builds(long count, long sources, long first) {
  for (long done = 1; done <= count; done++) {
    int number = (first + done) % sources, value = -1;
    char source[64];
    sprintf(source, "kernel void run(global int *p) { *p = %d; }", number);
    open_queue(0);
    cl_kernel kernel = build(source, NULL);
    cl_mem buffer = pass_buffer(kernel, 0, &value, sizeof value);
    launch(kernel, 1, 0);
    read_buffer(buffer, &value, sizeof value);
    EXPECT(number, value);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseKernel(kernel));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
    sample_after(done, count);
  }
}

int main(int count, char **arguments) {
  EXPECT(1, count == 3 || count == 5);
  if (!strcmp(arguments[1], "launches")) launches(atol(arguments[2]));
  else builds(atol(arguments[2]), atol(arguments[3]), atol(arguments[4]));
}
