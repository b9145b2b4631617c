//! global 1905 1071
//! local 15 7
//! in byte 2073600 0 256
//! out byte 2073600
//! value int 1920
kernel void run(global const uchar *in, global uchar *out, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  uchar least = 255;
  for (int dy = 0; dy < 5; dy++)
    for (int dx = 0; dx < 5; dx++)
      if (abs(dx - 2) + abs(dy - 2) <= 2) least = min(least, in[(y + dy) * width + x + dx]);
  out[(y + 2) * width + x + 2] = least;
}
