//! global 262144
//! local 128
//! in float 1048576 -1 1
//! out float 1048576
//! tolerance 1e-3
kernel void run(global const float2 *in, global float2 *out) {
  local float2 data[256];
  int l = get_local_id(0), base = get_group_id(0) * 256;
  float2 a = in[base + l], b = in[base + l + 128];
  for (int span = 1; span < 256; span *= 2) {
    int k = l & (span - 1), to = (l - k) * 2 + k;
    float c, s = sincos(-M_PI_F * k / span, &c);
    b = (float2)(b.x * c - b.y * s, b.x * s + b.y * c);
    data[to] = a + b, data[to + span] = a - b;
    barrier(CLK_LOCAL_MEM_FENCE);
    a = data[l], b = data[l + 128];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[base + l] = a, out[base + l + 128] = b;
}
