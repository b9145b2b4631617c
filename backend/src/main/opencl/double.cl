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
#define PI_LOW 0x1.1a62633145c07p-53

#include "common.h"
#include "exponent.h"
#include "geometric.h"
#include "half_turns.h"
#include "powers.h"
#include "remainder.h"

#include "double_elementary.h"
#include "gamma.h"

double cl_pown(double x, int n) { return pow(x, (double)n); }
