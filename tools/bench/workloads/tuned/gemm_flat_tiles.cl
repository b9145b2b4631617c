//! global 65536
//! local 64
//! in float 262144 -1 1
//! in float 262144 -1 1
//! out float 262144
//! value int 512
//! tolerance 1e-4
kernel void run(global const float *a, global const float *b, global float *c, int n) {
  local float ta[16][17], tb[16][17];
  int l = get_local_id(0), tx = l % 8, ty = l / 8, bx = get_group_id(0) % (n / 16) * 16, by = get_group_id(0) / (n / 16) * 16;
  float s[2][2] = {0};
  for (int k0 = 0; k0 < n; k0 += 16) {
    for (int i = l; i < 256; i += 64) ta[i / 16][i % 16] = a[(by + i / 16) * n + k0 + i % 16], tb[i / 16][i % 16] = b[(k0 + i / 16) * n + bx + i % 16];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++)
      for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++) s[y][x] += ta[ty + 8 * y][k] * tb[k][tx + 8 * x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int y = 0; y < 2; y++)
    for (int x = 0; x < 2; x++) c[(by + ty + 8 * y) * n + bx + tx + 8 * x] = s[y][x];
}
