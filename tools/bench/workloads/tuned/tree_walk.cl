//! global 131072
//! in float 1048576 0 1
//! in int 4096 0 8
//! in float 4096 0 1
//! out int 131072
kernel void run(global const float *sample, global const int *feature, global const float *threshold, global int *leaf) {
  global const float *mine = sample + 8 * get_global_id(0);
  int node = 1;
  while (node < 4096 && threshold[node] > 0.03f) node = 2 * node + (mine[feature[node]] > threshold[node]);
  leaf[get_global_id(0)] = node;
}
