//! global 524288
//! in float 2097152 -1 1
//! in float 2097152 0 1
//! out float 2097152
//! tolerance 1e-4
kernel void run(global const float4 *normal, global const float4 *albedo, global float4 *colour) {
  size_t i = get_global_id(0);
  float3 n = normalize(normal[i].xyz), light = (float3)(0.48f, 0.6f, 0.64f);
  float diffuse = max(dot(n, light), 0.0f);
  float3 mirrored = 2 * diffuse * n - light;
  float gloss = pown(clamp(mirrored.z, 0.0f, 1.0f), 8);
  colour[i] = (float4)(mix(albedo[i].zyx * diffuse, (float3)(1), gloss), albedo[i].w);
}
