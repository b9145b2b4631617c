// Lengths and directions. Each function takes a vector padded with zeros, and its dot product with itself.
#pragma once
#include "real.h"

// Whether no square overflowed, and none that matters underflowed.
HELPER bool is_accurate(real squared) { return (squared >= LEAST_NORMAL / EPSILON) & (squared < INFINITY); }

// A factor that brings the squares of such a vector into range.
HELPER real rescaling(real squared) {
  int exponent = BIAS / 2 + FRACTION_BITS + 2;
  return squared < 1 ? power_of_two(exponent) : power_of_two(-exponent);
}

real cl_length(real4 p, real squared) {
  if (RARELY(!is_accurate(squared))) {
    p *= rescaling(squared);
    return sqrt(dot(p, p)) / rescaling(squared);
  }
  return sqrt(squared);
}

real4 cl_normalize(real4 p, real squared) {
  if (RARELY(!is_accurate(squared))) {
    real4 infinite_axes = copysign(select((real4)0, (real4)1, isinf(p)), p);
    bool is_infinite = any(isinf(p)) & !isnan(squared);
    real factor = CHOOSE(is_infinite, (real)1, rescaling(squared));
    p = CHOOSE(is_infinite, infinite_axes, p);
    squared = dot(p * factor, p * factor);
    // A large vector is scaled down last, so that its small elements keep their digits.
    return p * max(factor, (real)1) * rsqrt(squared == 0 ? 1 : squared) * min(factor, (real)1);
  }
  return p * rsqrt(squared);
}

real4 cl_fast_normalize(real4 p, real squared) { return p * rsqrt(squared == 0 ? 1 : squared); }
