// erf and erfc on floats, each by one rational function for its whole range.
#include "exponential.h"

// The fit is of erf(x) / x, up to where erf rounds to 1.
float cl_erf(float x) {
  float size = fabs(x) * (POLYNOMIAL(x * x, ERF_NUMERATOR) / POLYNOMIAL(x * x, ERF_DENOMINATOR));
  return copysign(CHOOSE(fabs(x) > 3.92f, 1.0f, min(size, 1.0f)), x);
}

// The fit is of erfc(x) * exp(x^2), up to where erfc rounds to 0.
float cl_erfc(float x) {
  float size = min(fabs(x), 10.1f), square = size * size;
  float ratio = POLYNOMIAL(size, ERFC_NUMERATOR) / POLYNOMIAL(size, ERFC_DENOMINATOR);
  float tail = exp_of_sum(-square, fma(-size, size, square)) * ratio;
  return CHOOSE(x < 0, 2 - tail, tail);
}
