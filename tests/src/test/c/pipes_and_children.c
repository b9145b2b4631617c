// A child kernel writes to a pipe that its parent captured, through a device queue that replaces the default one.
#include "client.h"

enum { QUEUE_SIZE = 0x1094, QUEUE_DEVICE_DEFAULT = 0x1095, PIPE_MAX_PACKETS = 0x1121 };
enum { OUT_OF_ORDER = 1, ON_DEVICE = 4, BY_DEFAULT = 8 };

cl_int clGetPipeInfo(cl_mem, cl_uint, size_t, void *, size_t *);
cl_int clSetDefaultDeviceCommandQueue(cl_context, cl_device_id, cl_command_queue);

static cl_command_queue make_queue(cl_ulong bits, cl_int *code) {
  return clCreateCommandQueueWithProperties(
      context, device, (cl_ulong[]){CL_QUEUE_PROPERTIES, bits, QUEUE_SIZE, 1 << 16, 0}, code);
}

int main(void) {
  open_queue(0);
  cl_int code;
  EXPECT(NULL, make_queue(ON_DEVICE, &code));
  EXPECT(-30, code);  // CL_INVALID_VALUE
  cl_command_queue first = MADE(make_queue(OUT_OF_ORDER | ON_DEVICE | BY_DEFAULT, &error)), current;
  EXPECT(first, MADE(make_queue(OUT_OF_ORDER | ON_DEVICE | BY_DEFAULT, &error)));
  EXPECT(-36, clFinish(first));  // CL_INVALID_COMMAND_QUEUE
  cl_command_queue second = MADE(make_queue(OUT_OF_ORDER | ON_DEVICE, &error));
  OK(clSetDefaultDeviceCommandQueue(context, device, second));
  OK(clGetCommandQueueInfo(queue, QUEUE_DEVICE_DEFAULT, sizeof current, &current, NULL));
  EXPECT(second, current);

  cl_mem pipe = MADE(clCreatePipe(context, 0, sizeof(int), 5, NULL, &error));
  cl_uint packets;
  OK(clGetPipeInfo(pipe, PIPE_MAX_PACKETS, sizeof packets, &packets, NULL));
  EXPECT(5, packets);

  cl_kernel writer = build("int base = 10;\n"
                           "kernel void run(write_only pipe int out, queue_t queue) {\n"
                           "  if (queue == get_default_queue() && queue != CLK_NULL_QUEUE)\n"
                           "    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(3), ^{\n"
                           "      int value = base + get_global_id(0);\n"
                           "      write_pipe(out, &value);\n"
                           "    });\n"
                           "}\n",
                           "-cl-std=CL2.0 -cl-opt-disable");
  OK(clSetKernelArg(writer, 0, sizeof pipe, &pipe));
  EXPECT(-70, clSetKernelArg(writer, 1, sizeof queue, &queue));  // CL_INVALID_DEVICE_QUEUE
  OK(clSetKernelArg(writer, 1, sizeof second, &second));
  launch(writer, 1, 0);

  cl_kernel reader = build("kernel void run(read_only pipe int in, global int *sum) {\n"
                           "  for (int value; read_pipe(in, &value) == 0;) *sum += value;\n"
                           "}\n",
                           "-cl-std=CL3.0");
  int sum = 0;
  OK(clSetKernelArg(reader, 0, sizeof pipe, &pipe));
  cl_mem result = pass_buffer(reader, 1, &sum, sizeof sum);
  launch(reader, 1, 0);
  read_buffer(result, &sum, sizeof sum);
  EXPECT(33, sum);
}
