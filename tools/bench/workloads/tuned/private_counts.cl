//! global 16384
//! in byte 4194304 0 256
//! out int 262144
kernel void run(global const uchar *in, global int *out) {
  int bins[16] = {0}; size_t id = get_global_id(0);
  for (int i = 0; i < 256; i++) bins[in[id * 256 + i] >> 4]++;
  for (int b = 0; b < 16; b++) out[id * 16 + b] = bins[b];
}
