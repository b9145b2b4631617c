//! global 256 256
//! local 32 8
//! in float 65536 -1 1
//! out float 65536
//! value int 256
//! tolerance 1e-3
kernel void run(global float *a, global float *c, int n) {
  int j = get_global_id(0), i = get_global_id(1);
  if (i < n && j < n) {
    c[i * n + j] *= 0.5f;
    for (int k = 0; k < n; k++) c[i * n + j] += 1.5f * a[i * n + k] * a[j * n + k];
  }
}
