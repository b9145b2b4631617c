// Copies between global and local memory, by the size of an element. Strides count elements. One host thread runs a
// whole group, so sharing a copy out would gain nothing: the first work-item makes all of it, in blocks where it can.

typedef ulong8 __attribute__((aligned(1))) block;

#define DEFINE_COPY(bytes, element)                                                                            \
  void cl_copy##bytes(element *to, size_t to_stride, const element *from, size_t from_stride, size_t count) { \
    if (get_local_linear_id() != 0) return;                                                                    \
    size_t done = 0, in_block = sizeof(block) / bytes;                                                         \
    if (in_block > 1 && to_stride == 1 && from_stride == 1) {                                                  \
      for (; count - done >= in_block; done += in_block) *(block *)(to + done) = *(const block *)(from + done); \
    }                                                                                                          \
    for (; done < count; done++) to[done * to_stride] = from[done * from_stride];                              \
  }

DEFINE_COPY(1, uchar)
DEFINE_COPY(2, ushort)
DEFINE_COPY(4, uint)
DEFINE_COPY(8, ulong)
DEFINE_COPY(16, ulong2)
DEFINE_COPY(32, ulong4)
DEFINE_COPY(64, ulong8)
DEFINE_COPY(128, ulong16)
