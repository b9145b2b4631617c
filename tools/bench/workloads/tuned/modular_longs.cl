//! global 65536
//! in int 131072 1 2000000000
//! out int 131072
//! value int 1000000007
kernel void run(global const ulong *seed, global ulong *out, uint modulus) {
  ulong state = seed[get_global_id(0)], product = 1;
  for (int i = 0; i < 16; i++) {
    ulong z = state += 0x9e3779b97f4a7c15ul;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ul;
    z = (z ^ z >> 27) * 0x94d049bb133111ebul;
    product = product * ((z ^ z >> 31) % 1000003 + 1) % modulus;
  }
  out[get_global_id(0)] = product ^ mul_hi(state, product);
}
