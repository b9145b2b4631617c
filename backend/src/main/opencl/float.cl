// The functions on floats.
typedef float real;
typedef float4 real4;
typedef int word;
typedef uint uword;
#define as_real as_float
#define as_word as_int
#define FRACTION_BITS 23
#define BIAS 127
#define LEAST_NORMAL FLT_MIN
#define EPSILON FLT_EPSILON
#define PI_LOW -0x1.777a5cp-24f

#include "common.h"
#include "exponent.h"
#include "geometric.h"
#include "half_turns.h"
#include "powers.h"
#include "remainder.h"

#include "float_elementary.h"

// A double has digits to spare for these.
float cl_pown(float x, int n) { return pow((double)x, (double)n); }
float cl_tgamma(float x) { return tgamma((double)x); }
float cl_lgamma(float x) { return lgamma((double)x); }
