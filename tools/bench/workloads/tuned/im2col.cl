//! global 246016
//! in float 262144 -1 1
//! out float 2214144
//! value int 64
//! value int 3
//! value int 62
kernel void run(global const float *image, global float *columns, int size, int k, int outSize) {
  int index = get_global_id(0), x = index % outSize, y = index / outSize % outSize, channel = index / outSize / outSize;
  columns += (channel * k * k * outSize + y) * outSize + x;
  image += (channel * size + y) * size + x;
  for (int i = 0; i < k; i++)
    for (int j = 0; j < k; j++, columns += outSize * outSize) *columns = y + i < size && x + j < size ? image[i * size + j] : 0;
}
