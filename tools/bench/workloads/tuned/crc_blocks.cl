//! global 16384
//! in byte 4194304 0 256
//! in int 256 0 2000000000
//! out int 16384
//! value int 256
kernel void run(global const uchar *data, global const uint *table, global uint *check, uint length) {
  uint crc = ~0u, start = get_global_id(0) * length;
  for (uint i = 0; i < length; i++) crc = table[(crc ^ data[start + i]) & 0xff] ^ (crc >> 8);
  check[get_global_id(0)] = ~crc;
}
