// Copies that a work-group shares out among its work-items. An element is `width` words; strides count elements.
#define DEFINE_COPY(bits, word)                                                                                     \
  void cl_copy##bits(word *to, size_t to_stride, const word *from, size_t from_stride, size_t count, size_t width) { \
    size_t work_items = get_local_size(0) * get_local_size(1) * get_local_size(2);                                  \
    bool dense = (to_stride == 1) & (from_stride == 1);                                                             \
    for (size_t i = get_local_linear_id(); i < count * width; i += work_items) {                                    \
      size_t element = dense ? 0 : i / width;                                                                       \
      to[i + element * (to_stride - 1) * width] = from[i + element * (from_stride - 1) * width];                    \
    }                                                                                                               \
  }

DEFINE_COPY(8, uchar)
DEFINE_COPY(16, ushort)
DEFINE_COPY(32, uint)
DEFINE_COPY(64, ulong)
