// Device-side enqueue. A kernel appends requests to a buffer and keeps its events there. The host runs the requests
// once the kernel has ended, and touches the buffer only between launches.
#include "shared_memory.h"

__attribute__((const)) global uchar *__cruller_requests(void);

#define VALUE(name) LAYOUT(enqueue, name)
#define FIELD(type, base, name) ((global type *)((base) + VALUE(name)))
#define HEADER(type, name) FIELD(type, __cruller_requests(), name)

// An event's handle is one more than its slot.
#define NO_EVENT ULONG_MAX

HELPER global uchar *slot_of(ulong event) { return HEADER(uchar, SLOTS) + (event - 1) * VALUE(SLOT_BYTES); }

// Which slot the event with this number gets: first those that the host has found free, then those never used.
HELPER ulong fresh_slot(ulong number) { return *HEADER(uint, FIRST_FRESH) + number - *HEADER(uint, FREE_COUNT); }

HELPER ulong new_event(int status) {
  ulong number = atom_inc(HEADER(ulong, EVENTS_TAKEN));
  ulong index = number < *HEADER(uint, FREE_COUNT) ? HEADER(uint, FREE_SLOTS)[number] : fresh_slot(number);
  if (index >= VALUE(SLOT_COUNT)) return NO_EVENT;
  global uchar *slot = slot_of(index + 1);
  *FIELD(int, slot, REFERENCES) = 1;
  *FIELD(int, slot, STATUS) = status;
  *FIELD(ulong, slot, CAPTURE_ADDRESS) = 0;
  return index + 1;
}

HELPER bool is_live(ulong event) {
  ulong used = fresh_slot(max(*HEADER(volatile ulong, EVENTS_TAKEN), (ulong)*HEADER(uint, FREE_COUNT)));
  return event - 1 < min(used, VALUE(SLOT_COUNT)) && *FIELD(volatile int, slot_of(event), REFERENCES) > 0;
}

ulong cl_get_default_queue(void) { return *HEADER(ulong, DEFAULT_QUEUE); }

ulong cl_null_event(void) { return NO_EVENT; }

ulong cl_create_user_event(void) { return new_event(CL_SUBMITTED); }

bool cl_is_valid_event(ulong event) { return is_live(event); }

void cl_retain_event(ulong event) {
  if (is_live(event)) atomic_inc(FIELD(int, slot_of(event), REFERENCES));
}

void cl_release_event(ulong event) {
  if (is_live(event)) atomic_dec(FIELD(int, slot_of(event), REFERENCES));
}

void cl_set_user_event_status(ulong event, int status) {
  if (status <= CL_COMPLETE && is_live(event)) atomic_cmpxchg(FIELD(int, slot_of(event), STATUS), CL_SUBMITTED, status);
}

void cl_capture_event_profiling_info(ulong event, int what, global ulong *times) {
  if (what != CLK_PROFILING_COMMAND_EXEC_TIME || !is_live(event)) return;
  global uchar *slot = slot_of(event);
  if (*FIELD(int, slot, STATUS) == CL_COMPLETE) {
    times[0] = FIELD(ulong, slot, TIMES)[0];
    times[1] = FIELD(ulong, slot, TIMES)[1];
  } else {
    *FIELD(ulong, slot, CAPTURE_ADDRESS) = (ulong)times;
  }
}

HELPER int refuse(int cause) {
  atomic_xchg(HEADER(int, REFUSAL), cause);
  return *HEADER(int, NAMES_CAUSES) ? cause : CLK_ENQUEUE_FAILURE;
}

HELPER int check_wait_list(ulong queue, uint count, const ulong *events) {
  if (queue == 0) return CLK_INVALID_QUEUE;
  if (count > 0 && events == NULL) return CLK_INVALID_EVENT_WAIT_LIST;
  for (uint i = 0; i < count; i++) {
    if (!is_live(events[i])) return CLK_INVALID_EVENT_WAIT_LIST;
  }
  return CLK_SUCCESS;
}

// Gives where the request starts in the buffer, or an error code.
HELPER long append(int block, uint wait_count, const ulong *wait_list, ulong *event_place, ulong argument_bytes) {
  ulong event = event_place != NULL ? new_event(CL_QUEUED) : NO_EVENT;
  if (event_place != NULL && event == NO_EVENT) return CLK_EVENT_ALLOCATION_FAILURE;
  ulong length = VALUE(WAIT_LIST) + wait_count * sizeof(ulong) + argument_bytes;
  ulong start = atom_add(HEADER(ulong, NEXT), length);
  if (start + length > *HEADER(ulong, LIMIT)) {
    atom_min(HEADER(ulong, FIRST_REFUSED), start);
    if (event != NO_EVENT) *FIELD(int2, slot_of(event), REFERENCES) = (int2)(0, CLK_DEVICE_QUEUE_FULL);
    return CLK_DEVICE_QUEUE_FULL;
  }
  global uchar *request = __cruller_requests() + start;
  *FIELD(int, request, BLOCK) = block;
  *FIELD(uint, request, WAIT_COUNT) = wait_count;
  *FIELD(ulong, request, EVENT) = event;
  for (uint i = 0; i < wait_count; i++) FIELD(ulong, request, WAIT_LIST)[i] = wait_list[i];
  if (event_place != NULL) *event_place = event;
  return start;
}

int cl_enqueue_marker(ulong queue, uint wait_count, const ulong *wait_list, ulong *event_place) {
  long start = wait_count == 0 ? CLK_INVALID_EVENT_WAIT_LIST : check_wait_list(queue, wait_count, wait_list);
  if (start == CLK_SUCCESS) start = append(VALUE(MARKER), wait_count, wait_list, event_place, 0);
  return start < 0 ? refuse(start) : CLK_SUCCESS;
}

HELPER int check_launch(const ndrange_t *range, uint local_count, const ulong *local_sizes) {
  ulong3 group = vload3(0, range->localWorkSize);
  ulong volume = group.x * group.y * group.z;
  bool fits = (max(max(group.x, group.y), max(group.z, volume)) <= VALUE(MAX_GROUP_SIZE)) & (volume > 0);
  if (range->workDimension - 1 >= 3 || !(fits | ((group.x | group.y | group.z) == 0))) return CLK_INVALID_NDRANGE;
  ulong local_bytes = 0;
  for (uint i = 0; i < local_count; i++) {
    if (local_sizes[i] == 0) return CLK_INVALID_ARG_SIZE;
    local_bytes = add_sat((local_bytes + VALUE(LOCAL_ALIGNMENT) - 1) & -VALUE(LOCAL_ALIGNMENT), local_sizes[i]);
    if (local_bytes > VALUE(MAX_LOCAL_BYTES)) return CLK_OUT_OF_RESOURCES;
  }
  return CLK_SUCCESS;
}

// Every child starts after all of its parent's work-items have ended, which is all that any flag asks for.
int cl_enqueue_kernel(ulong queue, const ndrange_t *range, uint wait_count, const ulong *wait_list, ulong *event_place,
                      int block, const void *literal, uint literal_bytes, uint local_count, const ulong *local_sizes) {
  long start = check_wait_list(queue, wait_count, wait_list);
  if (start == CLK_SUCCESS) start = check_launch(range, local_count, local_sizes);
  ulong argument_bytes = sizeof *range + local_count * sizeof(ulong) + ((literal_bytes + 7UL) & -8UL);
  if (start == CLK_SUCCESS) start = append(block, wait_count, wait_list, event_place, argument_bytes);
  if (start < 0) return refuse(start);
  global ulong *words = FIELD(ulong, __cruller_requests() + start, WAIT_LIST) + wait_count;
  __cruller_copy(words, range, sizeof *range, sizeof(ulong));
  words += sizeof *range / sizeof(ulong);
  for (uint i = 0; i < local_count; i++) words[i] = local_sizes[i];
  __cruller_copy(words + local_count, literal, literal_bytes, sizeof(ulong));
  return CLK_SUCCESS;
}

uint cl_sub_group_count(const ndrange_t *range, uint sub_group_size) {
  ulong3 group = vload3(0, range->localWorkSize);
  return (group.x * group.y * group.z + sub_group_size - 1) / sub_group_size;
}
