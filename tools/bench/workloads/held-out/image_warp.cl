//! global 640 480
//! local 8 8
//! image 800 600
//! out byte 1228800
//! tolerance 2e-2
kernel void run(read_only image2d_t picture, global uchar4 *out) {
  const sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;
  float2 offset = (float2)(get_global_id(0) / 640.0f, get_global_id(1) / 480.0f) - 0.5f;
  float bend = 1 + 0.8f * length(offset);
  float4 colour = read_imagef(picture, smooth, offset * bend + 0.5f);
  out[get_global_id(1) * 640 + get_global_id(0)] = convert_uchar4_sat(sqrt(colour) * 255);
}
