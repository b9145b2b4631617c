//! global 1048576
//! in int 1048576 0 65536
//! out int 4098
kernel void run(global const int *key, global int *counts) {
  int k = key[get_global_id(0)];
  if (k % 3 == 0) atomic_inc(&counts[4096]);
  if (k < 8192) atomic_add(&counts[k >> 1], k & 7);
  atomic_max(&counts[4097], k);
}
