// The source of the samples beside it. A stored binary has the layouts of all that it shares with the runtime built in.
kernel void scale(global int *p, int factor) { p[get_global_id(0)] *= factor; }

#if __OPENCL_C_VERSION__ >= 200
global int total = 5;
constant int numbers[] = {1, 2, 3};
constant int *constant places[] = {numbers + 2, numbers};

kernel void mix_all(global int *out, read_only image2d_t picture, sampler_t sampler, local int *scratch, float2 v,
                    write_only pipe int packets) {
  int i = get_global_id(0), packet = 77, own[8];
  for (int j = 0; j < get_local_size(0); j++) own[j] = j * j;
  scratch[i] = own[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = scratch[7 - i] + work_group_reduce_add(1) + read_imagei(picture, sampler, (int2)(i, 0)).x
           + (int)rint(exp2(v.y)) + *places[i & 1];
  atomic_add(&total, i);
  if (i == 0) {
    write_pipe(packets, &packet);
    printf("%d %s\n", packet, "é");
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[8] = total; });
  }
}

kernel void drain(global int *out, read_only pipe int packets) { read_pipe(packets, &out[9]); }
#endif
