//! global 1048576
//! in float 4194304 -1 1
//! out float 4194304
//! value int 4096
//! tolerance 1e-4
kernel void run(global const float2 *x, global float2 *y, int p) {
  int i = get_global_id(0), t = get_global_size(0), k = i & (p - 1);
  float c, s = sincos(-M_PI_F * k / p, &c);
  float2 a = x[i], b = x[i + t];
  b = (float2)(b.x * c - b.y * s, b.x * s + b.y * c);
  y[(i << 1) - k] = a + b;
  y[(i << 1) - k + p] = a - b;
}
