// What the functions share that are written once for floats and doubles. The including file defines `real`.
#pragma once
#include "library.h"

#define PI ((real)M_PI)
#define EXPONENT_MASK ((word)(2 * BIAS + 1) << FRACTION_BITS)

// Declares libmvec's own version of a built-in.
#define LIBMVEC(name) __attribute__((overloadable, const)) __cruller_libmvec_##name

// Adding either of these rounds a number to a whole one, which then stands in the lowest bits of the sum.
#define ROUNDER (1.5f / EPSILON)
#define SCALE_ROUNDER (ROUNDER + 2 * BIAS)

// Multiplies by 2 to the n, given SCALE_ROUNDER + n. Two factors reach subnormals and infinity.
HELPER real scale(real x, real rounded) {
  uword exponents = (uword)as_word(rounded) << FRACTION_BITS;
  uword first = (exponents >> 1) & EXPONENT_MASK;
  return x * as_real(first) * as_real(exponents - first);
}

// 2 to the power of n, which must be a normal number's exponent.
HELPER real power_of_two(int n) { return as_real((word)(n + BIAS) << FRACTION_BITS); }

// Whether x is neither zero, nor infinite, nor a NaN.
HELPER bool is_ordinary(real x) { return (x != 0) & isfinite(x); }

// Whether a whole number is odd.
HELPER bool is_odd(real whole) { return rint(whole / 2) != whole / 2; }
