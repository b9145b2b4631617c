//! global 512 64
//! local 8 4
//! in float 262144 -1 1
//! in float 262144 -1 1
//! out float 262144
//! tolerance 1e-4
// Each sub-group makes 8 x 8 of a product of 512 x 512 matrices, from block reads and broadcasts.
__attribute__((intel_reqd_sub_group_size(8)))
kernel void run(global const uint *a, global const uint *b, global uint *c) {
  int column = get_group_id(0) * 8, row = (get_group_id(1) * 4 + get_sub_group_id()) * 8;
  float sums[8] = {0};
  for (int k = 0; k < 512; k += 8) {
    float left[8];
#pragma unroll
    for (int r = 0; r < 8; r++) left[r] = as_float(intel_sub_group_block_read(a + (row + r) * 512 + k));
#pragma unroll
    for (int j = 0; j < 8; j++) {
      float right = as_float(intel_sub_group_block_read(b + (k + j) * 512 + column));
#pragma unroll
      for (int r = 0; r < 8; r++) sums[r] += intel_sub_group_shuffle(left[r], j) * right;
    }
  }
#pragma unroll
  for (int r = 0; r < 8; r++) intel_sub_group_block_write(c + (row + r) * 512 + column, as_uint(sums[r]));
}
