// Hosts whose locale, environment, limits and folders must stay their own.
#include "host.h"

#include <locale.h>
#include <xmmintrin.h>

static int use_stack(int kibibytes) {
  volatile char frame[1024] = {1};
  return kibibytes ? use_stack(kibibytes - 1) + frame[0] : 0;
}

static void keep_settings(void) {
  struct rlimit files, stack;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = 200;
  setrlimit(RLIMIT_NOFILE, &files);
  setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC", 1);
  setenv("LC_ALL", "C.UTF-8", 1);

  use_opencl();

  OK(strcmp("C", setlocale(LC_ALL, NULL)));
  OK(strcmp("C.UTF-8", getenv("LC_ALL")));
  OK(strcmp("-XX:+UseG1GC", getenv("JAVA_TOOL_OPTIONS")));
  EXPECT(NULL, getenv("_JAVA_SR_SIGNUM"));
  getrlimit(RLIMIT_NOFILE, &files);
  EXPECT(200, files.rlim_cur);
  getrlimit(RLIMIT_STACK, &stack);
  int depth = (stack.rlim_cur < 8 << 20 ? stack.rlim_cur : 8 << 20) / 2048;
  EXPECT(depth, use_stack(depth));
  EXPECT(0, is_mapped("hsperfdata"));
  EXPECT(0, is_mapped("libLLVM") || is_mapped("libclang"));
}

// As -ffast-math and gfortran's -ffpe-trap leave it.
static void keep_floating_point_mode(void) {
  unsigned traps = _MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW;
  unsigned mode = (_mm_getcsr() & ~traps & ~_MM_EXCEPT_MASK) | _MM_FLUSH_ZERO_ON | _MM_ROUND_UP;
  cl_uint bits[] = {0x00800000 /* FLT_MIN */, 0, 0x3F800000 /* 1 */};
  _mm_setcsr(mode);

  open_queue(0);
  count_to(5000);
  cl_kernel kernel = build("kernel void run(global float *p) { p[2] += p[0]; p[0] /= 2; p[1] = 1 / p[1]; }", NULL);
  cl_mem buffer = pass_buffer(kernel, 0, bits, sizeof bits);
  launch(kernel, 1, 1);
  read_buffer(buffer, bits, sizeof bits);

  EXPECT(0x00400000, bits[0]);
  EXPECT(0x7F800000, bits[1]);
  EXPECT(0x3F800000, bits[2]);
  EXPECT(mode, _mm_getcsr() & ~_MM_EXCEPT_MASK);
}

static void print_in_own_locale(void) {
  EXPECT(1, setlocale(LC_ALL, "") != NULL);
  open_queue(0);
  launch(build("kernel void run() { printf(\"kernel %.2f %e\\n\", HALF * 3, 1234.5); }", "-DHALF=0.5f"), 1, 1);
  OK(clFinish(queue));
  printf("host %.2f\n", 1.5);
}

static void limit_address_space(rlim_t mebibytes) {
  OK(setrlimit(RLIMIT_AS, &(struct rlimit){mebibytes << 20, mebibytes << 20}));
}

static void work_in_little_address_space(void) {
  limit_address_space(1024);
  open_queue(0);
  count_to(1000);
}

static void outlive_a_failed_start(void) {
  OK(clGetPlatformIDs(1, &platform, NULL));
  EXPECT(CL_OUT_OF_RESOURCES, clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL));
}

static void outlive_too_little_address_space(void) {
  limit_address_space(200);
  outlive_a_failed_start();
}

int main(int argc, char **argv) {
  const struct behaviour all[] = {
      {"use-opencl", use_opencl},
      {"keep-settings", keep_settings},
      {"keep-floating-point-mode", keep_floating_point_mode},
      {"print-in-own-locale", print_in_own_locale},
      {"work-in-little-address-space", work_in_little_address_space},
      {"outlive-a-failed-start", outlive_a_failed_start},
      {"outlive-too-little-address-space", outlive_too_little_address_space},
  };
  return behave(argc, argv, all, COUNT(all));
}
