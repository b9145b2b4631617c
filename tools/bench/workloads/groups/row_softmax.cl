//! global 262144
//! local 128
//! in float 4194304 -4 4
//! out float 4194304
//! tolerance 1e-4
// Each sub-group normalises a row of 256.
__attribute__((intel_reqd_sub_group_size(16)))
kernel void run(global const float *in, global float *out) {
  int row = (get_group_id(0) * get_num_sub_groups() + get_sub_group_id()) * 256, lane = get_sub_group_local_id();
  float most = -INFINITY, sum = 0;
  for (int i = lane; i < 256; i += 16) most = fmax(most, in[row + i]);
  most = sub_group_reduce_max(most);
  for (int i = lane; i < 256; i += 16) sum += exp(in[row + i] - most);
  sum = sub_group_reduce_add(sum);
  for (int i = lane; i < 256; i += 16) out[row + i] = exp(in[row + i] - most) / sum;
}
