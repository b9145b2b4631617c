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
#include "float_numbers.h"

#include "real_functions.h"

#include "error_function.h"
#include "native.h"

// A double has digits to spare for these.
float cl_tgamma(float x) { return tgamma((double)x); }
float cl_lgamma(float x) { return lgamma((double)x); }
