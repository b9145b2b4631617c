//! global 2048 1024
//! in float 524288 0 1
//! out float 2097152
//! value int 1024
//! tolerance 1e-6
kernel void run(global const float *in, global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  out[y * 2 * n + x] = (in[y / 2 * n + x / 2] + in[y / 2 * n + min((x + 1) / 2, n - 1)]) / 2;
}
