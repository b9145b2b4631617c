// Samples a decaying sine wave.
kernel void damped_wave(global float *heights, float step) {
  float t = get_global_id(0) * step;
  heights[get_global_id(0)] = exp(-0.125f * t) * sin(t);
}
