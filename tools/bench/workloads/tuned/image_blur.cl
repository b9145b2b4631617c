//! global 512 512
//! image 512 512
//! out float 1048576
//! tolerance 1e-4
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant float weights[5] = {0.06f, 0.24f, 0.4f, 0.24f, 0.06f};

kernel void run(read_only image2d_t picture, global float4 *out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++)
      sum += weights[dy + 2] * weights[dx + 2] * read_imagef(picture, nearest, at + (int2)(dx, dy));
  out[at.y * get_global_size(0) + at.x] = sum;
}
