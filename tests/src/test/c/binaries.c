// A program's binary runs in another context, and a damaged one is refused.
#include "client.h"

static void note_build(cl_program program, void *built) { *(cl_program *)built = program; }

int main(void) {
  open_queue(0);
  cl_kernel kernel = build("kernel void run(global int *out) { out[get_global_id(0)] = 3 * get_global_id(0); }", NULL);
  cl_program program;
  size_t size;
  OK(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  unsigned char *binary = malloc(size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));

  open_queue(0);
  const unsigned char *binaries[] = {binary};
  cl_int status = 1, code;
  cl_program built = NULL;
  program = MADE(clCreateProgramWithBinary(context, 1, &device, &size, binaries, &status, &error));
  OK(status);
  OK(clBuildProgram(program, 1, &device, NULL, note_build, &built));
  EXPECT(program, built);
  kernel = MADE(clCreateKernel(program, "run", &error));
  int out[50] = {0};
  cl_mem buffer = pass_buffer(kernel, 0, out, sizeof out);
  launch(kernel, 50, 0);
  read_buffer(buffer, out, sizeof out);
  for (int i = 0; i < 50; i++) EXPECT(3 * i, out[i]);

  binary[size / 2] ^= 1;
  EXPECT(NULL, clCreateProgramWithBinary(context, 1, &device, &size, binaries, &status, &code));
  EXPECT(-42, code);  // CL_INVALID_BINARY
  EXPECT(-42, status);
}
