//! global 1001 999
//! local 7 9
//! in float 999999 0 1
//! out float 999999
//! tolerance 1e-5
kernel void run(global const float *in, global float *out) {
  local float tile[9][7];
  int x = get_local_id(0), y = get_local_id(1), at = get_global_id(1) * get_global_size(0) + get_global_id(0);
  tile[y][x] = in[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int i = 0; i < 7; i++) sum += tile[y][i];
  for (int i = 0; i < 9; i++) sum += tile[i][x];
  out[at] = tile[y][x] - sum / 16;
}
