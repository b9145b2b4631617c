//! global 65536
//! in int 1048576 0 2000000000
//! out int 65536
kernel void run(global const uint *block, global uint *digest) {
  uint w[80], a = 1, b = 2, c = 3, d = 4, e = 5;
  for (int i = 0; i < 16; i++) w[i] = as_uint(as_uchar4(block[get_global_id(0) * 16 + i]).wzyx);
  for (int i = 16; i < 80; i++) w[i] = rotate(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1u);
  for (int i = 0; i < 80; i++) {
    uint mixed;
    switch (i / 20) {
      case 0: mixed = bitselect(d, c, b) + 0x1234567; break;
      case 2: mixed = ((b & c) | (b & d) | (c & d)) + 0x89abcde; break;
      default: mixed = (b ^ c ^ d) + 0xf012345;
    }
    uint next = rotate(a, 5u) + mixed + e + w[i];
    e = d, d = c, c = rotate(b, 30u), b = a, a = next;
  }
  digest[get_global_id(0)] = a ^ b ^ c ^ d ^ e;
}
