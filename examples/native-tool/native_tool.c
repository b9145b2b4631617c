// A test that drives Cruller's instruments: it times a kernel, catches an overrun, and makes the device fail.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <cruller.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), exit(1)))

enum { ITEMS = 1024 };

static const char *source =
    "kernel void square(global int *out) {\n"
    "  out[get_global_id(0)] = get_global_id(0) * get_global_id(0);\n"
    "}\n";

// Gives the status that the launch ended with.
static cl_int launch(cl_command_queue queue, cl_kernel kernel, size_t items) {
  cl_event event;
  cl_int status;
  REQUIRE(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, &event) == CL_SUCCESS);
  clWaitForEvents(1, &event);
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
  clReleaseEvent(event);
  return status;
}

int main(void) {
  REQUIRE(cruller_start(NULL) == 0);

  cl_platform_id platform;
  cl_device_id device;
  REQUIRE(clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS);
  REQUIRE(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL) == CL_SUCCESS);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  REQUIRE(clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_SUCCESS);
  cl_kernel kernel = clCreateKernel(program, "square", NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, ITEMS * sizeof(cl_int), NULL, NULL);
  REQUIRE(clSetKernelArg(kernel, 0, sizeof out, &out) == CL_SUCCESS);

  for (int i = 0; i < 100; i++) REQUIRE(launch(queue, kernel, ITEMS) == CL_COMPLETE);
  cruller_times times;
  REQUIRE(cruller_kernel_times("square", &times) == 0);
  printf("%" PRIu64 " launches, median %" PRIu64 " ns\n", times.count, times.p50);

  REQUIRE(cruller_take_finding() == NULL);
  launch(queue, kernel, ITEMS + 1);
  const cruller_finding *finding = cruller_take_finding();
  REQUIRE(finding != NULL);
  printf("%s in %s, line %" PRIu64 ", work-item %" PRIu64 "\n", finding->kind, finding->kernel, finding->line,
         finding->work_items[0][0]);

  REQUIRE(cruller_add_faults("hang=1ms") == 0);
  printf("a hang ends with %d\n", launch(queue, kernel, ITEMS));
  REQUIRE(cruller_clear_faults() == 0);
  REQUIRE(launch(queue, kernel, ITEMS) == CL_COMPLETE);

  clReleaseMemObject(out);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
