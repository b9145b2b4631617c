// What the functions share that are written once for floats and doubles. The including file defines `real`.
#pragma once
#include "library.h"

#define PI ((real)M_PI)
#define LN2 ((real)M_LN2)
#define LOG2E ((real)M_LOG2E)
#define WORD_BITS (8 * (int)sizeof(word))
#define EXPONENT_MASK ((word)(2 * BIAS + 1) << FRACTION_BITS)

// Declares libmvec's own version of a built-in.
#define LIBMVEC(name) __attribute__((overloadable, const)) __cruller_libmvec_##name

// Adding this rounds a number to a whole one, which then stands in the lowest bits of the sum.
#define ROUNDER (1.5f / EPSILON)

#define POLYNOMIAL(x, ...) \
  ({ const real coefficients[] = {__VA_ARGS__}; polynomial(x, coefficients, sizeof coefficients / sizeof(real)); })

// Horner's rule on every step-th coefficient, from the first to the last.
HELPER real horner(real x, const real *coefficients, int first, int last, int step) {
  real sum = coefficients[last];
#pragma unroll
  for (int i = last - step; i >= first; i -= step) {
    sum = mad(sum, x, coefficients[i]);
  }
  return sum;
}

// A long polynomial is taken as its even and odd terms, which the processor can work on at once.
HELPER real polynomial(real x, const real *coefficients, int count) {
  if (count < 7) {
    return horner(x, coefficients, 0, count - 1, 1);
  }
  real odd = horner(x * x, coefficients, 1, (count - 2) | 1, 2);
  real even = horner(x * x, coefficients, 2, (count - 1) & ~1, 2);
  return mad(mad(even, x, odd), x, coefficients[0]);
}

// x, with its sign turned if the highest bit is set.
HELPER real turn_sign(real x, word bits) { return as_real(as_word(x) ^ (bits & as_word((real)-0.0f))); }

// 2 to the power of n, which must be a normal number's exponent.
HELPER real power_of_two(int n) { return as_real((word)(n + BIAS) << FRACTION_BITS); }

// Whether x is neither zero, nor infinite, nor a NaN.
HELPER bool is_ordinary(real x) { return (x != 0) & isfinite(x); }

// Whether a whole number is odd.
HELPER bool is_odd(real whole) { return rint(whole / 2) != whole / 2; }
