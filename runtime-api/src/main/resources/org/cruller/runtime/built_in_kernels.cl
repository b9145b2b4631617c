// The device's built-in kernels. A program gets those whose WITH_ macro is defined.

enum { CONTEXT_START, GLOBAL_START, CONTEXT_END, GLOBAL_END, FIELDS_PER_PACKET };

typedef struct {
  ulong packets;  // their address on the device
  ulong packets_in_use;
  ulong dwords_per_field;
} Event;

typedef struct {
  ulong global_start, global_end, context_start, context_end;
} Result;

static ulong field_of(Event event, ulong packet, int field) {
  ulong index = FIELDS_PER_PACKET * packet + field;
  return event.dwords_per_field == 1   ? ((global const uint *)event.packets)[index]
         : event.dwords_per_field == 2 ? ((global const ulong *)event.packets)[index]
                                       : 0;
}

// The first start and the last end on each clock. An event always has packet 0, whatever its count says.
static Result reduce(global const ulong *events, uint only_global) {
  Event event = ((global const Event *)events)[get_global_id(0)];
  Result all = {ULONG_MAX, 0, ULONG_MAX, 0};
  for (ulong packet = 0; packet < max(event.packets_in_use, 1UL); packet++) {
    all.global_start = min(all.global_start, field_of(event, packet, GLOBAL_START));
    all.global_end = max(all.global_end, field_of(event, packet, GLOBAL_END));
    all.context_start = min(all.context_start, field_of(event, packet, CONTEXT_START));
    all.context_end = max(all.context_end, field_of(event, packet, CONTEXT_END));
  }
  if (only_global) {
    all.context_start = all.global_start;
    all.context_end = all.global_end;
  }
  return all;
}

#ifdef WITH_QueryKernelTimestamps
kernel void QueryKernelTimestamps(global const ulong *srcEvents, global ulong *dst, uint useOnlyGlobalTimestamps) {
  ((global Result *)dst)[get_global_id(0)] = reduce(srcEvents, useOnlyGlobalTimestamps);
}
#endif

#ifdef WITH_QueryKernelTimestampsWithOffsets
kernel void QueryKernelTimestampsWithOffsets(global const ulong *srcEvents, global ulong *dst,
                                             global const ulong *offsets, uint useOnlyGlobalTimestamps) {
  *(global Result *)(dst + offsets[get_global_id(0)] / sizeof(ulong)) = reduce(srcEvents, useOnlyGlobalTimestamps);
}
#endif
