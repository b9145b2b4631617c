//! global 1048576
//! in float 1048576 0 1020
//! in float 2048 -1 1
//! out float 2097152
//! tolerance 1e-4
kernel void run(global const float *time, global const float2 *knots, global float2 *out) {
  float whole, t = fract(time[get_global_id(0)], &whole);
  global const float2 *k = knots + (int)whole;
  float2 a = -k[0] + 3 * k[1] - 3 * k[2] + k[3], b = 2 * k[0] - 5 * k[1] + 4 * k[2] - k[3];
  out[get_global_id(0)] = k[1] + 0.5f * t * (k[2] - k[0] + t * (b + t * a));
}
