// Units with a header link into a kernel, and a failed link still gives a program with a log.
#include "client.h"

static cl_program compile(const char *source) {
  const char *text = "int scale(int);", *name = "lib/scale.h";
  cl_program header = MADE(clCreateProgramWithSource(context, 1, &text, NULL, &error));
  cl_program unit = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
  OK(clCompileProgram(unit, 0, NULL, NULL, 1, &header, &name, NULL, NULL));
  return unit;
}

int main(void) {
  open_queue(0);
  cl_program units[] = {compile("#include \"lib/scale.h\"\nkernel void run(global int *p) { *p = scale(*p); }"),
                        compile("int scale(int x) { return 7 * x; }")};
  cl_int code;
  cl_program broken = clLinkProgram(context, 0, NULL, NULL, 1, units, NULL, NULL, &code);
  EXPECT(-17, code);  // CL_LINK_PROGRAM_FAILURE
  EXPECT(1, strstr(build_log(broken), "'scale'") != NULL);
  OK(clReleaseProgram(broken));
  OK(clReleaseProgram(broken));  // as PyOpenCL does
  EXPECT(-44, clReleaseProgram(broken));  // CL_INVALID_PROGRAM

  cl_program program = MADE(clLinkProgram(context, 0, NULL, NULL, 2, units, NULL, NULL, &error));
  cl_kernel kernel = MADE(clCreateKernel(program, "run", &error));
  int value = 6;
  cl_mem buffer = pass_buffer(kernel, 0, &value, sizeof value);
  launch(kernel, 1, 0);
  read_buffer(buffer, &value, sizeof value);
  EXPECT(42, value);
}
