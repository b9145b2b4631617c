//! global 1920 1080
//! in byte 3110400 0 256
//! out byte 6220800
//! value int 1920
//! value int 1080
kernel void run(global const uchar *yuv, global uchar *rgb, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  int c = yuv[y * w + x] - 16, at = w * h + (y / 2) * w + (x & ~1), d = yuv[at] - 128, e = yuv[at + 1] - 128;
  global uchar *to = rgb + 3 * (y * w + x);
  to[0] = clamp((298 * c + 409 * e + 128) >> 8, 0, 255);
  to[1] = clamp((298 * c - 100 * d - 208 * e + 128) >> 8, 0, 255);
  to[2] = clamp((298 * c + 516 * d + 128) >> 8, 0, 255);
}
