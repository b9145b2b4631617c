// The built-in kernels reduce timestamp packets, which they reach through an address that is stored in data.
#include "client.h"

enum { CL_DEVICE_BUILT_IN_KERNELS = 0x103F, INVALID_VALUE = -30, INVALID_OPERATION = -59 };

static const char NAMES[] = "QueryKernelTimestamps;QueryKernelTimestampsWithOffsets";

static struct {
  cl_ulong address, packets_in_use, dwords_per_field;
  cl_uint packets[4][4];
} event = {0, 4, 1, {{110, 1010, 150, 1050}, {120, 1020, 160, 1060}, {100, 1000, 170, 1070}, {130, 1030, 190, 1090}}};

static void expect_result(cl_kernel kernel, cl_mem results, int first_word, cl_ulong context_start, cl_ulong context_end) {
  cl_ulong words[8];
  launch(kernel, 1, 0);
  read_buffer(results, words, sizeof words);
  EXPECT(1000, words[first_word]);
  EXPECT(1090, words[first_word + 1]);
  EXPECT(context_start, words[first_word + 2]);
  EXPECT(context_end, words[first_word + 3]);
}

int main(void) {
  open_queue(0);
  char names[256];
  OK(clGetDeviceInfo(device, CL_DEVICE_BUILT_IN_KERNELS, sizeof names, names, NULL));
  EXPECT(0, strcmp(NAMES, names));

  cl_int refusal;
  clCreateProgramWithBuiltInKernels(context, 1, &device, "QueryKernelTimestamp", &refusal);
  EXPECT(INVALID_VALUE, refusal);
  cl_program one = MADE(clCreateProgramWithBuiltInKernels(context, 1, &device, "QueryKernelTimestamps", &error));
  OK(clGetProgramInfo(one, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL));
  EXPECT(0, strcmp("QueryKernelTimestamps", names));
  EXPECT(INVALID_OPERATION, clBuildProgram(one, 0, NULL, "", NULL, NULL));

  cl_kernel locate = build("kernel void run(global ulong *event) { event[0] = (ulong)(event + 3); }", "");
  cl_mem events = pass_buffer(locate, 0, &event, sizeof event);
  launch(locate, 1, 0);

  cl_ulong zeros[8] = {0}, offset = 27;
  cl_kernel plain = MADE(clCreateKernel(one, "QueryKernelTimestamps", &error));
  OK(clSetKernelArg(plain, 0, sizeof events, &events));
  OK(clSetKernelArg(plain, 2, sizeof(cl_uint), &(cl_uint){0}));
  expect_result(plain, pass_buffer(plain, 1, zeros, sizeof zeros), 0, 100, 190);

  cl_program both = MADE(clCreateProgramWithBuiltInKernels(context, 1, &device, NAMES, &error));
  cl_kernel placed = MADE(clCreateKernel(both, "QueryKernelTimestampsWithOffsets", &error));
  OK(clSetKernelArg(placed, 0, sizeof events, &events));
  pass_buffer(placed, 2, &offset, sizeof offset);
  OK(clSetKernelArg(placed, 3, sizeof(cl_uint), &(cl_uint){1}));
  expect_result(placed, pass_buffer(placed, 1, zeros, sizeof zeros), 3, 1000, 1090);
  return 0;
}
