// Pipes. Launches run one after another, and a packet need not be seen before the next, so a commit has nothing to do
// and the far end of a pipe stands still while a kernel runs.
#include "shared_memory.h"

#define FIELD(type, name) ((global type *)(ring + LAYOUT(pipe, name)))

// The linker inlines only calls of built-ins, so calls within this file must be gone before it sees them.
#define WHOLE __attribute__((flatten))

// A reservation has the number of its packets in the high half, and the low half of the first one's index below.
#define NO_RESERVATION ULONG_MAX

// Takes `count` steps of a counter that may not pass the limit. Of those who add too much, the one who crosses the
// limit puts the counter back, and all try again: a loop of compare-and-swap would let through one lane a round.
HELPER ulong advance(volatile global ulong *counter, ulong limit, uint count) {
  for (;;) {
    ulong seen = *counter;
    if (seen > limit) continue;
    if (count > limit - seen) return NO_RESERVATION;
    ulong first = atom_add(counter, (ulong)count);
    if (first + count <= limit) return (ulong)count << 32 | (uint)first;
    if (first <= limit) atom_xchg(counter, first);
  }
}

HELPER global uchar *packet(global uchar *ring, uint index, uint size) {
  return ring + LAYOUT(pipe, PACKETS) + (ulong)(index & *FIELD(uint, INDEX_MASK)) * size;
}

HELPER bool holds(ulong reservation, uint index) {
  return (reservation != NO_RESERVATION) & (index < (uint)(reservation >> 32));
}

bool cl_is_valid_reserve_id(ulong reservation) { return reservation != NO_RESERVATION; }

ulong cl_null_reserve_id(void) { return NO_RESERVATION; }

uint cl_get_pipe_max_packets(global uchar *ring) { return *FIELD(uint, MAX_PACKETS); }

WHOLE uint cl_get_pipe_num_packets(global uchar *ring) {
  long waiting = *FIELD(volatile ulong, WRITTEN) - *FIELD(volatile ulong, READ);
  return clamp(waiting, 0L, (long)cl_get_pipe_max_packets(ring));
}

ulong cl_reserve_read_pipe(global uchar *ring, uint count) {
  return advance(FIELD(ulong, READ), *FIELD(ulong, WRITTEN), count);
}

WHOLE ulong cl_reserve_write_pipe(global uchar *ring, uint count) {
  return advance(FIELD(ulong, WRITTEN), *FIELD(ulong, READ) + cl_get_pipe_max_packets(ring), count);
}

int cl_read_pipe_4(global uchar *ring, ulong reservation, uint index, void *to, uint size, uint alignment) {
  if (!holds(reservation, index)) return -1;
  __cruller_copy(to, packet(ring, (uint)reservation + index, size), size, alignment);
  return 0;
}

int cl_write_pipe_4(global uchar *ring, ulong reservation, uint index, const void *from, uint size, uint alignment) {
  if (!holds(reservation, index)) return -1;
  __cruller_copy(packet(ring, (uint)reservation + index, size), from, size, alignment);
  return 0;
}

WHOLE int cl_read_pipe_2(global uchar *ring, void *to, uint size, uint alignment) {
  return cl_read_pipe_4(ring, cl_reserve_read_pipe(ring, 1), 0, to, size, alignment);
}

WHOLE int cl_write_pipe_2(global uchar *ring, const void *from, uint size, uint alignment) {
  return cl_write_pipe_4(ring, cl_reserve_write_pipe(ring, 1), 0, from, size, alignment);
}

#define DEFINE_SHARED_RESERVATIONS(end)                                                             \
  WHOLE ulong cl_work_group_reserve_##end##_pipe(global uchar *ring, uint count) {                  \
    ulong reservation = get_local_linear_id() == 0 ? cl_reserve_##end##_pipe(ring, count) : 0;      \
    return work_group_broadcast(reservation, 0, 0, 0);                                              \
  }                                                                                                 \
  WHOLE ulong cl_sub_group_reserve_##end##_pipe(global uchar *ring, uint count) {                   \
    ulong reservation = get_sub_group_local_id() == 0 ? cl_reserve_##end##_pipe(ring, count) : 0;   \
    return sub_group_broadcast(reservation, 0);                                                     \
  }

DEFINE_SHARED_RESERVATIONS(read)
DEFINE_SHARED_RESERVATIONS(write)
