//! global 64 128
//! local 8 8
//! in float 262144 -1 1
//! in float 262144 -1 1
//! out float 262144
//! value int 512
//! tolerance 1e-3
kernel void run(global const float *a, global const float8 *b, global float8 *c, int n) {
  int column = get_global_id(0), row = get_global_id(1) * 4;
  float8 sum[4] = {0};
  for (int k = 0; k < n; k++) {
    float8 right = b[k * (n / 8) + column];
    for (int r = 0; r < 4; r++) sum[r] = mad((float8)a[(row + r) * n + k], right, sum[r]);
  }
  for (int r = 0; r < 4; r++) c[(row + r) * (n / 8) + column] = sum[r];
}
