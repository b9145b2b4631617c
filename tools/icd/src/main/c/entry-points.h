// What the OpenCL functions share with the connection that they go through.
#ifndef CRULLER_ENTRY_POINTS_H
#define CRULLER_ENTRY_POINTS_H

#include "icd.h"

#pragma GCC visibility push(hidden)

enum {
#define ENTRY(name, answer, count, version) number_##name,
#define WINDOWS_ONLY(name) number_##name,
#include "entry-points.def"
#include "instruments.def"
#undef ENTRY
#undef WINDOWS_ONLY
  number_processExit
};

extern const struct library library;

// Connects to Java if this is the first call, and makes the call there or refuses it.
int32_t enter(int32_t entry_point, word *frame);

// False if Java is known not to start. It starts no JVM to find out.
int may_connect(void);

#pragma GCC visibility pop

#endif
