//! global 512 512
//! in double 1048576 0 1
//! out double 262144
//! value int 1024
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void run(global const double *in, global double *out, int n) {
  int x = get_global_id(0), y = get_global_id(1), at = 2 * y * n + 2 * x;
  out[y * (n / 2) + x] = fmax(fmax(in[at], in[at + 1]), fmax(in[at + n], in[at + n + 1]));
}
