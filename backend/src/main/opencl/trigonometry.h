// Sine, cosine and tangent, of radians and of multiples of pi. Those of one angle share most of their work.
#include "real.h"

// Some quarter turns, of which the two lowest bits count, and then at most half of one more.
typedef struct {
  uword quarters;
  real rest;
} Angle;

// The magnitude of x, up to SHORT_REDUCTION_LIMIT.
HELPER Angle of_radians(real x) {
  real rounded = fma(fabs(x), (real)M_2_PI, ROUNDER), n = rounded - ROUNDER;
  return (Angle){as_word(rounded), fma(n, -PI_LOWEST / 2, fma(n, -PI_LOW / 2, fma(n, -PI / 2, fabs(x))))};
}

// The magnitude of x times pi. Whole turns come off exactly, so large arguments lose nothing.
HELPER Angle of_half_turns(real x) {
  real within_turn = mad(rint(fabs(x) / 2), (real)-2, fabs(x));
  real rounded = mad(within_turn, (real)2, ROUNDER);
  real rest = mad(rounded - ROUNDER, (real)-0.5f, within_turn);
  return (Angle){as_word(rounded), fma(rest, PI, rest * PI_LOW)};
}

// The fits are of (sin r - r) / r^3 and (cos r - 1 + r^2 / 2) / r^4.
HELPER real small_sine(real r) { return mad(POLYNOMIAL(r * r, SINE_FIT), r * r * r, r); }
HELPER real small_cosine(real r) { return mad(mad(POLYNOMIAL(r * r, COSINE_FIT), r * r, (real)-0.5f), r * r, (real)1); }

// The bit of the quarter turns, moved to where a sign is.
HELPER word quarter_bit(uword quarters, int bit) { return quarters << (WORD_BITS - 1 - bit); }

HELPER bool is_sideways(Angle a) { return quarter_bit(a.quarters, 0) < 0; }

// The sine of the angle, but for the sign that half a turn gives it, and the same a quarter turn on.
HELPER real rising(Angle a) { return CHOOSE(is_sideways(a), small_cosine(a.rest), small_sine(a.rest)); }
HELPER real falling(Angle a) { return CHOOSE(is_sideways(a), small_sine(a.rest), small_cosine(a.rest)); }

HELPER real sine(Angle a) { return turn_sign(rising(a), quarter_bit(a.quarters, 1)); }
HELPER real cosine(Angle a) { return turn_sign(falling(a), quarter_bit(a.quarters + 1, 1)); }

real LIBMVEC(sin)(real x);
real LIBMVEC(cos)(real x);
real LIBMVEC(tan)(real x);

HELPER bool is_far(real x) { return fabs(x) > SHORT_REDUCTION_LIMIT; }

real cl_sin(real x) {
  real result = turn_sign(sine(of_radians(x)), as_word(x));
  return RARELY(is_far(x)) ? __cruller_libmvec_sin(x) : result;
}

real cl_cos(real x) {
  real result = cosine(of_radians(x));
  return RARELY(is_far(x)) ? __cruller_libmvec_cos(x) : result;
}

real cl_tan(real x) {
  Angle a = of_radians(x);
  real result = turn_sign(rising(a) / falling(a), quarter_bit(a.quarters, 0) ^ as_word(x));
  return RARELY(is_far(x)) ? __cruller_libmvec_tan(x) : result;
}

// Adding zero makes a zero positive, as these functions want it.
real cl_sinpi(real x) { return turn_sign(sine(of_half_turns(x)) + 0, as_word(x)); }
real cl_cospi(real x) { return cosine(of_half_turns(x)) + 0; }
real cl_tanpi(real x) { return sinpi(x) / cospi(x); }
