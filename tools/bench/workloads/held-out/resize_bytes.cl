//! global 1280 720
//! in byte 1555200 0 256
//! out byte 2764800
//! value int 960
//! value int 540
//! tolerance 1e-2
kernel void run(global const uchar *in, global uchar *out, int width, int height) {
  int2 to = (int2)(get_global_id(0), get_global_id(1));
  float2 from = convert_float2(to) * (float2)((width - 1) / 1280.0f, (height - 1) / 720.0f), whole;
  float2 part = fract(from, &whole);
  int at = (int)whole.y * width + (int)whole.x;
  float3 upper = mix(convert_float3(vload3(at, in)), convert_float3(vload3(at + 1, in)), part.x);
  float3 lower = mix(convert_float3(vload3(at + width, in)), convert_float3(vload3(at + width + 1, in)), part.x);
  vstore3(convert_uchar3_sat_rte(mix(upper, lower, part.y)), to.y * 1280 + to.x, out);
}
