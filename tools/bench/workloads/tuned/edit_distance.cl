//! global 8192
//! in byte 262144 0 4
//! in byte 32 0 4
//! out int 8192
//! value int 32
kernel void run(global const char *words, global const char *query, global int *distance, int length) {
  global const char *word = words + get_global_id(0) * length;
  short row[65];
  for (int j = 0; j <= length; j++) row[j] = j;
  for (int i = 1; i <= length; i++) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= length; j++) {
      int above = row[j];
      row[j] = min(min(above, (int)row[j - 1]) + 1, diagonal + (word[j - 1] != query[i - 1]));
      diagonal = above;
    }
  }
  distance[get_global_id(0)] = row[length];
}
