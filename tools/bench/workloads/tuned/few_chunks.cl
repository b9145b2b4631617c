//! global 8
//! local 1
//! in int 4194304 0 1000000
//! out int 8
//! value int 524288
kernel void run(global const int *in, global int *least, int share) {
  int best = INT_MAX;
  for (size_t i = get_global_id(0) * share; i < (get_global_id(0) + 1) * share; i++) best = min(best, in[i] ^ 77);
  least[get_global_id(0)] = best;
}
