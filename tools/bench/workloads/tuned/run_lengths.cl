//! global 32768
//! in byte 4194304 0 3
//! out byte 8388608
kernel void run(global const uchar *in, global uchar *out) {
  global const uchar *p = in + get_global_id(0) * 128; global uchar *o = out + get_global_id(0) * 256;
  int i = 0;
  while (i < 128) { uchar c = p[i]; int n = 1; while (i + n < 128 && p[i + n] == c) n++; *o++ = n; *o++ = c; i += n; }
}
