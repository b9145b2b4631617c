//! global 16384
//! local 128
//! in float 65536 0 20
//! in int 1048576 0 16384
//! out float 65536
//! value int 64
//! tolerance 1e-2
kernel void run(global const float4 *position, global const int *neighbour, global float4 *force, int count) {
  int i = get_global_id(0);
  float4 here = position[i], sum = 0;
  for (int j = 0; j < count; j++) {
    float4 d = here - position[neighbour[j * get_global_size(0) + i]];
    float r2 = d.x * d.x + d.y * d.y + d.z * d.z + 1;
    if (r2 < 200) {
      float inverse = 1 / r2, sixth = inverse * inverse * inverse;
      sum.xyz += d.xyz * (inverse * sixth * (1.5f * sixth - 2));
    }
  }
  force[i] = sum;
}
