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

#include "real_functions.h"

#include "gamma.h"
