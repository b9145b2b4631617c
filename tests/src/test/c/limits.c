// Goes past the limit that its argument names, and then goes on working.
#include "host.h"

enum { CL_MEM_OBJECT_ALLOCATION_FAILURE = -4, CL_OUT_OF_HOST_MEMORY = -6, CL_INVALID_BUFFER_SIZE = -61 };
enum { CL_COMPILER_NOT_AVAILABLE = -3, CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010 };

static void build_with_error(cl_int expected, const char *source) {
  cl_program program = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
  EXPECT(expected, clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
}

static void fail_to_build(const char *source) { build_with_error(CL_BUILD_PROGRAM_FAILURE, source); }

static void allocation(void) {
  cl_ulong most;
  cl_int code;
  OK(clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof most, &most, NULL));
  EXPECT(NULL, clCreateBuffer(context, 0, most + 1, NULL, &code));
  EXPECT(CL_INVALID_BUFFER_SIZE, code);
  // The device would allow this one, and the cap on the process does not.
  if (most < 2ul << 30) return;
  EXPECT(NULL, clCreateBuffer(context, 0, 2ul << 30, NULL, &code));
  EXPECT(CL_MEM_OBJECT_ALLOCATION_FAILURE, code);
}

static void private_memory(void) {
  fail_to_build("kernel void run(global int *p) { char a[1L << 34] = {1}; a[p[0]] = 2; p[0] = a[p[1]]; }");
}

static void local_variable(void) {
  fail_to_build("kernel void run(global int *p) { local char a[1 << 20]; a[p[0]] = 2; p[0] = a[p[1]]; }");
}

static void local_argument(void) {
  cl_kernel kernel = build("kernel void run(local int *p) { *p = 1; }", NULL);
  OK(clSetKernelArg(kernel, 0, 1ul << 40, NULL));
  EXPECT(CL_OUT_OF_RESOURCES, clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
}

static void constants(void) {
  fail_to_build("constant char a[1L << 36] = {1}; kernel void run(global int *p) { *p = a[*p]; }");
}

static void groups(void) {
  cl_kernel kernel = build("kernel void run() {}", NULL);
  EXPECT(CL_OUT_OF_RESOURCES,
         clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1ul << 32}, &(size_t){1}, 0, NULL, NULL));
}

static cl_int create_source_of(size_t mebibytes) {
  static char blanks[(1 << 20) + 1];
  const char *strings[mebibytes];
  size_t lengths[mebibytes];
  cl_int code;
  memset(blanks, ' ', sizeof blanks - 1);
  for (size_t i = 0; i < mebibytes; i++) strings[i] = blanks, lengths[i] = sizeof blanks - 1;
  clCreateProgramWithSource(context, mebibytes, strings, lengths, &code);
  return code;
}

static void source_size(void) { EXPECT(CL_OUT_OF_RESOURCES, create_source_of(5000)); }
static void heap(void) { EXPECT(CL_OUT_OF_HOST_MEMORY, create_source_of(60)); }

static void recursion(void) {
  fail_to_build("int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); } kernel void run(global int *p) { *p = f(*p); }");
}

static void endless_macros(void) {
  build_with_error(CL_COMPILER_NOT_AVAILABLE, "#define A(x) x x x x x x x x x x x x x x x x\n A(A(A(A(A(A(A(A(A(A(1))))))))))");
}

int main(int argc, char **argv) {
  const struct behaviour all[] = {
      {"allocation", allocation},
      {"private-memory", private_memory},
      {"local-variable", local_variable},
      {"local-argument", local_argument},
      {"constants", constants},
      {"groups", groups},
      {"source-size", source_size},
      {"heap", heap},
      {"recursion", recursion},
      {"endless-macros", endless_macros},
  };
  // The compiler's processes inherit both.
  OK(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}));
  OK(setrlimit(RLIMIT_CPU, &(struct rlimit){30, 30}));
  open_queue(0);
  OK(behave(argc, argv, all, COUNT(all)));
  count_to(1);
}
