//! global 262144
//! local 128
//! in int 524288 0 100
//! out int 524288
kernel void run(global const int *in, global int *out) {
  local int t[256];
  int l = get_local_id(0), g = get_global_id(0), offset = 1;
  t[2 * l] = in[2 * g], t[2 * l + 1] = in[2 * g + 1];
  for (int d = 128; d > 0; d >>= 1, offset *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < d) t[offset * (2 * l + 2) - 1] += t[offset * (2 * l + 1) - 1];
  }
  if (l == 0) t[255] = 0;
  for (int d = 1; d < 256; d *= 2) {
    offset >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < d) {
      int a = offset * (2 * l + 1) - 1, b = offset * (2 * l + 2) - 1, x = t[a];
      t[a] = t[b];
      t[b] += x;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[2 * g] = t[2 * l], out[2 * g + 1] = t[2 * l + 1];
}
