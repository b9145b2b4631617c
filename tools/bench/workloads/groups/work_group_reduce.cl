//! global 2097152
//! local 256
//! options -cl-std=CL3.0
//! in float 2097152 0 1
//! out float 2097152
//! tolerance 1e-4
kernel void run(global const float *in, global float *out) {
  float x = in[get_global_id(0)];
  out[get_global_id(0)] = (x - work_group_broadcast(x, 0)) / work_group_reduce_add(x);
}
