// The functions on doubles for which libmvec touches or passes OpenCL's error bound.
#include "real.h"

#define LN2_LOW 0x1.abc9e3b39803fp-56

// exp(x - n * ln 2) - 1, where that argument is within half of ln 2: a Chebyshev fit.
HELPER double reduced_expm1(double x, double n) {
  double high = fma(n, -M_LN2, x), low = n * -LN2_LOW, r = high + low;
  double p = mad(0x1.af38a71a18cb9p-26, r, 0x1.2891834686c7ep-22);
  p = mad(p, r, 0x1.71de0daf7a6ccp-19);
  p = mad(p, r, 0x1.a019b90eefe8ep-16);
  p = mad(p, r, 0x1.a01a01a7c3d59p-13);
  p = mad(p, r, 0x1.6c16c1788b646p-10);
  p = mad(p, r, 0x1.11111111109b4p-7);
  p = mad(p, r, 0x1.5555555553d64p-5);
  p = mad(p, r, 0x1.5555555555556p-3);
  p = mad(p, r, 0x1.0000000000001p-1);
  return high + mad(p, r * r, low);
}

double cl_exp(double x) {
  x = min(max(x, -1418.0), 710.0);
  double rounded = fma(x, M_LOG2E, SCALE_ROUNDER);
  return scale(1 + reduced_expm1(x, rounded - SCALE_ROUNDER), rounded);
}

double cl_expm1(double x) {
  double bounded = min(max(x, -40.0), 710.0);
  double rounded = fma(bounded, M_LOG2E, SCALE_ROUNDER);
  // The whole power may overflow where the result does not.
  double half_power = scale(0.5, rounded);
  double result = 2 * fma(half_power, reduced_expm1(bounded, rounded - SCALE_ROUNDER), half_power - 0.5);
  return CHOOSE(fabs(x) < EPSILON / 4, x, result);
}

double LIBMVEC(log1p)(double x);

// With 1 + x = 2^n * (1 + f) and s = f / (2 + f), the logarithm of 1 + f is twice the series of atanh s.
double cl_log1p(double x) {
  double sum = 1 + x;
  if (RARELY(!((sum > 0) & (sum < INFINITY)))) {
    return __cruller_libmvec_log1p(x);
  }
  long n = (as_long(sum) - as_long(M_SQRT1_2)) >> FRACTION_BITS;
  double f = as_double(as_long(sum) - (n << FRACTION_BITS)) - 1;
  double s = f / (2 + f), series = 0;
#pragma unroll
  for (int power = 21; power > 1; power -= 2) {
    series = mad(series, s * s, 2.0 / power);
  }
  double lost = mad((double)(int)n, LN2_LOW, (x - (sum - 1)) / sum);
  double result = fma((double)(int)n, M_LN2, f + mad(s, mad(series, s * s, -f), lost));
  return CHOOSE(sum == 1, x, result);
}
