// The relatives of pow.
#include "real.h"

real cl_powr(real x, real y) {
  bool undefined = (x < 0) | isunordered(x, y) | ((y == 0) & !is_ordinary(x)) | ((x == 1) & isinf(y));
  return CHOOSE(undefined, (real)NAN, pow(fabs(x), y));
}

real cl_native_powr(real x, real y) { return exp2(CHOOSE(y == 0, y, y * log2(x))); }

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
