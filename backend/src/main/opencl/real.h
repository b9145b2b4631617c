// What the functions share that are written once for floats and doubles. The including file defines `real`.
#pragma once
#include "library.h"

#define PI ((real)M_PI)

// 2 to the power of n, which must be a normal number's exponent.
HELPER real power_of_two(int n) { return as_real((word)(n + BIAS) << FRACTION_BITS); }

// Whether x is neither zero, nor infinite, nor a NaN.
HELPER bool is_ordinary(real x) { return (x != 0) & isfinite(x); }

// Whether a whole number is odd.
HELPER bool is_odd(real whole) { return rint(whole / 2) != whole / 2; }
