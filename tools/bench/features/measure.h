// Prints the time of a step: the least of the rounds that fit in 0.7 s.
#include <stdio.h>
#include <time.h>

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static void measure(const char *name, void (*step)(void), int repeats) {
  double least = 1e30;
  for (double begin = microseconds(), start = begin; start - begin < 7e5; start = microseconds()) {
    for (int i = 0; i < repeats; i++) step();
    double each = (microseconds() - start) / repeats;
    if (each < least) least = each;
  }
  printf("%-44s %10.2f us\n", name, least);
}
