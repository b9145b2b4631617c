//! global 1024 1024
//! in byte 4194304 0 256
//! out byte 4194304
//! value int 1024
//! value int 1024
//! tolerance 1e-3
kernel void run(global const uchar4 *in, global uchar4 *out, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1), at = y * width + x;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
#define PIXEL(dx, dy) convert_float4(in[at + (dy) * width + (dx)])
  float4 across = PIXEL(1, -1) + 2 * PIXEL(1, 0) + PIXEL(1, 1) - PIXEL(-1, -1) - 2 * PIXEL(-1, 0) - PIXEL(-1, 1);
  float4 down = PIXEL(-1, 1) + 2 * PIXEL(0, 1) + PIXEL(1, 1) - PIXEL(-1, -1) - 2 * PIXEL(0, -1) - PIXEL(1, -1);
  out[at] = convert_uchar4_sat(sqrt(across * across + down * down) / 2);
}
