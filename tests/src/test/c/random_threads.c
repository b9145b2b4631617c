// Threads share contexts, queues, buffers and events through random calls, and check the results against a model.
//   random_threads SEED STEPS
// A command waits only for older ones and for gates, which are user events. No thread blocks while it holds a lock or
// a gate that an older command needs, so a hang is the runtime's fault.
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "client.h"

enum { THREADS = 16, CONTEXTS = 2, QUEUES = 4, TRACKS = 6, PART = 32, PARTS = 4, WORDS = PART * PARTS, GATES = 8 };
enum { WORD = sizeof(cl_uint), FAILURE = -1234, FAILED_IN_WAIT_LIST = -14 };

typedef struct {
  cl_uint words[WORDS];
} Contents;

// A buffer, what it will hold after its last command, and that command.
typedef struct {
  pthread_mutex_t lock;
  cl_mem buffer;
  Contents model;
  cl_event last;
} Track;

typedef struct {
  cl_context context;
  cl_program program;
  pthread_mutex_t queues_lock;
  cl_command_queue queues[QUEUES];
  Track tracks[TRACKS];
} Shared;

// What a step has drawn, and the wait list that its next command needs.
typedef struct {
  Shared *shared;
  Track *track;
  cl_command_queue queue;
  size_t first, count;
  cl_uint waits;
  cl_event wait_list[4];
} Step;

#define AFTER(step) (step)->waits, (step)->waits ? (step)->wait_list : NULL

static Shared shared[CONTEXTS];
static int steps;
static atomic_int callbacks_due;
static sem_t callbacks_run;
static _Thread_local unsigned seed;
static _Thread_local cl_event gates[GATES];

static unsigned draw(unsigned bound) { return rand_r(&seed) % bound; }

static void open_gate(cl_event gate) {
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clReleaseEvent(gate));
}

static void open_own_gate(int index) {
  if (gates[index]) open_gate(gates[index]);
  gates[index] = NULL;
}

static void before_blocking(void) {
  for (int i = 0; i < GATES; i++) open_own_gate(i);
}

static void when_complete(cl_event event, void (*callback)(cl_event, cl_int, void *), void *data) {
  callbacks_due++;
  OK(clSetEventCallback(event, CL_COMPLETE, callback, data));
}

static void free_data(cl_event event, cl_int status, void *data) {
  OK(status);
  free(data);
  sem_post(&callbacks_run);
}

static void compare(const cl_uint *expected, const cl_uint *actual, size_t count) {
  for (size_t i = 0; i < count; i++) EXPECT(expected[i], actual[i]);
}

static void compare_pair(cl_event event, cl_int status, void *data) {
  Contents *pair = data;
  compare(pair[0].words, pair[1].words, WORDS);
  free_data(event, status, data);
}

static void open_gate_later(cl_event event, cl_int status, void *gate) {
  open_gate(gate);
  free_data(event, status, NULL);
}

static void buffer_destroyed(cl_mem buffer, void *unused) { sem_post(&callbacks_run); }

static void context_destroyed(cl_context context, void *unused) { sem_post(&callbacks_run); }

static cl_mem watched(cl_mem buffer) {
  callbacks_due++;
  OK(clSetMemObjectDestructorCallback(buffer, buffer_destroyed, NULL));
  return buffer;
}

static cl_mem new_buffer(Shared *owner) {
  return watched(MADE(clCreateBuffer(owner->context, CL_MEM_COPY_HOST_PTR, sizeof(Contents), &(Contents){0}, &error)));
}

// Any mix of out of order and profiling.
static cl_command_queue new_queue(Shared *owner) {
  return MADE(clCreateCommandQueue(owner->context, device, draw(4), &error));
}

// Makes the next command follow the track's last: by its wait list or, on the same queue, by the queue's own order.
static void follow(Step *step, Track *track) {
  cl_command_queue last_queue;
  cl_ulong properties;
  OK(clGetEventInfo(track->last, CL_EVENT_COMMAND_QUEUE, sizeof last_queue, &last_queue, NULL));
  OK(clGetCommandQueueInfo(step->queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL));
  if (last_queue != step->queue || draw(4) == 0) step->wait_list[step->waits++] = track->last;
  else if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) OK(clEnqueueBarrierWithWaitList(step->queue, 0, NULL, NULL));
}

static void begin(Step *step) {
  OK(pthread_mutex_lock(&step->track->lock));
  follow(step, step->track);
  int index = draw(4 * GATES);
  if (index < GATES && !gates[index]) {
    gates[index] = step->wait_list[step->waits++] = MADE(clCreateUserEvent(step->shared->context, &error));
  }
}

// The track takes over the reference to the event.
static void end(Track *track, cl_event event) {
  cl_event earlier = track->last;
  track->last = event;
  OK(pthread_mutex_unlock(&track->lock));
  OK(clReleaseEvent(earlier));
}

// On a sub-buffer, in groups that may not divide it. All is released while the launch is in flight.
static void launch_kernel(Step *step) {
  cl_kernel kernel = MADE(clCreateKernel(step->shared->program, "run", &error));
  cl_uint addend = draw(1000);
  size_t region[] = {step->first * WORD, step->count * WORD}, group = draw(2) ? PART : 3 * PART;
  cl_event event;
  begin(step);
  cl_mem part = watched(MADE(clCreateSubBuffer(step->track->buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, region, &error)));
  OK(clSetKernelArg(kernel, 0, sizeof part, &part));
  OK(clSetKernelArg(kernel, 1, sizeof addend, &addend));
  OK(clEnqueueNDRangeKernel(step->queue, kernel, 1, NULL, &step->count, &group, AFTER(step), &event));
  cl_uint *words = step->track->model.words + step->first;
  for (size_t i = 0; i < step->count; i++) words[i] = 3 * words[i] + addend + i;
  end(step->track, event);
  OK(clReleaseMemObject(part));
  OK(clReleaseKernel(kernel));
}

static void write_words(Step *step) {
  size_t bytes = step->count * WORD;
  cl_uint *words = malloc(bytes);
  for (size_t i = 0; i < step->count; i++) words[i] = draw(1000);
  cl_event event;
  begin(step);
  OK(clEnqueueWriteBuffer(step->queue, step->track->buffer, 0, step->first * WORD, bytes, words, AFTER(step), &event));
  memcpy(step->track->model.words + step->first, words, bytes);
  when_complete(event, free_data, words);
  end(step->track, event);
}

static void fill_words(Step *step) {
  cl_uint word = draw(1000);
  cl_event event;
  begin(step);
  OK(clEnqueueFillBuffer(step->queue, step->track->buffer, &word, WORD, step->first * WORD, step->count * WORD,
                         AFTER(step), &event));
  for (size_t i = 0; i < step->count; i++) step->track->model.words[step->first + i] = word;
  end(step->track, event);
}

// Locks are taken in the order of the tracks.
static void copy_from_next_track(Step *step) {
  Track *source = step->track + 1;
  if (source == step->shared->tracks + TRACKS) return;
  cl_event event;
  begin(step);
  OK(pthread_mutex_lock(&source->lock));
  follow(step, source);
  OK(clEnqueueCopyBuffer(step->queue, source->buffer, step->track->buffer, 0, step->first * WORD, step->count * WORD,
                         AFTER(step), &event));
  memcpy(step->track->model.words + step->first, source->model.words, step->count * WORD);
  OK(clRetainEvent(event));
  end(source, event);
  end(step->track, event);
}

static void read_in_callback(Step *step) {
  Contents *pair = malloc(2 * sizeof *pair);
  cl_event event;
  begin(step);
  pair[0] = step->track->model;
  OK(clEnqueueReadBuffer(step->queue, step->track->buffer, 0, 0, sizeof *pair, &pair[1], AFTER(step), &event));
  when_complete(event, compare_pair, pair);
  end(step->track, event);
}

// The track waits at a gate while this thread maps, checks and changes the buffer in place.
static void map_and_change(Step *step) {
  cl_event gate = MADE(clCreateUserEvent(step->shared->context, &error)), mapped, unmapped;
  begin(step);
  Contents expected = step->track->model;
  cl_mem buffer = step->track->buffer;
  cl_uint *words = MADE(clEnqueueMapBuffer(step->queue, buffer, 0, CL_MAP_READ | CL_MAP_WRITE, step->first * WORD,
                                           step->count * WORD, AFTER(step), &mapped, &error));
  OK(clEnqueueUnmapMemObject(step->queue, buffer, words, 2, (cl_event[]){mapped, gate}, &unmapped));
  step->track->model.words[step->first]++;
  end(step->track, unmapped);
  before_blocking();
  OK(clWaitForEvents(1, &mapped));
  compare(expected.words + step->first, words, step->count);
  words[0]++;
  open_gate(gate);
  OK(clReleaseEvent(mapped));
}

// A blocking read of a copy that nobody else has.
static void read_and_wait(Step *step) {
  cl_mem copy = new_buffer(step->shared);
  cl_event copied;
  begin(step);
  Contents expected = step->track->model, actual;
  OK(clEnqueueCopyBuffer(step->queue, step->track->buffer, copy, 0, 0, sizeof actual, AFTER(step), &copied));
  OK(clRetainEvent(copied));
  end(step->track, copied);
  before_blocking();
  OK(clEnqueueReadBuffer(step->queue, copy, 1, 0, sizeof actual, &actual, 1, &copied, NULL));
  compare(expected.words, actual.words, WORDS);
  OK(clReleaseEvent(copied));
  OK(clReleaseMemObject(copy));
}

static cl_int status_of(cl_event event) {
  cl_int status;
  OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
  return status;
}

static void finish_queue(Step *step) {
  cl_event marker;
  begin(step);
  OK(clEnqueueMarkerWithWaitList(step->queue, AFTER(step), &marker));
  OK(clRetainEvent(marker));
  end(step->track, marker);
  EXPECT(1, status_of(marker) >= CL_COMPLETE);
  before_blocking();
  OK(clFinish(step->queue));
  EXPECT(CL_COMPLETE, status_of(marker));
  OK(clReleaseEvent(marker));
}

static void pass_through_callback(Step *step) {
  cl_event gate = MADE(clCreateUserEvent(step->shared->context, &error)), marker;
  OK(pthread_mutex_lock(&step->track->lock));
  OK(clEnqueueMarkerWithWaitList(step->queue, 1, &gate, &marker));
  when_complete(step->track->last, open_gate_later, gate);
  end(step->track, marker);
}

// A fill behind a gate that fails must fail too, and leave the buffer and the queue's other commands alone.
static void fail_a_command(Step *step) {
  cl_event gate = MADE(clCreateUserEvent(step->shared->context, &error)), event;
  OK(pthread_mutex_lock(&step->track->lock));
  OK(clEnqueueFillBuffer(step->queue, step->track->buffer, "lost", WORD, 0, sizeof(Contents), 1, &gate, &event));
  OK(pthread_mutex_unlock(&step->track->lock));
  OK(clSetUserEventStatus(gate, FAILURE));
  before_blocking();
  EXPECT(FAILED_IN_WAIT_LIST, clWaitForEvents(1, &event));
  EXPECT(1, status_of(event) < CL_COMPLETE);
  OK(clReleaseEvent(event));
  OK(clReleaseEvent(gate));
}

static void replace_buffer(Step *step) {
  cl_mem next = new_buffer(step->shared);
  cl_event event;
  begin(step);
  cl_mem old = step->track->buffer;
  OK(clEnqueueCopyBuffer(step->queue, old, next, 0, 0, sizeof(Contents), AFTER(step), &event));
  step->track->buffer = next;
  end(step->track, event);
  OK(clRetainMemObject(old));
  OK(clReleaseMemObject(old));
  OK(clReleaseMemObject(old));
}

static void replace_queue(Step *step) {
  cl_command_queue next = new_queue(step->shared), *place = &step->shared->queues[draw(QUEUES)];
  OK(pthread_mutex_lock(&step->shared->queues_lock));
  cl_command_queue old = *place;
  *place = next;
  OK(pthread_mutex_unlock(&step->shared->queues_lock));
  OK(clReleaseCommandQueue(old));
}

static void open_a_gate(Step *step) { open_own_gate(draw(GATES)); }

static void (*const ACTIONS[])(Step *) = {
    launch_kernel,  launch_kernel, launch_kernel,         launch_kernel,  write_words,    fill_words,
    map_and_change, read_and_wait, copy_from_next_track,  replace_buffer, replace_queue,  read_in_callback,
    finish_queue,   open_a_gate,   pass_through_callback, open_a_gate,    fail_a_command, read_in_callback,
};

static void *take_steps(void *own_seed) {
  seed = (uintptr_t)own_seed;
  for (int i = 0; i < steps; i++) {
    Step step = {.shared = &shared[draw(CONTEXTS)]};
    step.track = &step.shared->tracks[draw(TRACKS)];
    step.first = draw(PARTS) * PART;
    step.count = (1 + draw(PARTS - step.first / PART)) * PART;
    OK(pthread_mutex_lock(&step.shared->queues_lock));
    step.queue = step.shared->queues[draw(QUEUES)];
    OK(clRetainCommandQueue(step.queue));
    OK(pthread_mutex_unlock(&step.shared->queues_lock));
    ACTIONS[draw(sizeof ACTIONS / sizeof *ACTIONS)](&step);
    OK(clReleaseCommandQueue(step.queue));
  }
  before_blocking();
  return NULL;
}

static void set_up(Shared *own) {
  const char *source = "kernel void run(global uint *p, uint n) { size_t i = get_global_id(0); p[i] = 3 * p[i] + n + i; }";
  open_queue(0);
  own->context = context;
  callbacks_due++;
  OK(clSetContextDestructorCallback(context, context_destroyed, NULL));
  own->program = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
  OK(clBuildProgram(own->program, 0, NULL, "-cl-std=CL2.0", NULL, NULL));
  for (int i = 0; i < QUEUES; i++) own->queues[i] = i ? new_queue(own) : queue;
  for (Track *track = own->tracks; track < own->tracks + TRACKS; track++) {
    track->buffer = new_buffer(own);
    OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &track->last));
  }
}

// Leaves the last comparisons in flight. Their callbacks, and those of each object's end, must come by themselves.
static void tear_down(Shared *own) {
  for (Track *track = own->tracks; track < own->tracks + TRACKS; track++) {
    read_in_callback(&(Step){.shared = own, .track = track, .queue = own->queues[draw(QUEUES)]});
    OK(clReleaseEvent(track->last));
    OK(clReleaseMemObject(track->buffer));
  }
  for (int i = 0; i < QUEUES; i++) OK(clReleaseCommandQueue(own->queues[i]));
  OK(clReleaseProgram(own->program));
  OK(clReleaseContext(own->context));
  before_blocking();
}

int main(int count, char **arguments) {
  EXPECT(3, count);
  seed = atoi(arguments[1]);
  steps = atoi(arguments[2]);
  OK(sem_init(&callbacks_run, 0, 0));
  for (int i = 0; i < CONTEXTS; i++) set_up(&shared[i]);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) OK(pthread_create(&threads[i], NULL, take_steps, (void *)(uintptr_t)rand_r(&seed)));
  for (int i = 0; i < THREADS; i++) OK(pthread_join(threads[i], NULL));
  for (int i = 0; i < CONTEXTS; i++) tear_down(&shared[i]);
  for (int i = 0; i < callbacks_due; i++) OK(sem_wait(&callbacks_run));
}
