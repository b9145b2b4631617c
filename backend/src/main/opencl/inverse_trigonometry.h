// The angles of given sines, cosines and tangents, in radians and in multiples of pi.
#include "real.h"

// For t from 0 to 1. The fit is of (atan t - t) / t^3.
HELPER real small_atan(real t) { return mad(POLYNOMIAL(t * t, ATAN_FIT), t * t * t, t); }

real cl_atan(real x) {
  real angle = small_atan(min(fabs(x), 1 / fabs(x)));
  return copysign(CHOOSE(fabs(x) > 1, PI / 2 - angle, angle), x);
}

real cl_atan2(real y, real x) {
  // Between them, these pass on a NaN from either side.
  real lesser = min(fabs(y), fabs(x)), greater = max(fabs(x), fabs(y));
  real angle = small_atan(CHOOSE(lesser == greater, (real)(lesser != 0), lesser / greater));
  angle = CHOOSE(fabs(y) > fabs(x), PI / 2 - angle, angle);
  return copysign(CHOOSE(as_word(x) < 0, PI - angle, angle), y);
}

HELPER bool is_steep(real x) { return fabs(x) > 0.5f; }

// The arcsine of the magnitude of x or, if that is steep, half its arccosine. The fit is of (asin r - r) / r^3.
HELPER real folded_asin(real x) {
  real square = min(x * x, mad(fabs(x), (real)-0.5f, (real)0.5f));
  real r = CHOOSE(is_steep(x), sqrt(square), fabs(x));
  return mad(POLYNOMIAL(square, ASIN_FIT), square * r, r);
}

real cl_asin(real x) {
  real angle = folded_asin(x);
  return copysign(CHOOSE(is_steep(x), mad(angle, (real)-2, PI / 2), angle), x);
}

real cl_acos(real x) {
  real angle = turn_sign(folded_asin(x), as_word(x));
  return CHOOSE(is_steep(x), mad(angle, (real)2, x < 0 ? PI : 0), PI / 2 - angle);
}

// Dividing keeps the quarter turns exact.
real cl_acospi(real x) { return acos(x) / PI; }
real cl_asinpi(real x) { return asin(x) / PI; }
real cl_atanpi(real x) { return atan(x) / PI; }
real cl_atan2pi(real y, real x) { return atan2(y, x) / PI; }
