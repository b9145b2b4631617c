// Exact remainders.
#include "real.h"

// C's fmod, for quotients of any size.
real __attribute__((overloadable, const)) __cruller_long_fmod(real x, real y);

real cl_fmod(real x, real y) {
  real quotient = trunc(fabs(x) / fabs(y));
  if (RARELY(!(quotient < 1 / EPSILON) | isinf(y))) {
    return __cruller_long_fmod(x, y);
  }
  // The division may have rounded up to a whole number.
  real rest = fma(-quotient, fabs(y), fabs(x));
  return copysign(CHOOSE(rest < 0, rest + fabs(y), rest), x);
}

// The remainder, and the lowest 7 bits of the quotient.
HELPER real divide_to_nearest(real x, real y, int *quotient) {
  real divisor = fabs(y);
  real dividend = fmod(fabs(x), 128 * divisor);
  real rest = fmod(dividend, divisor);
  int count = (int)rint((dividend - rest) / divisor);
  bool up = (rest > divisor - rest) | ((rest == divisor - rest) & (count & 1));
  count = CHOOSE(isnan(rest), 0, (count + up) & 127);
  *quotient = signbit(x) != signbit(y) ? -count : count;
  return CHOOSE(up, rest - divisor, rest) * copysign((real)1, x);
}

real cl_remainder(real x, real y) {
  int quotient;
  return divide_to_nearest(x, y, &quotient);
}

int cl_remquo_quotient(real x, real y) {
  int quotient;
  divide_to_nearest(x, y, &quotient);
  return quotient;
}
