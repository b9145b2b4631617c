// The functions that take a real apart into fraction and exponent, and put it together again.
#include "real.h"

HELPER bool is_subnormal(real x) { return fabs(x) < LEAST_NORMAL; }
HELPER word normal_bits(real x) { return as_word(x * (is_subnormal(x) ? 1 / EPSILON : 1)); }

HELPER int exponent_of(real x) {
  return (int)((normal_bits(x) & EXPONENT_MASK) >> FRACTION_BITS) - (is_subnormal(x) ? BIAS + FRACTION_BITS : BIAS);
}

// From 1 up to 2, with the sign of x.
HELPER real significand_of(real x) { return as_real((normal_bits(x) & ~EXPONENT_MASK) | as_word((real)1)); }

real cl_frexp(real x) { return CHOOSE(is_ordinary(x), significand_of(x) / 2, x); }
int cl_frexp_exponent(real x) { return CHOOSE(is_ordinary(x), exponent_of(x) + 1, 0); }

int cl_ilogb(real x) { return CHOOSE(is_ordinary(x), exponent_of(x), x == 0 ? FP_ILOGB0 : FP_ILOGBNAN); }

real cl_logb(real x) {
  real special = CHOOSE(x == 0, (real)-INFINITY, fabs(x));
  return CHOOSE(is_ordinary(x), (real)exponent_of(x), special);
}

real cl_ldexp(real x, int n) {
  int exponent = clamp(add_sat(exponent_of(x), n), -BIAS - FRACTION_BITS - 2, BIAS + 1);
  // The first product is exact, so a subnormal result is rounded once.
  real scaled = significand_of(x) * power_of_two(exponent >> 1) * power_of_two(exponent - (exponent >> 1));
  return CHOOSE(is_ordinary(x), scaled, x);
}
