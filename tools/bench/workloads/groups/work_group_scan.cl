//! global 65536
//! local 256
//! options -cl-std=CL3.0
//! in int 2097152 0 100
//! out int 2097152
// Each work-group makes the running sum of 32 tiles.
kernel void run(global const int *in, global int *out) {
  int before = 0;
  for (int tile = 0; tile < 32; tile++) {
    int i = (get_group_id(0) * 32 + tile) * 256 + get_local_id(0);
    int sum = before + work_group_scan_inclusive_add(in[i]);
    out[i] = sum;
    before = work_group_broadcast(sum, 255);
  }
}
