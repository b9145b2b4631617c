//! global 131072
//! in int 524288 0 2000000000
//! in int 1024 0 2000000000
//! in int 44 0 2000000000
//! out int 524288
kernel void run(global const uint4 *plain, constant uint *table, constant uint4 *keys, global uint4 *cipher) {
  uint4 s = plain[get_global_id(0)] ^ keys[0];
#define COLUMN(a, b, c, d) (table[a >> 24] ^ table[256 + (b >> 16 & 255)] ^ table[512 + (c >> 8 & 255)] ^ table[768 + (d & 255)])
  for (int round = 1; round <= 10; round++)
    s = keys[round] ^ (uint4)(COLUMN(s.x, s.y, s.z, s.w), COLUMN(s.y, s.z, s.w, s.x), COLUMN(s.z, s.w, s.x, s.y),
                              COLUMN(s.w, s.x, s.y, s.z));
  cipher[get_global_id(0)] = s;
}
