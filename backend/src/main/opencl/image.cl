// Image reads and writes. Every image is a box: its first `dimensions` coordinates are sampled, and if it is
// `layered`, z picks a layer. Those two arguments, and nearly always the sampler, are constants when it is linked.
#include "pixel.h"

#define ADDRESSING_MASK 0xe

typedef struct {
  image picture;
  format format;
  int4 size;
  int4 sampled;  // True for each axis that the sampler applies to.
  int addressing;
} view;

HELPER view view_of(image picture, int dimensions, int layered, int sampler) {
  int height = CHOOSE(dimensions > 1, FIELD(picture, HEIGHT), 1);
  int depth = CHOOSE((dimensions > 2) | layered, FIELD(picture, DEPTH), 1);
  int4 size = (int4)(FIELD(picture, WIDTH), height, depth, 1);
  return (view){picture, format_of(picture), size, (int4)(0, 1, 2, 3) < dimensions, sampler & ADDRESSING_MASK};
}

HELPER bool is_inside(view v, int4 at) {
  uint4 place = as_uint4(at), size = as_uint4(v.size);
  return (place.x < size.x) & (place.y < size.y) & (place.z < size.z);
}

HELPER int4 to_edge(view v, int4 at) { return min(max(at, 0), v.size - 1); }

// Outside the image lies the border colour if the sampler clamps to it, and else the nearest edge.
HELPER uint4 texel(view v, int4 at) {
  uint4 bits = load_pixel(v.picture, v.format, to_edge(v, at));
  return colour_of(v.format, CHOOSE((v.addressing == CLK_ADDRESS_CLAMP) & !is_inside(v, at), (uint4)0, bits));
}

uint4 cl_read_at(image picture, int dimensions, int layered, int sampler, int4 at) {
  view v = view_of(picture, dimensions, layered, sampler);
  bool has_border = v.addressing == CLK_ADDRESS_CLAMP;
  at = select(to_edge(v, at), at, v.sampled & -has_border);
  // With a border, even the lanes at an edge keep neighbouring addresses.
  uint4 bits = 0;
  if (!has_border | is_inside(v, at)) {
    bits = load_pixel(picture, v.format, at);
  }
  return colour_of(v.format, bits);
}

// The position in pixels, at most one outside the image so that it fits an integer.
HELPER float4 in_pixels(view v, int sampler, float4 position) {
  float4 size = convert_float4(v.size);
  position = CHOOSE(v.addressing == CLK_ADDRESS_REPEAT, position - floor(position), position);
  position = CHOOSE(v.addressing == CLK_ADDRESS_MIRRORED_REPEAT, fabs(position - 2 * rint(position / 2)), position);
  position = CHOOSE(sampler & CLK_NORMALIZED_COORDS_TRUE, position * size, position);
  return min(max(position, -1.0f), size + 1);
}

// The pixel for each sampled axis, wrapped around if the sampler repeats; the layer; and 0 for the other axes.
HELPER int4 place(view v, int layered, int4 pixel, float4 position) {
  int4 wrapped = pixel + (v.size & (pixel < 0)) - (v.size & (pixel >= v.size));
  int layer = convert_int_rte(min(max(0.0f, position.z), v.size.z - 1.0f));
  int4 unsampled = (int4)(0, 0, layered ? layer : 0, 0);
  return select(unsampled, CHOOSE(v.addressing == CLK_ADDRESS_REPEAT, wrapped, pixel), v.sampled);
}

__attribute__((always_inline))
uint4 cl_sample_nearest(image picture, int dimensions, int layered, int sampler, float4 position) {
  view v = view_of(picture, dimensions, layered, sampler);
  return texel(v, place(v, layered, convert_int4_rtn(in_pixels(v, sampler, position)), position));
}

// Unlike mix, this leaves an infinite texel infinite.
HELPER float4 blend(float4 low, float4 high, float weight) { return mad(high, weight, low * (1 - weight)); }

HELPER float4 filter_row(view v, int4 low, int high_x, float4 weight) {
  return blend(as_float4(texel(v, low)), as_float4(texel(v, (int4)(high_x, low.yzw))), weight.x);
}

HELPER float4 filter_slice(view v, int4 low, int2 high, float4 weight) {
  int4 below = (int4)(low.x, high.y, low.zw);
  return blend(filter_row(v, low, high.x, weight), filter_row(v, below, high.x, weight), weight.y);
}

HELPER uint4 sample(image picture, int dimensions, int layered, int sampler, float4 position) {
  if (!(sampler & CLK_FILTER_LINEAR)) {
    return cl_sample_nearest(picture, dimensions, layered, sampler, position);
  }
  view v = view_of(picture, dimensions, layered, sampler);
  float4 corner = in_pixels(v, sampler, position) - 0.5f;
  float4 weight = corner - floor(corner);
  int4 pixel = convert_int4(floor(corner));
  int4 low = place(v, layered, pixel, position), high = place(v, layered, pixel + 1, position);
  if (dimensions == 1) {
    return as_uint4(filter_row(v, low, high.x, weight));
  }
  float4 front = filter_slice(v, low, high.xy, weight);
  if (dimensions == 2) {
    return as_uint4(front);
  }
  return as_uint4(blend(front, filter_slice(v, (int4)(low.xy, high.zw), high.xy, weight), weight.z));
}

// One function for each count of dimensions, so that no more texel reads are linked than are needed.
#define DEFINE_SAMPLE(n)                                                                           \
  uint4 cl_sample##n##d(image picture, int dimensions, int layered, int sampler, float4 position) { \
    return sample(picture, n, layered, sampler, position);                                         \
  }
DEFINE_SAMPLE(1)
DEFINE_SAMPLE(2)
DEFINE_SAMPLE(3)

void cl_write_image(image picture, int dimensions, int layered, int4 at, uint4 colour) {
  view v = view_of(picture, dimensions, layered, CLK_ADDRESS_NONE);
  if (is_inside(v, at)) {
    store_pixel(picture, v.format, at, bits_of(v.format, colour));
  }
}
