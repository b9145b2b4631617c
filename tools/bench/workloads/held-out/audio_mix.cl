//! global 524288
//! in int 1048576 0 2000000000
//! out int 524288
//! value float 0.7
//! tolerance 1e-4
kernel void run(global const short4 *frames, global short2 *out, float gain) {
  float4 f = convert_float4(frames[get_global_id(0)]) / 32768;
  out[get_global_id(0)] = convert_short2_sat_rte(tanh((f.lo + f.hi) * gain) * 32767);
}
