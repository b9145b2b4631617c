// How often each byte occurs. A work-group counts its share in local memory, and then adds that to the totals.
kernel void count_bytes(global const uchar *bytes, int length, global int *totals) {
  local int counts[256];
  for (int i = get_local_id(0); i < 256; i += get_local_size(0)) counts[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < length; i += get_global_size(0)) atomic_inc(&counts[bytes[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_local_id(0); i < 256; i += get_local_size(0)) atomic_add(&totals[i], counts[i]);
}
