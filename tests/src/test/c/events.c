// Commands wait for user events, callbacks fire on success and on failure, and profiling times are in order.
#include <semaphore.h>

#include "client.h"

struct notice {
  sem_t given;
  cl_event event;
  cl_int status, queried_status;
};

static cl_int status_of(cl_event event) {
  cl_int status;
  OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
  return status;
}

static void give_notice(cl_event event, cl_int status, void *argument) {
  struct notice *notice = argument;
  notice->event = event;
  notice->status = status;
  notice->queried_status = status_of(event);
  sem_post(&notice->given);
}

// Launches behind a user event, which is then given `gate_status`.
static cl_event launch_behind_gate(cl_kernel kernel, cl_int gate_status, struct notice *notice, int keep_event) {
  cl_event gate = MADE(clCreateUserEvent(context, &error)), event;
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 1, &gate, &event));
  sem_init(&notice->given, 0, 0);
  OK(clSetEventCallback(event, CL_COMPLETE, give_notice, notice));
  EXPECT(1, status_of(event) > CL_COMPLETE);
  if (!keep_event) OK(clReleaseEvent(event));
  OK(clSetUserEventStatus(gate, gate_status));
  OK(clReleaseEvent(gate));
  sem_wait(&notice->given);
  EXPECT(event, notice->event);
  EXPECT(notice->status, notice->queried_status);
  return event;
}

int main(void) {
  open_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_kernel kernel = build("kernel void run(global int *count) { ++*count; }", NULL);
  int count = 0;
  cl_mem buffer = pass_buffer(kernel, 0, &count, sizeof count);
  struct notice notice;

  cl_event event = launch_behind_gate(kernel, CL_COMPLETE, &notice, 1);
  EXPECT(CL_COMPLETE, notice.status);
  OK(clWaitForEvents(1, &event));
  cl_command_queue owner;
  OK(clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof owner, &owner, NULL));
  EXPECT(queue, owner);
  cl_ulong earlier = 1, time;
  for (cl_uint stage = CL_PROFILING_COMMAND_QUEUED; stage <= CL_PROFILING_COMMAND_END; stage++, earlier = time) {
    OK(clGetEventProfilingInfo(event, stage, sizeof time, &time, NULL));
    EXPECT(1, time >= earlier);
  }

  launch_behind_gate(kernel, CL_COMPLETE, &notice, 0);
  EXPECT(CL_COMPLETE, notice.status);

  event = launch_behind_gate(kernel, -1, &notice, 1);
  EXPECT(1, notice.status < 0);
  EXPECT(-14, clWaitForEvents(1, &event));  // CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST

  queue = MADE(clCreateCommandQueueWithProperties(context, device, NULL, &error));
  read_buffer(buffer, &count, sizeof count);
  EXPECT(2, count);

  // An event alone keeps its queue and its context.
  OK(clEnqueueReadBuffer(queue, buffer, 1, 0, sizeof count, &count, 0, NULL, &event));
  OK(clReleaseCommandQueue(queue));
  OK(clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof owner, &owner, NULL));
  OK(clGetCommandQueueInfo(owner, CL_QUEUE_CONTEXT, 0, NULL, NULL));
  OK(clReleaseEvent(event));
  EXPECT(-36, clFinish(owner));  // CL_INVALID_COMMAND_QUEUE
  context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
  event = MADE(clCreateUserEvent(context, &error));
  OK(clReleaseContext(context));
  OK(clGetContextInfo(context, CL_CONTEXT_PROPERTIES, 0, NULL, NULL));
}
