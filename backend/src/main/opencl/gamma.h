// The gamma function on doubles: by its recurrence near zero, and by Stirling's series and reflection further out.
#include "real.h"

#define STIRLING_FROM 12
#define ROOT_OF_TWO_PI 2.5066282746310007

// 1 / gamma(1 + r) - 1, for r within a half of zero: a Chebyshev fit.
HELPER double inverse_gamma_excess(double r) {
  const double fit[] = {
      0x1.2788cfc6fb619p-1, -0x1.4fcf4026afa2ep-1, -0x1.5815e8fa27070p-5, 0x1.5512320b43fbfp-3,
      -0x1.59af103c33358p-5, -0x1.3b4af284842acp-7, 0x1.d919c527225ddp-8, -0x1.317112cdf1782p-10,
      -0x1.c364fccf31d2ap-13, 0x1.0c8a78a9e1af1p-13, -0x1.51cef9e68440bp-16, -0x1.4faca92f845e7p-20,
      0x1.3045d6e44720dp-20, -0x1.b9af0d0892934p-23, 0x1.5372033fab1cbp-28, 0x1.5ec1275340197p-28,
  };
  return horner(r, fit, 0, 15, 1) * r;
}

// The factors between gamma(x) and the gamma of a number within a half of 1. Each of them is exact.
HELPER double recurrence(double x) {
  double product = 1;
  for (double factor = x > 0.5 ? x - 1 : x, left = fabs(rint(x) - 1); left > 0; left--) {
    product *= factor;
    factor += x > 0 ? -1 : 1;
  }
  return product;
}

// What Stirling's formula lacks of the logarithm of gamma.
HELPER double stirling_series(double x) {
  const double terms[] = {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156};
  return horner(1 / (x * x), terms, 0, 6, 1) / x;
}

HELPER bool is_pole(double x) { return (x < 0) & (x == floor(x)); }

double cl_tgamma(double x) {
  if (fabs(x) < STIRLING_FROM) {
    double inverse = 1 + inverse_gamma_excess(x - rint(x));
    double product = recurrence(x);
    return CHOOSE(is_pole(x), (double)NAN, CHOOSE(x > 0.5, product / inverse, 1 / (product * inverse)));
  }
  // Past 200 every result is infinite or zero. Up to there, the square root of the power stays in range.
  double size = min(fabs(x), 200.0);
  double root = pow(size, size / 2 - 0.25);
  double rest = root * exp(-size) * mad(expm1(stirling_series(size)), ROOT_OF_TWO_PI, ROOT_OF_TWO_PI);
  return CHOOSE(is_pole(x), (double)NAN, CHOOSE(x > 0, root * rest, M_PI / (size * sinpi(x) * rest) / root));
}

double cl_lgamma(double x) {
  double size = fabs(x);
  if (size < STIRLING_FROM) {
    double steps = log(fabs(recurrence(x)));
    return CHOOSE(x > 0.5, steps, -steps) - log1p(inverse_gamma_excess(x - rint(x)));
  }
  double positive = mad(size - 0.5, log(size) - 1, stirling_series(size) + 0.41893853320467274);
  double reflected = -log(fabs(size * sinpi(x)) / M_PI);
  return CHOOSE(isinf(x) | is_pole(x), (double)INFINITY, CHOOSE(x > 0, positive, reflected - positive));
}
