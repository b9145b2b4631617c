//! global 131072
//! in float 2097152 -1 1
//! in float 2097152 -1 1
//! out float 2097152
//! tolerance 1e-4
kernel void run(global const float *a, global const float *b, global float *c) {
  int at = get_global_id(0) * 16;
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) {
      float sum = 0;
      for (int k = 0; k < 4; k++) sum += a[at + i * 4 + k] * b[at + k * 4 + j];
      c[at + i * 4 + j] = sum;
    }
}
