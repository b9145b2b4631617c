//! global 1048576
//! in byte 3145728 0 256
//! out byte 4194304
constant char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
kernel void run(global const uchar *in, global char *out) {
  size_t i = get_global_id(0);
  uint bits = in[3 * i] << 16 | in[3 * i + 1] << 8 | in[3 * i + 2];
  for (int k = 0; k < 4; k++) out[4 * i + k] = digits[bits >> (18 - 6 * k) & 63];
}
