// Where a pixel lies and what its bits mean. Kernels are specialised on the channels and the tiling, so every choice
// that depends on them folds away. A colour is four words: floats or integers, as the channel type says.
#include "library.h"
#include "srgb.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef global uchar *image;

// One function for each constant of ImageField.
#define DECLARE_FIELD(name) int __attribute__((const)) __cruller_image_##name(image picture);
DECLARE_FIELD(WIDTH)
DECLARE_FIELD(HEIGHT)
DECLARE_FIELD(DEPTH)
DECLARE_FIELD(ROW_PITCH)
DECLARE_FIELD(SLICE_ROWS)
DECLARE_FIELD(CHANNEL_ORDER)
DECLARE_FIELD(CHANNEL_TYPE)
DECLARE_FIELD(TILING)
DECLARE_FIELD(IS_LARGE)
#define FIELD(picture, name) __cruller_image_##name(picture)

enum { LINEAR_LAYOUT, X_TILES, Y_TILES };

typedef struct {
  int order, type;
  uint channel_bytes, pixel_bytes;
  bool is_signed, is_integer, is_srgb, is_reversed;
} format;

HELPER format format_of(image picture) {
  int order = FIELD(picture, CHANNEL_ORDER), type = FIELD(picture, CHANNEL_TYPE);
  bool bytes = (type == CLK_SNORM_INT8) | (type == CLK_UNORM_INT8) | (type == CLK_SIGNED_INT8) |
               (type == CLK_UNSIGNED_INT8);
  bool words = (type == CLK_SIGNED_INT32) | (type == CLK_UNSIGNED_INT32) | (type == CLK_FLOAT);
  uint channel_bytes = bytes ? 1 : words ? 4 : 2;
  bool is_srgb = (order == CLK_sRGBA) | (order == CLK_sBGRA);
  bool is_reversed = (order == CLK_BGRA) | (order == CLK_sBGRA);
  uint channels = ((order == CLK_RGBA) | is_srgb | is_reversed) ? 4 : order == CLK_RG ? 2 : 1;
  bool is_signed = (type <= CLK_SNORM_INT16) | ((type >= CLK_SIGNED_INT8) & (type <= CLK_SIGNED_INT32));
  bool is_integer = (type >= CLK_SIGNED_INT8) & (type <= CLK_UNSIGNED_INT32);
  return (format){order, type, channel_bytes, channels * channel_bytes, is_signed, is_integer, is_srgb, is_reversed};
}

// A tile takes 4 KB. An X tile is 8 rows of 512 bytes; a Y tile is 8 columns, each 32 rows of 16 bytes.
HELPER image address_of(image picture, format f, int4 at) {
  uint column = at.x * f.pixel_bytes, row = at.y + at.z * FIELD(picture, SLICE_ROWS);
  uint pitch = FIELD(picture, ROW_PITCH);
  uint in_x_tiles = (column & ~511) * 8 + (row & 7) * 512 + (column & 511);
  uint in_y_tiles = (column & ~15) * 32 + (row & 31) * 16 + (column & 15);
  int tiling = FIELD(picture, TILING);
  uint rows_above = row & CHOOSE(tiling == LINEAR_LAYOUT, ~0, tiling == X_TILES ? ~7 : ~31);
  uint rest = CHOOSE(tiling == LINEAR_LAYOUT, column, tiling == X_TILES ? in_x_tiles : in_y_tiles);
  // Gathers are quickest with 32-bit offsets.
  return picture + CHOOSE(FIELD(picture, IS_LARGE), (ulong)rows_above * pitch + rest, (ulong)(rows_above * pitch + rest));
}

HELPER uint4 load_pixel(image picture, format f, int4 at) {
  image pixel = address_of(picture, f, at);
  uint4 bits = 0;
  if (f.pixel_bytes == 1) {
    bits.x = *pixel;
  } else if (f.pixel_bytes == 2) {
    bits.x = *(global ushort *)pixel;
  } else if (f.pixel_bytes == 4) {
    bits.x = *(global uint *)pixel;
  } else if (f.pixel_bytes == 8) {
    bits.xy = *(global uint2 *)pixel;
  } else {
    bits = *(global uint4 *)pixel;
  }
  return bits;
}

HELPER void store_pixel(image picture, format f, int4 at, uint4 bits) {
  image pixel = address_of(picture, f, at);
  if (f.pixel_bytes == 1) {
    *pixel = bits.x;
  } else if (f.pixel_bytes == 2) {
    *(global ushort *)pixel = bits.x;
  } else if (f.pixel_bytes == 4) {
    *(global uint *)pixel = bits.x;
  } else if (f.pixel_bytes == 8) {
    *(global uint2 *)pixel = bits.xy;
  } else {
    *(global uint4 *)pixel = bits;
  }
}

HELPER uint channel_mask(format f) { return ~0u >> (32 - 8 * f.channel_bytes); }
HELPER int greatest_channel(format f) { return channel_mask(f) >> f.is_signed; }
HELPER bool is_normalized(format f) { return f.type <= CLK_UNORM_INT16; }

// The stored channels, in the order of memory.
HELPER uint4 unpack(format f, uint4 bits) {
  uint4 shifted = CHOOSE(f.channel_bytes == 1, bits.xxxx >> (uint4)(0, 8, 16, 24), bits.xxyy >> (uint4)(0, 16, 0, 16));
  uint4 channels = CHOOSE(f.channel_bytes == 4, bits, shifted & channel_mask(f));
  int unused = 32 - 8 * f.channel_bytes;
  int4 whole = CHOOSE(f.is_signed, as_int4(channels << unused) >> unused, as_int4(channels));
  float4 fraction = convert_float4(whole) * (1.0f / greatest_channel(f));
  fraction = CHOOSE(f.is_signed, max(fraction, -1.0f), fraction);
  float4 halves = convert_float4(as_half4(convert_ushort4(channels)));
  uint4 plain = CHOOSE(f.type == CLK_HALF_FLOAT, as_uint4(halves), as_uint4(whole));
  return CHOOSE(is_normalized(f), as_uint4(fraction), plain);
}

HELPER uint4 pack(format f, uint4 channels) {
  int greatest = greatest_channel(f);
  float4 fraction = as_float4(channels);
  // Either way a NaN becomes 0.
  float4 signed_fraction = select(max(fraction, -1.0f), (float4)0, isnan(fraction));
  float4 scaled = min(CHOOSE(f.is_signed, signed_fraction, max((float4)0, fraction)), 1.0f) * greatest;
  // The nearest integer stands in the lowest bits of this sum.
  scaled += 0x1.8p23f;
  uint4 signed_whole = as_uint4(clamp(as_int4(channels), ~greatest, greatest));
  uint4 whole = CHOOSE(f.is_signed, signed_whole, min(channels, (uint)greatest));
  uint4 plain = CHOOSE(f.type == CLK_HALF_FLOAT, convert_uint4(as_ushort4(convert_half4(as_float4(channels)))), whole);
  uint4 c = CHOOSE(is_normalized(f), as_uint4(scaled), plain) & channel_mask(f);
  uint4 shorts = (uint4)(c.x | c.y << 16, c.z | c.w << 16, 0, 0);
  uint4 narrow = CHOOSE(f.channel_bytes == 1, (uint4)(c.x | c.y << 8 | c.z << 16 | c.w << 24), shorts);
  return CHOOSE(f.channel_bytes == 4, c, narrow);
}

// Bits that are all zero give the border colour.
HELPER uint4 colour_of(format f, uint4 bits) {
  uint4 c = unpack(f, bits);
  uint one = f.is_integer ? 1 : as_uint(1.0f);
  if (f.is_srgb) {
    c.xyz = as_uint3(from_srgb(as_float3(c.xyz)));
  }
  uint4 colour = CHOOSE(f.is_reversed, c.zyxw, c);
  colour = CHOOSE((f.order == CLK_R) | (f.order == CLK_DEPTH), (uint4)(c.x, 0, 0, one), colour);
  colour = CHOOSE(f.order == CLK_RG, (uint4)(c.xy, 0, one), colour);
  colour = CHOOSE(f.order == CLK_A, (uint4)(0, 0, 0, c.x), colour);
  colour = CHOOSE(f.order == CLK_LUMINANCE, (uint4)(c.xxx, one), colour);
  return CHOOSE(f.order == CLK_INTENSITY, c.xxxx, colour);
}

HELPER uint4 bits_of(format f, uint4 colour) {
  if (f.is_srgb) {
    colour.xyz = as_uint3(to_srgb(as_float3(colour.xyz)));
  }
  uint4 channels = CHOOSE(f.is_reversed, colour.zyxw, colour);
  return pack(f, CHOOSE(f.order == CLK_A, colour.wwww, channels));
}
