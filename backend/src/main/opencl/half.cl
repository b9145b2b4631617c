// The functions on halves that rounding a float's result would get wrong. All others are computed that way.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// The product is exact as a float. The sum is rounded to odd, so that its rounding to a half sees no false tie.
half cl_fma(half a, half b, half c) {
  float product = (float)a * b, sum = product + c;
  float from_c = sum - product, lost = (product - (sum - from_c)) + (c - from_c);
  int inward = (as_int(lost) ^ as_int(sum)) >> 31;
  return as_float(fabs(lost) > 0 ? (as_int(sum) + inward) | 1 : as_int(sum));
}

half cl_fract(half x) {
  float whole, fraction = fract((float)x, &whole);
  return fraction > 0x1.ffcp-1f ? 0x1.ffcp-1f : fraction;
}

half cl_nextafter(half x, half y) {
  float from = x, to = y;
  short next = as_short(x) + ((from < to) == (from > 0) ? 1 : -1);
  next = from == 0 ? (as_short(y) & 0x8000) | 1 : next;
  next = from == to ? as_short(y) : next;
  next = isunordered(from, to) ? 0x7e00 : next;
  return as_half(next);
}
