//! global 512 256
//! in float 256 0.1 1
//! out float 131072
//! value int 64
//! tolerance 0.2
kernel void run(constant float4 *sphere, global float *light, int count) {
  float3 from = 0, along = normalize((float3)(get_global_id(0) / 256.0f - 1, get_global_id(1) / 256.0f - 0.5f, 1));
  float brightness = 0, weight = 1;
  for (int bounce = 0; bounce < 3; bounce++) {
    float nearest = INFINITY;
    int hit = -1;
    for (int i = 0; i < count; i++) {
      float3 to = sphere[i].xyz * 8 - (float3)(4, 4, -4) - from;
      float middle = dot(to, along), gap = sphere[i].w * sphere[i].w - dot(to, to) + middle * middle;
      if (gap < 0) continue;
      float t = middle - sqrt(gap);
      if (t > 0.01f && t < nearest) nearest = t, hit = i;
    }
    if (hit < 0) break;
    from += nearest * along;
    float3 normal = normalize(from - sphere[hit].xyz * 8 + (float3)(4, 4, -4));
    brightness += weight * (1 + normal.y);
    along -= 2 * dot(along, normal) * normal;
    weight *= 0.3f;
  }
  light[get_global_id(1) * 512 + get_global_id(0)] = brightness + 1;
}
