// The logarithms, and the inverse hyperbolic functions that follow from them.
#pragma once
#include "real.h"

// A number as 2^exponent * (1 + excess), where the power is the nearest one.
typedef struct {
  real exponent, excess;
} Octaves;

// Adding this to a number's bits carries into the exponent from the square root of 2 on.
#define HALF_OCTAVE_BITS (as_word((real)1) - as_word((real)M_SQRT1_2))

// A biased exponent in the lowest bits of 1 / EPSILON makes a number that is this much too large.
#define EXPONENT_OFFSET (1 / EPSILON + BIAS)

// For a positive normal number. Unlike a signed shift and a conversion, these steps exist for vectors of doubles.
HELPER Octaves octaves_of_normal(real x, real offset) {
  uword bits = as_word(x) + HALF_OCTAVE_BITS;
  real significand = as_real((bits & as_word(LEAST_NORMAL) - 1) + as_word((real)M_SQRT1_2));
  return (Octaves){as_real(bits >> FRACTION_BITS | as_word(1 / EPSILON)) - offset, significand - 1};
}

// Where the logarithm is infinite or a NaN, so is the exponent.
HELPER Octaves octaves_of(real x) {
  real offset = EXPONENT_OFFSET;
  if (RARELY((uword)as_word(x) - as_word(LEAST_NORMAL) >= EXPONENT_MASK - as_word(LEAST_NORMAL))) {
    offset = CHOOSE(x < LEAST_NORMAL, offset + FRACTION_BITS, -x);
    offset = CHOOSE(x == 0, (real)INFINITY, CHOOSE(x < 0, (real)NAN, offset));
    x /= EPSILON;
  }
  return octaves_of_normal(x, offset);
}

// With u = f / (1 + f / 2), the logarithm of 1 + f is 2 atanh(u / 2). This is its excess over u, divided by u^3.
HELPER real atanh_tail(real u) { return POLYNOMIAL(u * u, ATANH_FIT); }

// The logarithm of 1 + f, for an excess f. A fit of (log(1 + f) - f) / f^2 beats the division only if it is short.
HELPER real log_of_excess(real f) {
#ifdef LOG_FIT
  return mad(POLYNOMIAL(f, LOG_FIT), f * f, f);
#else
  real u = f / mad(f, 0.5, 1.0);
  return mad(u, mad(atanh_tail(u), u * u, -0.5 * f), f);
#endif
}

real cl_log(real x) {
  Octaves parts = octaves_of(x);
  return mad(parts.exponent, LN2, log_of_excess(parts.excess));
}

real cl_log2(real x) {
  Octaves parts = octaves_of(x);
  return mad(log_of_excess(parts.excess), LOG2E, parts.exponent);
}

real cl_log10(real x) {
  Octaves parts = octaves_of(x);
  real rest = mad(log_of_excess(parts.excess), (real)M_LOG10E, parts.exponent * LOG10_2_REST);
  return mad(parts.exponent, LOG10_2_HEAD, rest);
}

// The excess comes from x itself, since the sum has lost digits.
real cl_log1p(real x) {
  real sum = 1 + x;
  real inverse_power = as_real(2 * as_word((real)1) - ((as_word(sum) + HALF_OCTAVE_BITS) & EXPONENT_MASK));
  real exponent = octaves_of_normal(sum, EXPONENT_OFFSET).exponent;
  real rest = mad(exponent, LN2_REST, log_of_excess(mad(x, inverse_power, inverse_power - 1)));
  real result = copysign(mad(exponent, LN2_HEAD, rest), x);
  return RARELY(!((sum > 0) & (sum < 1 / LEAST_NORMAL))) ? log(sum) : result;
}

real cl_atanh(real x) { return copysign(log1p(2 * fabs(x) / (1 - fabs(x))) / 2, x); }
