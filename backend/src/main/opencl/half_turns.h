// Trigonometry in multiples of pi. Whole turns come off exactly, so large arguments lose nothing.
#include "real.h"

// Dividing keeps the quarter turns exact.
real cl_acospi(real x) { return acos(x) / PI; }
real cl_asinpi(real x) { return asin(x) / PI; }
real cl_atanpi(real x) { return atan(x) / PI; }
real cl_atan2pi(real y, real x) { return atan2(y, x) / PI; }

// What rounding took from pi * r.
HELPER real lost_angle(real r) { return fma(r, PI_LOW, fma(r, PI, -r * PI)); }

// For r from 0 to a half. The cosine that weighs the lost part need only be roughly right.
HELPER real sine_of_turn(real r) { return mad(lost_angle(r), 1 - 4 * r * r, sin(r * PI)); }

real cl_sinpi(real x) {
  real r = x - rint(x);
  real sine = sine_of_turn(fabs(r));
  return CHOOSE(r == 0, copysign((real)0, x), CHOOSE((r < 0) != is_odd(rint(x)), -sine, sine));
}

real cl_cospi(real x) {
  real cosine = sine_of_turn(0.5f - fabs(x - rint(x)));
  return CHOOSE(is_odd(rint(x)), 0 - cosine, cosine);
}

real cl_tanpi(real x) {
  real r = x - rint(x);
  bool steep = fabs(r) > 0.25f;
  real small = CHOOSE(steep, 0.5f - fabs(r), fabs(r));
  real tangent = tan(small * PI);
  tangent = mad(lost_angle(small), mad(tangent, tangent, (real)1), tangent);
  tangent = CHOOSE(steep, 1 / tangent, tangent);
  real at_whole = CHOOSE(is_odd(x), -x, x);
  return copysign(tangent, CHOOSE(r == 0, at_whole, r));
}
