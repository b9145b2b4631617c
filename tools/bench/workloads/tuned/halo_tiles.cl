//! global 1024 1024
//! local 16 16
//! in float 1048576 0 1
//! in float 25 0 1
//! out float 1048576
//! value int 1024
//! tolerance 1e-4
kernel void run(global const float *in, constant float *weight, global float *out, int n) {
  local float tile[20 * 20];
  int lx = get_local_id(0), ly = get_local_id(1), left = get_group_id(0) * 16 - 2, top = get_group_id(1) * 16 - 2;
  for (int i = ly * 16 + lx; i < 400; i += 256) {
    int x = left + i % 20, y = top + i / 20;
    tile[i] = x >= 0 && x < n && y >= 0 && y < n ? in[y * n + x] : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int j = 0; j < 5; j++)
    for (int i = 0; i < 5; i++) sum += weight[j * 5 + i] * tile[(ly + j) * 20 + lx + i];
  out[get_global_id(1) * n + get_global_id(0)] = sum;
}
