// Each kernel makes Intel's compiler use one part of the instruction set. All results are exact, so any two
// implementations must agree. `in` holds 4096 random words, and each work-item writes its own element of `out`.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define KERNEL(name) kernel void name(global const uint *in, global ulong *out)
#define ID get_global_id(0)
#define IN(n) in[(ID * 7 + (n)) & 4095]

KERNEL(unstructured_flow) {
  uint sum = 0;
  for (uint i = 0; i < (IN(0) & 15); i++) {
    if ((IN(i) & 31) == 3) goto out;
    for (uint j = 0; j < (IN(i + 1) & 7); j++) {
      if ((IN(j + 2) & 63) == 5) goto out;
      if (IN(i + j) & 1) continue;
      if ((IN(j) & 7) == 2) break;
      sum += i * j + 1;
    }
  }
  sum ^= 0x8000;
out:
  out[ID] = sum;
}

KERNEL(indexed_registers) {
  uint small[8];
  for (int i = 0; i < 8; i++) small[i] = IN(i);
  small[IN(8) & 7] = 3;
  out[ID] = small[IN(9) & 7];
}

KERNEL(scratch_array) {
  uint large[200];
  for (uint i = 0; i < 200; i++) large[i] = IN(i);
  for (uint i = 0; i < 20; i++) large[IN(i) % 200] += i;
  out[ID] = large[IN(1) % 200] + large[IN(30) % 200];
}

KERNEL(integers) {
  long a = upsample(IN(0), IN(1)), b = (int)IN(2) | 1;
  int c = IN(3), d = (int)IN(4) >> (IN(5) & 15) | 1;
  out[ID] = a * b + a / b + mul_hi(a, b) + c / d + IN(6) % (uint)d + mul_hi(c, d) + add_sat(c, d) + clz(d) +
            popcount(a) + rotate(c, d) + sub_sat((uchar)c, (uchar)d) + abs_diff((short)c, (short)d) + rhadd(c, d);
}

KERNEL(roundings) {
  int whole = IN(0);
  float real = (int)IN(1) * 0x1p-20f;
  out[ID] = (ulong)as_uint(convert_float_rtp(whole)) + as_uint(convert_float_rtn(whole)) * 3 +
            as_uint(convert_float_rtz(IN(2))) * 5 + convert_int_sat_rte(real * real * real) + convert_uchar_sat(real) +
            as_ushort((half)real) + as_uint(ceil(real));
}

KERNEL(doubles) { out[ID] = as_ulong(fma(sqrt((double)IN(0)), 3.0, (double)IN(1) / (IN(2) | 1))); }

KERNEL(local_atomics) {
  local uint counts[4], greatest;
  if (get_local_id(0) < 4) counts[get_local_id(0)] = greatest = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (IN(0) & 1) atomic_add(&counts[IN(1) & 3], IN(2));
  atomic_max(&greatest, IN(3));
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = upsample(greatest, counts[ID & 3]);
}

KERNEL(uniform_vectors) {
  local ulong shared[2];
  shared[in[0] & 1] = upsample(in[1], in[2]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = shared[in[0] & 1] + ID;
}

constant ushort primes[] = {2, 3, 5, 7, 11, 13, 17, 19};

__attribute__((noinline)) uint steps(uint n) {
  uint count = 0;
  for (; n > 1; count++) n = n & 1 ? 3 * n + 1 : n / 2;
  return count;
}

KERNEL(calls_and_constants) { out[ID] = steps(IN(0) & 63) + (IN(1) & 1 ? steps(primes[IN(2) & 7]) : 0); }
