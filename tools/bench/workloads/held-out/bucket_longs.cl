//! global 262144
//! in int 524288 0 2000000000
//! out int 262144
//! value int 1000
kernel void run(global const ulong *keys, global int *out, int buckets) {
  ulong key = keys[get_global_id(0)];
  long at = -1, next = 0;
  while (next < buckets) {
    at = next;
    key = key * 6364136223846793005ul + 1442695040888963407ul;
    next = ((at + 1) << 31) / (long)((key >> 33) + 1);
  }
  out[get_global_id(0)] = at;
}
