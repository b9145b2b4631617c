// Intel's sub-group functions, which clang's table of built-ins lacks. This file stands before the program, so the
// names of its macros are reserved ones, and its functions have no parameter names for a program's macros to change.
#pragma clang system_header

#if __OPENCL_C_VERSION__ >= 120
#define cl_intel_required_subgroup_size 1

#define __CRULLER_FN __attribute__((__overloadable__, __convergent__))

#define __CRULLER_SHUFFLES(__t)                                 \
  __t __CRULLER_FN intel_sub_group_shuffle(__t, uint);           \
  __t __CRULLER_FN intel_sub_group_shuffle_xor(__t, uint);       \
  __t __CRULLER_FN intel_sub_group_shuffle_down(__t, __t, uint); \
  __t __CRULLER_FN intel_sub_group_shuffle_up(__t, __t, uint);

#define __CRULLER_BROADCAST(__t) __t __CRULLER_FN intel_sub_group_broadcast(__t, uint);

#define __CRULLER_UP_TO_8(__each, __t) __each(__t) __each(__t##2) __each(__t##3) __each(__t##4) __each(__t##8)
#define __CRULLER_VECTOR_SHUFFLES(__t) __CRULLER_UP_TO_8(__CRULLER_SHUFFLES, __t) __CRULLER_SHUFFLES(__t##16)

#define __CRULLER_COLLECTIVE(__t, __name)              \
  __t __CRULLER_FN intel_sub_group_##__name##_add(__t); \
  __t __CRULLER_FN intel_sub_group_##__name##_min(__t); \
  __t __CRULLER_FN intel_sub_group_##__name##_max(__t);

#define __CRULLER_SHORTS(__t)                                                       \
  __CRULLER_VECTOR_SHUFFLES(__t) __CRULLER_UP_TO_8(__CRULLER_BROADCAST, __t)        \
  __CRULLER_COLLECTIVE(__t, reduce) __CRULLER_COLLECTIVE(__t, scan_inclusive) \
  __CRULLER_COLLECTIVE(__t, scan_exclusive)

#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_read_write_images)
#define __CRULLER_READ_WRITE(__t, __suffix)                                             \
  __t __CRULLER_FN intel_sub_group_block_read##__suffix(__read_write image2d_t, int2); \
  void __CRULLER_FN intel_sub_group_block_write##__suffix(__read_write image2d_t, int2, __t);
#else
#define __CRULLER_READ_WRITE(__t, __suffix)
#endif

#define __CRULLER_BLOCK(__t, __word, __suffix)                                                 \
  __t __CRULLER_FN intel_sub_group_block_read##__suffix(const __global __word *);              \
  __t __CRULLER_FN intel_sub_group_block_read##__suffix(__read_only image2d_t, int2);          \
  void __CRULLER_FN intel_sub_group_block_write##__suffix(__global __word *, __t);             \
  void __CRULLER_FN intel_sub_group_block_write##__suffix(__write_only image2d_t, int2, __t); \
  __CRULLER_READ_WRITE(__t, __suffix)

#define __CRULLER_BLOCKS(__word, __suffix)                                                  \
  __CRULLER_BLOCK(__word, __word, __suffix) __CRULLER_BLOCK(__word##2, __word, __suffix##2) \
  __CRULLER_BLOCK(__word##4, __word, __suffix##4) __CRULLER_BLOCK(__word##8, __word, __suffix##8)

__CRULLER_VECTOR_SHUFFLES(float)
__CRULLER_VECTOR_SHUFFLES(int)
__CRULLER_VECTOR_SHUFFLES(uint)
// The extension has these only as scalars, but programs such as CLBlast shuffle their vectors too.
__CRULLER_VECTOR_SHUFFLES(long)
__CRULLER_VECTOR_SHUFFLES(ulong)
__CRULLER_VECTOR_SHUFFLES(double)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__CRULLER_VECTOR_SHUFFLES(half)
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
__CRULLER_SHORTS(short)
__CRULLER_SHORTS(ushort)
__CRULLER_BLOCKS(uint, )
__CRULLER_BLOCKS(uint, _ui)
__CRULLER_BLOCKS(ushort, _us)
#endif
