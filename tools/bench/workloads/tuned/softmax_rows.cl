//! global 98304
//! local 24
//! in float 1228800 -5 5
//! out float 1228800
//! value int 300
//! tolerance 1e-4
kernel void run(global const float *in, global float *out, int width) {
  local float shared[24];
  int l = get_local_id(0), size = get_local_size(0);
  in += get_group_id(0) * width, out += get_group_id(0) * width;
  float most = -INFINITY, sum = 0;
  for (int i = l; i < width; i += size) most = fmax(most, in[i]);
  shared[l] = most;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < size; i++) most = fmax(most, shared[i]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = l; i < width; i += size) sum += out[i] = exp(in[i] - most);
  shared[l] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (l == 0)
    for (int i = 1; i < size; i++) shared[0] += shared[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = l; i < width; i += size) out[i] /= shared[0];
}
