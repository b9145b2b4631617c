//! global 1024 1024
//! in float 1048576 0 1
//! out float 1048576
//! value int 1024
kernel void run(global const float *in, global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  out[x * n + y] = in[y * n + x];
}
