//! global 100352
//! in float 53824 -1 1
//! in float 4608 -1 1
//! out float 100352
//! value int 16
//! value int 56
//! value int 3
//! tolerance 1e-4
kernel void run(global const float *in, global const float *filter, global float *out, int channels, int side, int k) {
  int id = get_global_id(0), x = id % side, y = id / side % side, f = id / (side * side), padded = side + k - 1;
  float sum = 0;
  for (int c = 0; c < channels; c++)
    for (int j = 0; j < k; j++)
      for (int i = 0; i < k; i++)
        sum += in[(c * padded + y + j) * padded + x + i] * filter[((f * channels + c) * k + j) * k + i];
  out[id] = fmax(sum, 0);
}
