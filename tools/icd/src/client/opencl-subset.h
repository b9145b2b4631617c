// The part of OpenCL that the project's own C programs use, so that building them needs no OpenCL headers.
#ifndef CRULLER_OPENCL_SUBSET_H
#define CRULLER_OPENCL_SUBSET_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef int32_t cl_int;
typedef uint32_t cl_uint;
typedef uint64_t cl_ulong;
typedef struct platform *cl_platform_id;
typedef struct device *cl_device_id;
typedef struct context *cl_context;
typedef struct queue *cl_command_queue;
typedef struct memory *cl_mem;
typedef struct sampler *cl_sampler;
typedef struct program *cl_program;
typedef struct kernel *cl_kernel;
typedef struct event *cl_event;

typedef struct {
  cl_uint order, type;
} cl_image_format;

typedef struct {
  cl_uint type;
  size_t width, height, depth, array_size, row_pitch, slice_pitch;
  cl_uint mip_levels, samples;
  cl_mem buffer;
} cl_image_desc;

enum {
  CL_COMPLETE = 0,
  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 1,
  CL_QUEUE_PROFILING_ENABLE = 2,
  CL_DEVICE_TYPE_GPU = 4,
  CL_MAP_READ = 1,
  CL_MAP_WRITE = 2,
  CL_MEM_READ_WRITE = 1,
  CL_MEM_USE_HOST_PTR = 8,
  CL_MEM_COPY_HOST_PTR = 32,
  CL_MEM_SVM_FINE_GRAIN_BUFFER = 1 << 10,
  CL_PLATFORM_NAME = 0x902,
  CL_DEVICE_NAME = 0x102B,
  CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT = 0x1065,
  CL_CONTEXT_PROPERTIES = 0x1082,
  CL_CONTEXT_PLATFORM = 0x1084,
  CL_QUEUE_CONTEXT = 0x1090,
  CL_QUEUE_PROPERTIES = 0x1093,
  CL_RGBA = 0x10B5,
  CL_UNORM_INT8 = 0x10D2,
  CL_MEM_OBJECT_IMAGE2D = 0x10F1,
  CL_MEM_SIZE = 0x1102,
  CL_MEM_REFERENCE_COUNT = 0x1105,
  CL_MEM_CONTEXT = 0x1106,
  CL_MEM_ASSOCIATED_MEMOBJECT = 0x1107,
  CL_ADDRESS_CLAMP_TO_EDGE = 0x1131,
  CL_FILTER_NEAREST = 0x1140,
  CL_PROGRAM_BINARY_SIZES = 0x1165,
  CL_PROGRAM_BINARIES = 0x1166,
  CL_PROGRAM_KERNEL_NAMES = 0x1168,
  CL_PROGRAM_BUILD_STATUS = 0x1181,
  CL_PROGRAM_BUILD_LOG = 0x1183,
  CL_KERNEL_PROGRAM = 0x1194,
  CL_KERNEL_ARG_TYPE_NAME = 0x1198,
  CL_KERNEL_ARG_NAME = 0x119A,
  CL_KERNEL_WORK_GROUP_SIZE = 0x11B0,
  CL_KERNEL_LOCAL_MEM_SIZE = 0x11B2,
  CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6,
  CL_EVENT_COMMAND_QUEUE = 0x11D0,
  CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11D3,
  CL_BUFFER_CREATE_TYPE_REGION = 0x1220,
  CL_PROFILING_COMMAND_QUEUED = 0x1280,
  CL_PROFILING_COMMAND_END = 0x1283,
};

#define CL_INFO cl_uint name, size_t size, void *value, size_t *size_ret
#define CL_EVENTS cl_uint wait_count, const cl_event *wait_list, cl_event *event
#define CL_XYZ const size_t *
#define CL_RECTANGLES CL_XYZ, CL_XYZ, CL_XYZ, size_t, size_t, size_t, size_t

cl_int clGetPlatformIDs(cl_uint, cl_platform_id *, cl_uint *);
cl_int clGetPlatformInfo(cl_platform_id, CL_INFO);
cl_int clGetDeviceIDs(cl_platform_id, cl_ulong, cl_uint, cl_device_id *, cl_uint *);
cl_int clGetDeviceInfo(cl_device_id, CL_INFO);
cl_context clCreateContext(const intptr_t *, cl_uint, const cl_device_id *, void *, void *, cl_int *);
cl_context clCreateContextFromType(const intptr_t *, cl_ulong, void *, void *, cl_int *);
cl_int clGetContextInfo(cl_context, CL_INFO);
cl_int clSetContextDestructorCallback(cl_context, void (*)(cl_context, void *), void *);
cl_int clReleaseContext(cl_context);
cl_command_queue clCreateCommandQueue(cl_context, cl_device_id, cl_ulong, cl_int *);
cl_command_queue clCreateCommandQueueWithProperties(cl_context, cl_device_id, const cl_ulong *, cl_int *);
cl_int clGetCommandQueueInfo(cl_command_queue, CL_INFO);
cl_int clFinish(cl_command_queue);
cl_int clRetainCommandQueue(cl_command_queue);
cl_int clReleaseCommandQueue(cl_command_queue);
cl_mem clCreateBuffer(cl_context, cl_ulong, size_t, void *, cl_int *);
cl_mem clCreateSubBuffer(cl_mem, cl_ulong, cl_uint, const void *, cl_int *);
cl_mem clCreateImage(cl_context, cl_ulong, const cl_image_format *, const cl_image_desc *, void *, cl_int *);
cl_mem clCreatePipe(cl_context, cl_ulong, cl_uint, cl_uint, const intptr_t *, cl_int *);
cl_int clGetMemObjectInfo(cl_mem, CL_INFO);
cl_int clSetMemObjectDestructorCallback(cl_mem, void (*)(cl_mem, void *), void *);
cl_int clRetainMemObject(cl_mem);
cl_int clReleaseMemObject(cl_mem);
void *clSVMAlloc(cl_context, cl_ulong, size_t, cl_uint);
void clSVMFree(cl_context, void *);
cl_int clEnqueueSVMFree(cl_command_queue, cl_uint, void **, void (*)(cl_command_queue, cl_uint, void **, void *), void *,
                        CL_EVENTS);
cl_int clEnqueueSVMMemcpy(cl_command_queue, cl_uint, void *, const void *, size_t, CL_EVENTS);
cl_sampler clCreateSampler(cl_context, cl_uint, cl_uint, cl_uint, cl_int *);
cl_program clCreateProgramWithSource(cl_context, cl_uint, const char **, const size_t *, cl_int *);
cl_program clCreateProgramWithBinary(cl_context, cl_uint, const cl_device_id *, const size_t *, const unsigned char **,
                                     cl_int *, cl_int *);
cl_program clCreateProgramWithBuiltInKernels(cl_context, cl_uint, const cl_device_id *, const char *, cl_int *);
cl_int clBuildProgram(cl_program, cl_uint, const cl_device_id *, const char *, void (*)(cl_program, void *), void *);
cl_int clCompileProgram(cl_program, cl_uint, const cl_device_id *, const char *, cl_uint, const cl_program *,
                        const char **, void (*)(cl_program, void *), void *);
cl_program clLinkProgram(cl_context, cl_uint, const cl_device_id *, const char *, cl_uint, const cl_program *,
                         void (*)(cl_program, void *), void *, cl_int *);
cl_int clGetProgramInfo(cl_program, CL_INFO);
cl_int clGetProgramBuildInfo(cl_program, cl_device_id, CL_INFO);
cl_int clReleaseProgram(cl_program);
cl_kernel clCreateKernel(cl_program, const char *, cl_int *);
cl_int clSetKernelArg(cl_kernel, cl_uint, size_t, const void *);
cl_int clSetKernelArgSVMPointer(cl_kernel, cl_uint, const void *);
cl_int clSetKernelExecInfo(cl_kernel, cl_uint, size_t, const void *);
cl_kernel clCloneKernel(cl_kernel, cl_int *);
cl_int clGetKernelInfo(cl_kernel, CL_INFO);
cl_int clGetKernelWorkGroupInfo(cl_kernel, cl_device_id, CL_INFO);
cl_int clGetKernelArgInfo(cl_kernel, cl_uint, CL_INFO);
cl_int clReleaseKernel(cl_kernel);
cl_event clCreateUserEvent(cl_context, cl_int *);
cl_int clSetUserEventStatus(cl_event, cl_int);
cl_int clSetEventCallback(cl_event, cl_int, void (*)(cl_event, cl_int, void *), void *);
cl_int clWaitForEvents(cl_uint, const cl_event *);
cl_int clGetEventInfo(cl_event, CL_INFO);
cl_int clGetEventProfilingInfo(cl_event, CL_INFO);
cl_int clRetainEvent(cl_event);
cl_int clReleaseEvent(cl_event);
cl_int clEnqueueMarkerWithWaitList(cl_command_queue, CL_EVENTS);
cl_int clEnqueueBarrierWithWaitList(cl_command_queue, CL_EVENTS);
cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, const size_t *,
                              CL_EVENTS);
cl_int clEnqueueReadBuffer(cl_command_queue, cl_mem, cl_uint, size_t, size_t, void *, CL_EVENTS);
cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem, cl_uint, size_t, size_t, const void *, CL_EVENTS);
cl_int clEnqueueCopyBuffer(cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t, CL_EVENTS);
cl_int clEnqueueFillBuffer(cl_command_queue, cl_mem, const void *, size_t, size_t, size_t, CL_EVENTS);
void *clEnqueueMapBuffer(cl_command_queue, cl_mem, cl_uint, cl_ulong, size_t, size_t, CL_EVENTS, cl_int *);
cl_int clEnqueueUnmapMemObject(cl_command_queue, cl_mem, void *, CL_EVENTS);
cl_int clEnqueueReadBufferRect(cl_command_queue, cl_mem, cl_uint, CL_RECTANGLES, void *, CL_EVENTS);
cl_int clEnqueueWriteBufferRect(cl_command_queue, cl_mem, cl_uint, CL_RECTANGLES, const void *, CL_EVENTS);
cl_int clEnqueueCopyBufferRect(cl_command_queue, cl_mem, cl_mem, CL_RECTANGLES, CL_EVENTS);
cl_int clEnqueueReadImage(cl_command_queue, cl_mem, cl_uint, CL_XYZ, CL_XYZ, size_t, size_t, void *, CL_EVENTS);
cl_int clEnqueueWriteImage(cl_command_queue, cl_mem, cl_uint, CL_XYZ, CL_XYZ, size_t, size_t, const void *, CL_EVENTS);
cl_int clEnqueueFillImage(cl_command_queue, cl_mem, const void *, CL_XYZ, CL_XYZ, CL_EVENTS);
cl_int clEnqueueCopyImage(cl_command_queue, cl_mem, cl_mem, CL_XYZ, CL_XYZ, CL_XYZ, CL_EVENTS);
cl_int clEnqueueCopyImageToBuffer(cl_command_queue, cl_mem, cl_mem, CL_XYZ, CL_XYZ, size_t, CL_EVENTS);
cl_int clEnqueueCopyBufferToImage(cl_command_queue, cl_mem, cl_mem, size_t, CL_XYZ, CL_XYZ, CL_EVENTS);
void *clEnqueueMapImage(cl_command_queue, cl_mem, cl_uint, cl_ulong, CL_XYZ, CL_XYZ, size_t *, size_t *, CL_EVENTS,
                        cl_int *);
cl_int clEnqueueNativeKernel(cl_command_queue, void (*)(void *), void *, size_t, cl_uint, const cl_mem *,
                             const void **, CL_EVENTS);

// Ends the program unless `actual` has the expected value.
#define EXPECT(expected, actual) expect_at(__FILE__, __LINE__, #actual, (long long)(expected), (long long)(actual))
#define OK(call) EXPECT(0, call)
// The object that a call makes; the call names its error code `&error`.
#define MADE(call) ({ cl_int error = 1; __auto_type made = (call); expect_at(__FILE__, __LINE__, #call, 0, error); made; })

static inline void expect_at(const char *file, int line, const char *what, long long expected, long long actual) {
  if (actual == expected) return;
  fprintf(stderr, "%s:%d: %s gave %lld, not %lld\n", file, line, what, actual, expected);
  exit(1);
}

#endif
