//! global 16384
//! local 64
//! in float 4194304 0 1
//! out float 16384
//! tolerance 1e-4
kernel void run(global const float16 *in, global float *out) {
  size_t at = get_group_id(0) * get_local_size(0) * 16 + get_local_id(0);
  float16 sum = 0;
  for (int i = 0; i < 16; i++) sum += in[at + i * get_local_size(0)];
  float8 eight = sum.lo + sum.hi;
  out[get_global_id(0)] = dot(eight.lo + eight.hi, (float4)(1));
}
