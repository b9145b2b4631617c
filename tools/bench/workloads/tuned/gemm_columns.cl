//! global 256 256
//! in float 65536 -1 1
//! in float 65536 -1 1
//! out float 65536
//! value int 256
//! tolerance 1e-3
kernel void run(global const float *a, global const float *b, global float *c, int n) {
  int row = get_global_id(0), column = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}
