// Prints from the host before and after a kernel prints, with no flush of its own.
#include "client.h"

int main(void) {
  open_queue(0);
  cl_kernel kernel = build(
      "kernel void run() {"
      "  if (get_global_id(0) == 5) printf(\"item %d: %.2f %v2d %s\\n\", (int)get_global_id(0), 1.5f, (int2)(3, 4), \"caf\u00e9\");"
      "}",
      NULL);
  printf("before\n");
  launch(kernel, 20, 0);
  launch(kernel, 20, 0);
  OK(clFinish(queue));
  printf("after\n");
}
