// The common functions, and the math functions that only compare and round.
#include "real.h"

real cl_degrees(real radians) { return radians * (real)(180 / M_PI); }
real cl_radians(real degrees) { return degrees * (real)(M_PI / 180); }
real cl_mix(real x, real y, real a) { return mad(y - x, a, x); }
real cl_step(real edge, real x) { return x < edge ? 0 : 1; }

real cl_smoothstep(real edge0, real edge1, real x) {
  real t = min(max((x - edge0) / (edge1 - edge0), (real)0), (real)1);
  return t * t * (3 - 2 * t);
}

real cl_sign(real x) { return CHOOSE(isnan(x), (real)0, copysign((real)(x != 0), x)); }
real cl_fdim(real x, real y) { return CHOOSE(x <= y, (real)0, x - y); }

HELPER real by_magnitude(real x, real y, real if_x_greater, real if_y_greater, real otherwise) {
  otherwise = CHOOSE(fabs(y) > fabs(x), if_y_greater, otherwise);
  return CHOOSE(fabs(x) > fabs(y), if_x_greater, otherwise);
}

real cl_maxmag(real x, real y) { return by_magnitude(x, y, x, y, fmax(x, y)); }
real cl_minmag(real x, real y) { return by_magnitude(x, y, y, x, fmin(x, y)); }

// Adding a full half would carry the number just below a half up to 1.
real cl_round(real x) { return trunc(x + copysign(0.5f - EPSILON / 4, x)); }

real cl_modf(real x) { return copysign(CHOOSE(isinf(x), (real)0, x - trunc(x)), x); }

real cl_fract(real x) {
  real fraction = min(x - floor(x), 1 - EPSILON / 2);
  return CHOOSE(isinf(x) | (x == 0), copysign((real)0, x), fraction);
}

real cl_nextafter(real x, real y) {
  real next = as_real(as_word(x) + ((x < y) == (x > 0) ? 1 : -1));
  next = CHOOSE(x == 0, copysign(as_real((word)1), y), next);
  next = CHOOSE(x == y, y, next);
  return CHOOSE(isunordered(x, y), x + y, next);
}

// The gamma function changes sign at each of its poles.
int cl_lgamma_sign(real x) {
  bool pole = x == floor(x);
  int sign = CHOOSE((x < 0) & is_odd(floor(x)), -1, 1);
  return CHOOSE((pole & (x <= 0)) | isnan(x), 0, sign);
}
