//! global 1048576
//! local 64
//! in int 1048576 0 1000000
//! out int 1048576
// A bitonic network within each sub-group.
__attribute__((intel_reqd_sub_group_size(16)))
kernel void run(global const int *in, global int *out) {
  int x = in[get_global_id(0)];
  uint lane = get_sub_group_local_id();
  for (uint run = 2; run <= 16; run *= 2) {
    for (uint step = run / 2; step > 0; step /= 2) {
      int other = intel_sub_group_shuffle_xor(x, step);
      x = ((lane & step) == 0) == ((lane & run) == 0) ? min(x, other) : max(x, other);
    }
  }
  out[get_global_id(0)] = x;
}
