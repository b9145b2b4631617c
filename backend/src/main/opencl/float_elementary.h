// The transcendental functions that kernels call most. In line, they spare the loop around them from saving its
// registers for a call of libmvec. The polynomials are minimax fits of the relative error.
#include "real.h"

float LIBMVEC(log)(float x);
float LIBMVEC(log2)(float x);
float LIBMVEC(pow)(float x, float y);
float LIBMVEC(sin)(float x);
float LIBMVEC(cos)(float x);

// The exponential of x + low, where low is tiny beside x.
HELPER float exp_of_sum(float x, float low) {
  low = CHOOSE(fabs(x) < 176, low, -0.0f);
  x = min(max(x, -176.0f), 89.0f);
  float rounded = fma(x, M_LOG2E_F, SCALE_ROUNDER);
  float n = rounded - SCALE_ROUNDER;
  float r = fma(n, 0x1.05c61p-29f, fma(n, -M_LN2_F, x) + low);
  float p = mad(0x1.6a4e92p-10f, r, 0x1.12397ep-7f);
  p = mad(p, r, 0x1.5558aep-5f);
  p = mad(p, r, 0x1.555492p-3f);
  p = mad(p, r, 0x1.fffffcp-2f);
  p = mad(p, r, 1.0f);
  return scale(mad(p, r, 1.0f), rounded);
}

// Adding a negative zero changes no number, so that step folds away.
float cl_exp(float x) { return exp_of_sum(x, -0.0f); }

float cl_exp10(float x) {
  float high = x * M_LN10_F;
  return exp_of_sum(high, fma(x, -0x1.12aabap-25f, fma(x, M_LN10_F, -high)));
}

float cl_exp2(float x) {
  x = min(max(x, -254.0f), 128.0f);
  float rounded = x + SCALE_ROUNDER;
  float r = x - (rounded - SCALE_ROUNDER);
  float p = mad(0x1.416b52p-13f, r, 0x1.5f082ep-10f);
  p = mad(p, r, 0x1.3b2dep-7f);
  p = mad(p, r, 0x1.c6af7cp-5f);
  p = mad(p, r, 0x1.ebfbdcp-3f);
  p = mad(p, r, M_LN2_F);
  return scale(mad(p, r, 1.0f), rounded);
}

HELPER bool is_positive_normal(float x) { return as_uint(x) - as_uint(FLT_MIN) <= as_uint(FLT_MAX) - as_uint(FLT_MIN); }

// The power of two nearest to x, as its exponent.
HELPER int nearest_exponent(float x) { return (as_int(x) - as_int(M_SQRT1_2_F)) >> 23; }

// By how much x over that power exceeds 1.
HELPER float excess_of(float x) { return as_float(as_int(x) - (nearest_exponent(x) << 23)) - 1; }

HELPER float log_of_rest(float x) {
  float f = excess_of(x);
  float p = mad(0x1.65e2dap-4f, f, -0x1.250acap-3f);
  p = mad(p, f, 0x1.318142p-3f);
  p = mad(p, f, -0x1.535b94p-3f);
  p = mad(p, f, 0x1.98d31ap-3f);
  p = mad(p, f, -0x1.0004aap-2f);
  p = mad(p, f, 0x1.5556f2p-2f);
  p = mad(p, f, -0x1.fffffap-2f);
  return mad(p, f * f, f);
}

float cl_log(float x) {
  float result = fma((float)nearest_exponent(x), M_LN2_F, log_of_rest(x));
  return RARELY(!is_positive_normal(x)) ? __cruller_libmvec_log(x) : result;
}

float cl_log2(float x) {
  float result = fma(log_of_rest(x), M_LOG2E_F, (float)nearest_exponent(x));
  return RARELY(!is_positive_normal(x)) ? __cruller_libmvec_log2(x) : result;
}

// A large y magnifies the logarithm's error, so that is kept as the sum of two floats.
float cl_pow(float x, float y) {
  bool usual = isfinite(y) & (is_positive_normal(x) | ((as_uint(x) == 0) & (y > 0)));
  if (RARELY(!usual)) {
    return __cruller_libmvec_pow(x, y);
  }
  float f = excess_of(x), exponent = nearest_exponent(x);
  float p = mad(0x1.146158p-4f, f, -0x1.ddf96ap-4f);
  p = mad(p, f, 0x1.e6c276p-4f);
  p = mad(p, f, -0x1.fc2a1p-4f);
  p = mad(p, f, 0x1.233b98p-3f);
  p = mad(p, f, -0x1.555c3ep-3f);
  p = mad(p, f, 0x1.99a476p-3f);
  p = mad(p, f, -0x1.000006p-2f);
  p = mad(p, f, 0x1.555548p-2f);
  float head = fma(-0.5f * f, f, f);
  float octaves = exponent * 0x1.62e4p-1f;
  float sum = octaves + head;
  float lost = fma(exponent, 0x1.7f7d1cp-20f, (octaves - sum) + head) + fma(-0.5f * f, f, f - head);
  float high = fma(f * f * f, p, sum), low = fma(f * f * f, p, sum - high) + lost;
  float product = y * high;
  return CHOOSE(x == 0, x, exp_of_sum(product, fma(y, low, fma(y, high, -product))));
}

// Up to here, three floats hold enough of pi.
#define SHORT_REDUCTION_LIMIT 0x1p18f

// The sine of x, which is not negative, plus some quarter turns. A sine and a cosine of one angle share the work.
HELPER float turned_sine(float x, uint quarters) {
  float rounded = fma(x, M_2_PI_F, ROUNDER), n = rounded - ROUNDER;
  float r = fma(n, 0x1.ee59dap-50f, fma(n, 0x1.777a5cp-25f, fma(n, -M_PI_2_F, x)));
  float s = r * r;
  float sine = mad(mad(mad(-0x1.989c8ep-13f, s, 0x1.11054p-7f), s, -0x1.55554p-3f), s * r, r);
  float cosine = mad(mad(mad(mad(0x1.9941eep-16f, s, -0x1.6c09cep-10f), s, 0x1.555546p-5f), s, -0.5f), s, 1.0f);
  quarters += as_uint(rounded);
  return as_float(as_uint(quarters & 1 ? cosine : sine) ^ ((quarters << 30) & 0x80000000));
}

float cl_sin(float x) {
  float result = as_float(as_uint(turned_sine(fabs(x), 0)) ^ (as_uint(x) & 0x80000000));
  return RARELY(fabs(x) > SHORT_REDUCTION_LIMIT) ? __cruller_libmvec_sin(x) : result;
}

float cl_cos(float x) {
  float result = turned_sine(fabs(x), 1);
  return RARELY(fabs(x) > SHORT_REDUCTION_LIMIT) ? __cruller_libmvec_cos(x) : result;
}
