//! global 96 96 96
//! local 4 4 4
//! in float 884736 0 1
//! out float 13824
//! tolerance 1e-4
kernel void run(global const float *in, global float *out) {
  local float part[64];
  int l = (get_local_id(2) * 4 + get_local_id(1)) * 4 + get_local_id(0);
  float v = in[(get_global_id(2) * 96 + get_global_id(1)) * 96 + get_global_id(0)];
  part[l] = sqrt(v) * v;
  for (int s = 32; s > 0; s >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < s) part[l] += part[l + s];
  }
  if (l == 0) out[(get_group_id(2) * 24 + get_group_id(1)) * 24 + get_group_id(0)] = part[0];
}
