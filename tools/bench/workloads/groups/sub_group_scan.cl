//! global 2097152
//! local 256
//! in int 2097152 -100 100
//! out int 2097152
__attribute__((intel_reqd_sub_group_size(16)))
kernel void run(global const int *in, global int *out) {
  int x = in[get_global_id(0)];
  out[get_global_id(0)] = sub_group_scan_exclusive_add(x) + sub_group_scan_inclusive_max(x) + !sub_group_any(x > 98);
}
