//! global 1048576
//! in int 2097152 0 1000000
//! out int 2097152
//! value int 12
//! value int 10
kernel void run(global const uint *in, global uint *out, uint stage, uint pass) {
  uint id = get_global_id(0), gap = 1 << (stage - pass), left = id % gap + id / gap * 2 * gap;
  uint a = in[left], b = in[left + gap];
  bool up = id / (1 << stage) % 2 == 0;
  out[left] = up ? min(a, b) : max(a, b), out[left + gap] = up ? max(a, b) : min(a, b);
}
