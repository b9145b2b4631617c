// The quicker functions on floats, which -cl-fast-relaxed-math also chooses. They are about as precise as a GPU's:
// subnormal results become zero, and errors grow with the argument.
#include "powers.h"

// The fit is of (2^r - 1) / r, for r from 0 to 1. One factor then reaches from zero to infinity.
float cl_native_exp2(float x) {
  x = min(max(x, -127.0f), 128.0f);
  float r = x - floor(x), factor = as_float(as_uint(floor(x) + (ROUNDER + BIAS)) << FRACTION_BITS);
  return mad(POLYNOMIAL(r, NATIVE_EXP2_FIT), r, 1.0f) * factor;
}

float cl_native_exp(float x) { return native_exp2(x * M_LOG2E_F); }
float cl_native_exp10(float x) { return native_exp2(x * (float)(M_LN10 * M_LOG2E)); }
float cl_native_powr(float x, float y) { return native_exp2(CHOOSE(y == 0, y, y * log2(x))); }
float cl_native_pow(float x, float y) { return signed_power(x, y, native_powr(fabs(x), y)); }

// What is left of an angle beside its nearest multiple of pi, as a part of pi, and the sign that the multiple gives.
HELPER float half_turns(float x) { return x * M_1_PI_F; }
HELPER float rest_of_half_turn(float x) { return half_turns(x) - rint(half_turns(x)); }
HELPER int half_turn_sign(float x) { return as_uint(half_turns(x) + ROUNDER) << 31; }

// The fits are of sin(pi r) / r and (cos(pi r) - 1) / r^2.
float cl_native_sin(float x) {
  float r = rest_of_half_turn(x);
  return as_float(as_int(POLYNOMIAL(r * r, NATIVE_SINE_FIT) * r) ^ half_turn_sign(x));
}

float cl_native_cos(float x) {
  float r = rest_of_half_turn(x);
  return as_float(as_int(mad(POLYNOMIAL(r * r, NATIVE_COSINE_FIT), r * r, 1.0f)) ^ half_turn_sign(x));
}
