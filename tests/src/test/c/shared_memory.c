// A kernel follows pointers that the host stored, and a queue frees shared memory in its turn.
#include "client.h"

static void free_all(cl_command_queue owner, cl_uint count, void **pointers, void *freed) {
  EXPECT(queue, owner);
  for (cl_uint i = 0; i < count; i++) clSVMFree(context, pointers[i]);
  *(cl_uint *)freed = count;
}

int main(void) {
  open_queue(0);
  int *values = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, 1 << 16);
  int **table = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, 0);
  EXPECT(0, (uintptr_t)values % (1 << 16));
  EXPECT(NULL, clSVMAlloc(context, 0, 64, 3));
  table[1] = &values[3];
  values[3] = 20;

  cl_kernel kernel = build("kernel void run(global ulong *p) { *(global int *)*p += 22; }", NULL);
  int copy;
  EXPECT(-50, clSetKernelArgSVMPointer(kernel, 0, &copy));  // CL_INVALID_ARG_VALUE
  OK(clSetKernelArgSVMPointer(kernel, 0, &table[1]));
  OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof values, &values));
  launch(kernel, 1, 0);
  OK(clEnqueueSVMMemcpy(queue, 0, &copy, &values[3], sizeof copy, 0, NULL, NULL));
  EXPECT(-8, clEnqueueSVMMemcpy(queue, 0, values, values + 1, 8, 0, NULL, NULL));  // CL_MEM_COPY_OVERLAP
  cl_uint freed = 0;
  OK(clEnqueueSVMFree(queue, 2, (void *[]){values, table}, free_all, &freed, 0, NULL, NULL));
  OK(clFinish(queue));
  EXPECT(42, copy);
  EXPECT(2, freed);
}
