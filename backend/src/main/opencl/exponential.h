// The exponential functions, and the hyperbolic ones that follow from them.
#pragma once
#include "real.h"

// A rounder whose sum also holds the biases of two exponents.
#define SCALE_ROUNDER (ROUNDER + 2 * BIAS)

// Two factors reach this far down, and one step further up is infinite.
#define LEAST_OCTAVE ((real)(-2 * BIAS))
#define MOST_OCTAVE ((real)(BIAS + 2))

// Multiplies by 2 to the n, given SCALE_ROUNDER + n. Two factors reach subnormals and infinity.
HELPER real scale(real x, real rounded) {
  uword exponents = (uword)as_word(rounded) << FRACTION_BITS;
  uword first = (exponents >> 1) & EXPONENT_MASK;
  return x * as_real(first) * as_real(exponents - first);
}

// (exp(r) - 1 - r) / r^2, for r within half of ln 2.
HELPER real exp_tail(real r) { return POLYNOMIAL(r, EXP_FIT); }

// The exponential of x + low, where low is tiny beside x.
HELPER real exp_of_sum(real x, real low) {
  low = CHOOSE(fabs(x) < -LEAST_OCTAVE * LN2, low, (real)-0.0f);
  x = min(max(x, LEAST_OCTAVE * LN2), MOST_OCTAVE * LN2);
  real rounded = fma(x, LOG2E, SCALE_ROUNDER), n = rounded - SCALE_ROUNDER;
  real r = mad(n, -LN2_LOW, fma(n, -LN2, x) + low);
  return scale(mad(mad(exp_tail(r), r, (real)1), r, (real)1), rounded);
}

// Adding a negative zero changes no number, so that step folds away.
real cl_exp(real x) { return exp_of_sum(x, -0.0f); }

real cl_exp10(real x) {
  real high = x * (real)M_LN10;
  return exp_of_sum(high, mad(x, LN10_LOW, fma(x, (real)M_LN10, -high)));
}

// The fit is of (2^r - 1) / r, for r within a half of zero.
real cl_exp2(real x) {
  x = min(max(x, LEAST_OCTAVE), MOST_OCTAVE);
  real rounded = x + SCALE_ROUNDER;
  real r = x - (rounded - SCALE_ROUNDER);
  return scale(mad(POLYNOMIAL(r, EXP2_FIT), r, (real)1), rounded);
}

// exp(x) as 2 * half_power * (1 + excess). The whole power may overflow where the exponential does not.
typedef struct {
  real half_power, excess;
} Growth;

// For an x whose half power is a normal number.
HELPER Growth growth_of(real x) {
  real rounded = mad(x, LOG2E, ROUNDER + (BIAS - 1)), n = rounded - (ROUNDER + (BIAS - 1));
  real high = mad(n, -LN2_HEAD, x), low = n * -LN2_REST, r = high + low;
  return (Growth){as_real((uword)as_word(rounded) << FRACTION_BITS), high + mad(exp_tail(r), r * r, low)};
}

// Half of exp(x) - 1.
HELPER real half_gain(real x) {
  Growth growth = growth_of(x);
  return mad(growth.half_power, growth.excess, growth.half_power - 0.5f);
}

// Past this, 1 is lost beside the exponential.
#define SWAMPING ((FRACTION_BITS + 4) * LN2)

real cl_expm1(real x) {
  return CHOOSE(fabs(x) < EPSILON / 4, x, 2 * half_gain(min(max(x, -SWAMPING), (BIAS + 1.25f) * LN2)));
}

real cl_tanh(real x) {
  real gain = half_gain(min(2 * fabs(x), SWAMPING));
  return CHOOSE(fabs(x) < EPSILON, x, copysign(gain / (gain + 1), x));
}

real LIBMVEC(sinh)(real x);
real LIBMVEC(cosh)(real x);

HELPER bool nears_overflow(real x) { return fabs(x) > BIAS * LN2; }

real cl_sinh(real x) {
  real gain = half_gain(fabs(x));
  real result = CHOOSE(fabs(x) < EPSILON, x, copysign(gain + gain / mad(gain, (real)2, (real)1), x));
  return RARELY(nears_overflow(x)) ? __cruller_libmvec_sinh(x) : result;
}

real cl_cosh(real x) {
  Growth growth = growth_of(fabs(x));
  real half_exp = mad(growth.half_power, growth.excess, growth.half_power);
  real result = half_exp + 0.25f / half_exp;
  return RARELY(nears_overflow(x)) ? __cruller_libmvec_cosh(x) : result;
}
