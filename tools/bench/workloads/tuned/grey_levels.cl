//! global 2097152
//! in byte 6291456 0 256
//! in byte 256 0 256
//! out byte 2097152
kernel void run(global const uchar *rgb, constant uchar *curve, global uchar *grey) {
  int i = get_global_id(0);
  grey[i] = curve[(77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8];
}
