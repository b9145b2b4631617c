//! global 131072
//! in float 524288 0 1
//! in float 524288 0 1
//! out float 524288
//! tolerance 1e-6
kernel void run(global const float4 *x, global const float4 *y, global float4 *z) {
  size_t i = get_global_id(0);
  z[i] = 3 * x[i] + y[i];
}
