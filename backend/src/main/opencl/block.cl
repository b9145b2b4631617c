// One work-item's word, of 2 or 4 bytes, in a block read or write of an image. Columns count bytes, which are not
// converted. A read past an edge repeats the edge's pixel, and a write there is dropped.
#include "pixel.h"

HELPER image byte_at(image picture, int column, int row) {
  format bytes = format_of(picture);
  bytes.pixel_bytes = 1;
  return address_of(picture, bytes, (int4)(column, row, 0, 0));
}

HELPER int row_bytes(image picture) { return FIELD(picture, WIDTH) * format_of(picture).pixel_bytes; }

// An aligned word never straddles two columns of a tile.
HELPER bool is_whole(image picture, int start, int column, int bytes) {
  return ((start & (bytes - 1)) == 0) & ((uint)column < (row_bytes(picture) & -bytes));
}

uint cl_read_block(image picture, int start, int row, int lane, int bytes) {
  int column = start + lane * bytes;
  row = clamp(row, 0, FIELD(picture, HEIGHT) - 1);
  if (!RARELY(!is_whole(picture, start, column, bytes))) {
    image word = byte_at(picture, column, row);
    return bytes == 2 ? *(global ushort *)word : *(global uint *)word;
  }
  int pixel_bytes = format_of(picture).pixel_bytes;
  uint word = 0;
#pragma nounroll
  for (int i = 0; i < bytes; i++) {
    int pixel = clamp((column + i) & -pixel_bytes, 0, row_bytes(picture) - pixel_bytes);
    word |= (uint)*byte_at(picture, pixel + ((column + i) & (pixel_bytes - 1)), row) << (8 * i);
  }
  return word;
}

void cl_write_block(image picture, int start, int row, int lane, int bytes, uint word) {
  int column = start + lane * bytes;
  if ((uint)row >= FIELD(picture, HEIGHT)) {
    return;
  }
  if (RARELY(!is_whole(picture, start, column, bytes))) {
#pragma nounroll
    for (int i = 0; i < bytes; i++) {
      if ((uint)(column + i) < row_bytes(picture)) {
        *byte_at(picture, column + i, row) = word >> (8 * i);
      }
    }
  } else if (bytes == 2) {
    *(global ushort *)byte_at(picture, column, row) = word;
  } else {
    *(global uint *)byte_at(picture, column, row) = word;
  }
}
