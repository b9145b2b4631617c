// Prints the log of a program that does not compile.
#include "client.h"

int main(void) {
  open_queue(0);
  const char *pieces[] = {"kernel void run(global int *out) {\nIGNORED", "  *out = missing;\n}\n"};
  cl_program program = MADE(clCreateProgramWithSource(context, 2, pieces, (size_t[]){35, 0}, &error));
  EXPECT(-11, clBuildProgram(program, 1, &device, "", NULL, NULL));  // CL_BUILD_PROGRAM_FAILURE
  cl_int status, code;
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL));
  EXPECT(-2, status);  // CL_BUILD_ERROR
  EXPECT(NULL, clCreateKernel(program, "run", &code));
  EXPECT(-45, code);  // CL_INVALID_PROGRAM_EXECUTABLE
  fputs(build_log(program), stdout);
}
