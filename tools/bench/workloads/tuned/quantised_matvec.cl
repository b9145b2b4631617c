//! global 131072
//! local 32
//! in byte 8388608 0 256
//! in float 524288 0 1
//! in float 4096 -1 1
//! out float 4096
//! value int 4096
//! tolerance 1e-3
kernel void run(global const uchar *weights, global const float *scales, global const float *x, global float *y, int n) {
  local float part[32];
  int row = get_group_id(0), l = get_local_id(0);
  float sum = 0;
  for (int i = 0; i < n / 32; i += 2) {
    int column = i * 32 + 2 * l, block = (row * n + column) / 32, inside = (column % 32) / 2, first = column - column % 32;
    uchar both = weights[block * 16 + inside];
    sum += scales[block] * (((both & 15) - 8) * x[first + inside] + ((both >> 4) - 8) * x[first + inside + 16]);
  }
  part[l] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int d = 16; d > 0; d >>= 1) {
    if (l < d) part[l] += part[l + d];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (l == 0) y[row] = part[0];
}
