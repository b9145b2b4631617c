// The functions on doubles.
typedef double real;
typedef double4 real4;
typedef long word;
typedef ulong uword;
#define as_real as_double
#define as_word as_long
#define FRACTION_BITS 52
#define BIAS 1023
#define LEAST_NORMAL DBL_MIN
#define EPSILON DBL_EPSILON
#include "double_numbers.h"

#include "common.h"
#include "exponent.h"
#include "exponential.h"
#include "geometric.h"
#include "inverse_trigonometry.h"
#include "logarithm.h"
#include "powers.h"
#include "remainder.h"
#include "trigonometry.h"

#include "gamma.h"
