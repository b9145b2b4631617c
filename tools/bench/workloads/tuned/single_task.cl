//! global 1
//! in float 1048576 0 1
//! out float 1048576
//! value int 1048576
//! tolerance 1e-5
kernel void run(global const float *restrict in, global float *restrict out, int n) {
  for (int i = 0; i < n; i++) out[i] = in[i] * in[i] + 1;
}
