// Work-items of a group of odd size exchange values through declared and passed local memory.
#include "client.h"

enum { GROUP = 37, GROUPS = 9 };

int main(void) {
  open_queue(0);
  cl_kernel kernel = build(
      "kernel void run(global int *data, local int *sums) {"
      "  local int mirrored[64];"
      "  int l = get_local_id(0), n = get_local_size(0);"
      "  mirrored[n - 1 - l] = data[get_global_id(0)];"
      "  barrier(CLK_LOCAL_MEM_FENCE);"
      "  sums[l] = mirrored[l];"
      "  for (int step = 1; step < n; step *= 2) {"
      "    barrier(CLK_LOCAL_MEM_FENCE);"
      "    int earlier = l >= step ? sums[l - step] : 0;"
      "    barrier(CLK_LOCAL_MEM_FENCE);"
      "    sums[l] += earlier;"
      "  }"
      "  data[get_global_id(0)] = sums[l];"
      "}",
      NULL);
  int in[GROUPS][GROUP], out[GROUPS][GROUP];
  for (int g = 0; g < GROUPS; g++)
    for (int l = 0; l < GROUP; l++) in[g][l] = g * 1000 + l * l;
  cl_mem buffer = pass_buffer(kernel, 0, in, sizeof in);
  OK(clSetKernelArg(kernel, 1, sizeof in[0], NULL));
  launch(kernel, GROUP * GROUPS, GROUP);
  read_buffer(buffer, out, sizeof out);
  for (int g = 0; g < GROUPS; g++)
    for (int l = 0, sum = 0; l < GROUP; l++) EXPECT(sum += in[g][GROUP - 1 - l], out[g][l]);
}
