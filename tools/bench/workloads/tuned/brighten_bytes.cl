//! global 262144
//! in byte 4194304 0 256
//! in byte 4194304 0 256
//! out byte 4194304
kernel void run(global const uchar16 *a, global const uchar16 *b, global uchar16 *out) {
  size_t i = get_global_id(0);
  out[i] = add_sat(rhadd(a[i], b[i]), (uchar16)(20));
}
