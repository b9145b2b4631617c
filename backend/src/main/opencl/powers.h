// pow and its relatives.
#pragma once
#include "exponential.h"
#include "geometric.h"
#include "logarithm.h"

// x to the power of y + y_low, with powr's special cases. A large y magnifies the logarithm's error, so that is kept
// as the sum of two numbers.
HELPER real power(real x, real y, real y_low) {
  Octaves parts = octaves_of(x);
  real f = parts.excess, u = f / mad(f, (real)0.5f, (real)1), square = u * u, cube = square * u;
  // What rounding took from u, times the logarithm's slope there.
  real lost = fma(u, -0.5f * f, f - u) * mad(u, (real)-0.5f, (real)1);
  lost = mad(lost, square / 4, lost);
  if (sizeof(real) == sizeof(double)) {
    lost = mad(mad(fma(u, u, -square), u, fma(square, u, -cube)), (real)1 / 12, lost);
  }
  real octaves = parts.exponent * LN2_HEAD, sum = octaves + u, tail = atanh_tail(u);
  lost += mad(parts.exponent, LN2_REST, (octaves - sum) + u);
  real high = fma(cube, tail, sum), low = fma(cube, tail, sum - high) + lost;
  real product = y * high, product_low = mad(y, low, fma(y, high, -product));
  return exp_of_sum(product, y_low == 0 ? product_low : mad(y_low, high, product_low));
}

// pow(x, y), given what powr makes of the magnitude of x.
HELPER real signed_power(real x, real y, real result) {
  if (RARELY(signbit(x) | isnan(result))) {
    bool whole = y == rint(y);
    result = CHOOSE((y == 0) | (x == 1) | ((x == -1) & whole), (real)1, result);
    result = CHOOSE(whole & is_odd(y), copysign(result, x), result);
    result = CHOOSE(!whole & (x < 0) & isfinite(x), (real)NAN, result);
  }
  return result;
}

real cl_powr(real x, real y) { return power(x, y, 0); }
real cl_pow(real x, real y) { return signed_power(x, y, powr(fabs(x), y)); }

real cl_pown(real x, int n) {
  // A float holds each of the two parts exactly, but not always their sum.
  real y = n, y_low = sizeof(real) > sizeof n ? 0 : ((real)(n & -256) - y) + (real)(n & 255);
  real result = turn_sign(power(fabs(x), y, y_low), as_word(x) & (word)((uword)n << (WORD_BITS - 1)));
  return CHOOSE(n == 0, (real)1, result);
}

// The squares stay in range unless both numbers are tiny or one is huge.
real cl_hypot(real x, real y) {
  real squared = mad(x, x, y * y);
  if (RARELY(!is_accurate(squared))) {
    real factor = rescaling(squared);
    real rescaled = sqrt(mad(x * factor, x * factor, (y * factor) * (y * factor))) / factor;
    return CHOOSE(isinf(x) | isinf(y), (real)INFINITY, rescaled);
  }
  return sqrt(squared);
}

real cl_rootn(real x, int n) {
  real inverse = 1 / (real)n;
  real root = pow(fabs(x), inverse);
  // pow magnifies the rounding of 1 / n by the logarithm of x.
  real lost = fma(-inverse, (real)n, (real)1) * inverse;
  root = CHOOSE(is_ordinary(root), mad(root, lost * log(fabs(x)), root), root);
  root = CHOOSE(n & 1, copysign(root, x), root);
  return CHOOSE((n == 0) | ((x < 0) & !(n & 1)), (real)NAN, root);
}

real LIBMVEC(cbrt)(real x);

// libmvec's root is up to 3 ulp off, and a step of Newton's method mends that.
real cl_cbrt(real x) {
  real root = __cruller_libmvec_cbrt(x);
  return CHOOSE(is_ordinary(x), mad(x / (root * root) - root, (real)1 / 3, root), root);
}
