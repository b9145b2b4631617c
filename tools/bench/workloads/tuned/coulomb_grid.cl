//! global 128 128
//! local 16 8
//! in float 4096 0 64
//! out float 16384
//! value int 1024
//! options -cl-fast-relaxed-math
//! tolerance 1e-3
kernel void run(constant float4 *atoms, global float *energy, int n) {
  float x = get_global_id(0) * 0.5f, y = get_global_id(1) * 0.5f, sum = 0;
  for (int a = 0; a < n; a++) {
    float dx = x - atoms[a].x, dy = y - atoms[a].y;
    sum += atoms[a].w * native_rsqrt(dx * dx + dy * dy + atoms[a].z);
  }
  energy[get_global_id(1) * 128 + get_global_id(0)] = sum;
}
