//! global 2048
//! in float 2097152 -1 1
//! in float 1024 -1 1
//! out float 2048
//! value int 1024
//! tolerance 1e-3
kernel void run(global const float *matrix, global const float *x, global float *y, int columns) {
  int row = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < columns; k++) sum += matrix[row * columns + k] * x[k];
  y[row] = sum;
}
