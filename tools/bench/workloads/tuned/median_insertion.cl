//! global 256 256
//! in float 65536 0 1
//! out float 65536
//! value int 256
kernel void run(global const float *in, global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1), count = 0;
  float window[25];
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++) {
      float value = in[clamp(y + dy, 0, n - 1) * n + clamp(x + dx, 0, n - 1)];
      int at = count++;
      for (; at > 0 && window[at - 1] > value; at--) window[at] = window[at - 1];
      window[at] = value;
    }
  out[y * n + x] = window[12];
}
