// What the library's files share. A function named cl_NAME is the built-in NAME, on scalars. Work-items run it as
// SIMD lanes, so it selects between values where it can, and branches only around what is rare and slow.
#pragma once

#define HELPER static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(condition, 0)

// Unlike ?:, this computes both values first, which leaves no branch.
#define CHOOSE(condition, if_true, if_false) \
  ({ __auto_type chosen = (if_true); __auto_type other = (if_false); (condition) ? chosen : other; })
