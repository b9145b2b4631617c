//! global 524288
//! in float 524288 -4 4
//! out float 524288
//! tolerance 1e-4
kernel void run(global const float *in, global float *out) {
  float x = in[get_global_id(0)];
  float gelu = 0.5f * x * (1 + erf(x * M_SQRT1_2_F)), mish = x * tanh(log1p(exp(x)));
  out[get_global_id(0)] = x < -2 ? sin(x) * cos(3 * x) : gelu + mish + pow(fabs(x), 1.5f) + atan2(x, 2.0f);
}
