// For the built-ins that work on memory which the runtime lays out.
#pragma once

#include "library.h"

// A constant of the Java enum that owns a layout: LAYOUT(pipe, PACKETS) is PipeLayout.PACKETS.
#define LAYOUT(owner, name) \
  ({ __attribute__((const)) ulong __cruller_##owner##_##name(void); __cruller_##owner##_##name(); })

// Pass the size and the alignment on as they came, so that the linker sees constants and unrolls the copy.
void __cruller_copy(void *to, const void *from, uint size, uint alignment);
