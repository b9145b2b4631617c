//! global 4096
//! in byte 262144 0 16
//! in float 64 -3 0
//! in float 128 -3 0
//! out float 4096
//! value int 64
//! tolerance 1e-5
kernel void run(global const uchar *seen, constant float *move, constant float *emit, global float *out, int length) {
  float now[8] = {0}, next[8], best = -INFINITY;
  for (int t = 0; t < length; t++) {
    int symbol = seen[get_global_id(0) * length + t];
    for (int to = 0; to < 8; to++) {
      next[to] = -INFINITY;
      for (int from = 0; from < 8; from++) next[to] = fmax(next[to], now[from] + move[from * 8 + to]);
    }
    for (int s = 0; s < 8; s++) now[s] = next[s] + emit[s * 16 + symbol];
  }
  for (int s = 0; s < 8; s++) best = fmax(best, now[s]);
  out[get_global_id(0)] = best;
}
