/* Cruller's instruments for native tools: faults, findings and kernel times. docs/native-tools.md is the guide.
 *
 * Any thread may call these. Those that return int give 0, or a negative OpenCL error code after saying why on
 * stderr. */
#ifndef CRULLER_H
#define CRULLER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Opens the device with the instruments on it. Call it once, before any OpenCL function.
 * `variables` is NULL, or a list of "NAME=VALUE" that ends with NULL. They win over the environment. */
int cruller_start(const char *const *variables);

/* Adds rules as `cruller run --fault` takes them, such as "alloc=ENOMEM@2,hang". They count calls from now. */
int cruller_add_faults(const char *rules);

/* Removes all rules, and brings back a lost device. */
int cruller_clear_faults(void);

/* A fault in a kernel or in its host program. Later versions may add members at the end. */
typedef struct cruller_finding {
  const char *kind;    /* "out-of-bounds", "race" and so on */
  const char *message; /* all of this in one line */
  const char *kernel;  /* empty if none is involved */
  const char *file;    /* empty, with line 0, for the host */
  uint64_t line;
  uint64_t work_item_count;  /* 0, 1 or 2 */
  uint64_t work_items[2][3]; /* global ids: the one at that line, and then the other party */
} cruller_finding;

/* The oldest finding that has not been taken, or NULL. It stays valid until the process ends.
 * With checks on, only findings that are never taken change the exit status. */
const cruller_finding *cruller_take_finding(void);

/* In nanoseconds on the device. Percentiles are at most 1% too high. */
typedef struct cruller_times {
  uint64_t count, total, min, p50, p90, p99, max;
} cruller_times;

/* The finished launches of all kernels of that name, in all contexts. All members are 0 if there are none. */
int cruller_kernel_times(const char *kernel, cruller_times *times);

/* Forgets the launches so far, such as those of a warm-up. */
int cruller_reset_times(void);

#ifdef __cplusplus
}
#endif

#endif
