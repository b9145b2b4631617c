// Does what a typical short program does, so that the JVM can record which classes to keep in its AOT cache.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <jni.h>

#include "opencl-subset.h"

enum { ITEMS = 256, LAUNCHES = 50 };

static const char *source =
    "constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
    "constant float weights[] = {1, 2, 3, 4};\n"
    "kernel void train(global float *data, int rounds, read_only image2d_t image, global int *total) {\n"
    "  local float shared[64];\n"
    "  float history[8];\n"
    "  size_t i = get_global_id(0), l = get_local_id(0);\n"
    "  float4 pixel = read_imagef(image, nearest, (int2)(i % 4, 0));\n"
    "  for (int r = 0; r < 8; r++) history[r] = data[(i * 3 + r) % get_global_size(0)];\n"
    "  shared[l] = dot(pixel, pixel) + weights[i & 3];\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  float sum = 0;\n"
    "  for (int r = 0; r < rounds + (int)l % 3; r++)\n"
    "    sum += shared[63 - l] > 2 ? sqrt(fabs(history[r & 7])) : exp(-shared[r]);\n"
    "  if (sum > 1) atomic_inc(total);\n"
    "  data[i] = min(sum, 9.0f);\n"
    "}\n"
    "typedef struct { float4 place; int kind; } Body;\n"
    "kernel void plain(global float *data, int width) {\n"
    "  int i = get_global_id(0), column = i % width;\n"
    "  Body body = ((global Body *)data)[i / 16];\n"
    "  float4 sum = vload4(i / 8, data);\n"
    "  for (int k = 0; k < width; k++) sum += body.place * data[k] + data[column + k];\n"
    "  switch (body.kind) { case 1: sum.x = log(sum.y); break; case 4: sum = normalize(sum); break; case 9: return; }\n"
    "  uchar4 bytes = convert_uchar4_sat(sum);\n"
    "  data[i] = sin((double)sum.x) + clamp(bytes.y + as_long(sum.zw) / 10, 0L, 9L) + isnan(sum.w);\n"
    "}\n";

static void build_and_launch(cl_device_id device) {
  static float host[ITEMS];
  size_t items = ITEMS, group = 64, size;
  cl_context context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
  cl_command_queue queue = MADE(clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &error));
  cl_program program = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
  OK(clBuildProgram(program, 1, &device, "-D TRAINING", NULL, NULL));
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
  cl_kernel kernel = MADE(clCreateKernel(program, "train", &error));
  OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof size, &size, NULL));

  cl_mem data = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host, host, &error));
  cl_mem total = MADE(clCreateBuffer(context, 0, sizeof host, NULL, &error));
  cl_mem image = MADE(clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, CL_UNORM_INT8},
                                    &(cl_image_desc){.type = CL_MEM_OBJECT_IMAGE2D, 4, 4}, host, &error));
  OK(clEnqueueWriteBuffer(queue, data, 1, 0, sizeof host, host, 0, NULL, NULL));
  OK(clEnqueueCopyBuffer(queue, data, total, 0, 0, sizeof host, 0, NULL, NULL));
  OK(clEnqueueFillBuffer(queue, total, host, 4, 0, sizeof host, 0, NULL, NULL));
  OK(clSetKernelArg(kernel, 0, sizeof data, &data));
  OK(clSetKernelArg(kernel, 2, sizeof image, &image));
  OK(clSetKernelArg(kernel, 3, sizeof total, &total));

  for (int i = 0; i < LAUNCHES; i++) {
    cl_event event;
    cl_ulong end;
    OK(clSetKernelArg(kernel, 1, sizeof(int), &(int){2}));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
    OK(clFinish(queue));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &group, i % 2 ? &group : NULL, 0, NULL, &event));
    OK(clWaitForEvents(1, &event));
    OK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    OK(clReleaseEvent(event));
    OK(clEnqueueReadBuffer(queue, data, 1, 0, sizeof host, host, 0, NULL, NULL));
  }
  cl_kernel plain = MADE(clCreateKernel(program, "plain", &error));
  OK(clSetKernelArg(plain, 0, sizeof data, &data));
  OK(clSetKernelArg(plain, 1, sizeof(int), &(int){5}));
  OK(clEnqueueNDRangeKernel(queue, plain, 1, NULL, &items, NULL, 0, NULL, NULL));
  void *mapped = MADE(clEnqueueMapBuffer(queue, data, 1, CL_MAP_READ, 0, sizeof host, 0, NULL, NULL, &error));
  OK(clEnqueueUnmapMemObject(queue, data, mapped, 0, NULL, NULL));
  OK(clFinish(queue));

  OK(clReleaseMemObject(image));
  OK(clReleaseMemObject(total));
  OK(clReleaseMemObject(data));
  OK(clReleaseKernel(plain));
  OK(clReleaseKernel(kernel));
  OK(clReleaseProgram(program));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
}

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  char name[256];
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL));
  OK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  // The second time, the kernel comes from the kernel cache.
  build_and_launch(device);
  build_and_launch(device);

  // The JVM writes the cache as it shuts down, which the library never asks it to do.
  jint (*get_created)(JavaVM **, jsize, jsize *) = dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs");
  JavaVM *jvm;
  OK(get_created(&jvm, 1, &(jsize){0}));
  OK((*jvm)->DestroyJavaVM(jvm));
  _Exit(0);
}
