// Runs a kernel that never ends, and prints what clFinish says once the time limit has stopped it.
#include "client.h"

int main(void) {
  open_queue(0);
  cl_kernel kernel = build("kernel void run(volatile global int *flag) { while (!*flag); }", NULL);
  int flag = 0;
  pass_buffer(kernel, 0, &flag, sizeof flag);
  launch(kernel, 1, 0);
  printf("%d\n", clFinish(queue));
}
