// Objects describe themselves and name each other by the handles that the host was given.
#include "client.h"

#define QUERY(type, function, ...) ({ \
  type answer; size_t size; \
  OK(function(__VA_ARGS__, sizeof answer, &answer, &size)); EXPECT(sizeof answer, size); answer; })

static void check_properties(void) {
  intptr_t given[] = {CL_CONTEXT_PLATFORM, (intptr_t)platform, 0}, kept[3];
  size_t size;
  cl_context other = MADE(clCreateContext(given, 1, &device, NULL, NULL, &error));
  OK(clGetContextInfo(other, CL_CONTEXT_PROPERTIES, sizeof kept, kept, NULL));
  OK(memcmp(given, kept, sizeof kept));
  OK(clGetContextInfo(context, CL_CONTEXT_PROPERTIES, 0, NULL, &size));
  EXPECT(0, size);

  cl_int code;
  EXPECT(NULL, clCreateContext((intptr_t[]){given[0], given[1], given[0], given[1], 0}, 1, &device, NULL, NULL, &code));
  EXPECT(-64, code);  // CL_INVALID_PROPERTY

  cl_ulong profiling[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_command_queue timed = MADE(clCreateCommandQueueWithProperties(other, device, profiling, &error));
  EXPECT(CL_QUEUE_PROFILING_ENABLE, QUERY(cl_ulong, clGetCommandQueueInfo, timed, CL_QUEUE_PROPERTIES));
  EXPECT(other, QUERY(cl_context, clGetCommandQueueInfo, timed, CL_QUEUE_CONTEXT));
}

static void check_kernel(void) {
  cl_kernel kernel = build("kernel void run(constant float4 *weights, local int *scratch) {}", NULL);
  char text[32];
  OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, sizeof text, text, NULL));
  OK(strcmp("weights", text));
  OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
  OK(strcmp("float4*", text));
  OK(clSetKernelArg(kernel, 1, 256, NULL));
  EXPECT(256, QUERY(cl_ulong, clGetKernelWorkGroupInfo, kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE));
  cl_program program = QUERY(cl_program, clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  OK(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
  OK(strcmp("run", text));
}

int main(void) {
  open_queue(0);
  check_properties();
  check_kernel();
  cl_mem buffer = MADE(clCreateBuffer(context, 0, 1024, NULL, &error));
  cl_mem part = MADE(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, (size_t[]){256, 100}, &error));
  EXPECT(100, QUERY(size_t, clGetMemObjectInfo, part, CL_MEM_SIZE));
  EXPECT(buffer, QUERY(cl_mem, clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT));
  EXPECT(context, QUERY(cl_context, clGetMemObjectInfo, part, CL_MEM_CONTEXT));
}
