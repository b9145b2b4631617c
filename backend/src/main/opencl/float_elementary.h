// The transcendental functions that kernels call most. In line, they spare the loop around them from saving its
// registers for a call of libmvec. The polynomials are minimax fits of the relative error.
#include "library.h"

float __attribute__((overloadable, const)) __cruller_libmvec_log(float x);
float __attribute__((overloadable, const)) __cruller_libmvec_log2(float x);
float __attribute__((overloadable, const)) __cruller_libmvec_sin(float x);
float __attribute__((overloadable, const)) __cruller_libmvec_cos(float x);

// Adding this rounds a number to a whole one, which then stands in the lowest bits of the sum.
#define ROUNDER 0x1.8p23f
#define TWICE_BIAS 254

// Multiplies by 2 to the n, given ROUNDER + TWICE_BIAS + n. Two factors reach subnormals and infinity.
HELPER float scale(float x, float rounded) {
  uint exponents = as_uint(rounded) << 23;
  uint first = (exponents >> 1) & 0x7f800000;
  return x * as_float(first) * as_float(exponents - first);
}

float cl_exp(float x) {
  x = min(max(x, -176.0f), 89.0f);
  float rounded = fma(x, M_LOG2E_F, ROUNDER + TWICE_BIAS);
  float n = rounded - (ROUNDER + TWICE_BIAS);
  float r = fma(n, 0x1.05c61p-29f, fma(n, -M_LN2_F, x));
  float p = mad(0x1.6a4e92p-10f, r, 0x1.12397ep-7f);
  p = mad(p, r, 0x1.5558aep-5f);
  p = mad(p, r, 0x1.555492p-3f);
  p = mad(p, r, 0x1.fffffcp-2f);
  p = mad(p, r, 1.0f);
  return scale(mad(p, r, 1.0f), rounded);
}

float cl_exp2(float x) {
  x = min(max(x, -254.0f), 128.0f);
  float rounded = x + (ROUNDER + TWICE_BIAS);
  float r = x - (rounded - (ROUNDER + TWICE_BIAS));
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

// The logarithm of x over that power.
HELPER float log_of_rest(float x) {
  float f = as_float(as_int(x) - (nearest_exponent(x) << 23)) - 1;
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

// Up to here, three floats hold enough of pi.
#define SHORT_REDUCTION_LIMIT 0x1p15f

// The sine of x less that many half turns, negated if the lowest bit of `parity` is set.
HELPER float reduced_sine(float x, float half_turns, uint parity) {
  float r = fma(half_turns, -M_PI_F, x);
  r = fma(half_turns, 0x1.777a5cp-24f, r);
  r = fma(half_turns, 0x1.ee59dap-49f, r);
  float s = r * r;
  float p = mad(0x1.5da7f2p-19f, s, -0x1.9f6f2p-13f);
  p = mad(p, s, 0x1.110ed4p-7f);
  p = mad(p, s, -0x1.55554cp-3f);
  return as_float(as_uint(mad(p, s * r, r)) ^ (parity << 31));
}

float cl_sin(float x) {
  float rounded = fma(fabs(x), M_1_PI_F, ROUNDER);
  float result = reduced_sine(fabs(x), rounded - ROUNDER, as_uint(rounded) ^ (as_uint(x) >> 31));
  return RARELY(fabs(x) > SHORT_REDUCTION_LIMIT) ? __cruller_libmvec_sin(x) : result;
}

float cl_cos(float x) {
  float rounded = fma(fabs(x), M_1_PI_F, 0.5f) + ROUNDER;
  float result = reduced_sine(fabs(x), rounded - ROUNDER - 0.5f, as_uint(rounded));
  return RARELY(fabs(x) > SHORT_REDUCTION_LIMIT) ? __cruller_libmvec_cos(x) : result;
}
