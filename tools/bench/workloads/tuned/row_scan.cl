//! global 2048
//! in byte 4194304 0 256
//! out int 4194304
//! value int 2048
kernel void run(global const uchar *in, global uint *out, int w) {
  int y = get_global_id(0); uint sum = 0;
  for (int x = 0; x < w; x++) out[y * w + x] = sum += in[y * w + x];
}
