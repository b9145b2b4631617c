//! global 262144
//! in int 262144 0 1000
//! in int 262144 0 1000
//! out int 262144
//! value int 262000
kernel void run(global const int *a, global const int *b, global int *c, uint n) {
  size_t i = get_global_id(0);
  if (i < n) c[i] = a[i] + b[i];
}
