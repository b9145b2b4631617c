//! global 20736
//! out int 20736
kernel void run(global int *counts) {
  const int n = 12;
  uint columns[13], left[13], right[13], free[13], all = (1 << n) - 1, id = get_global_id(0), c = 0, l = 0, r = 0;
  for (int row = 0; row < 4; row++, id /= n) {
    uint bit = 1 << id % n;
    if (bit & (c | l | r)) return;
    c |= bit, l = (l | bit) << 1, r = (r | bit) >> 1;
  }
  int depth = 0, found = 0;
  columns[0] = c, left[0] = l, right[0] = r, free[0] = all & ~(c | l | r);
  while (depth >= 0) {
    if (!free[depth]) { depth--; continue; }
    uint bit = free[depth] & -free[depth];
    free[depth] ^= bit;
    c = columns[depth] | bit, l = (left[depth] | bit) << 1, r = (right[depth] | bit) >> 1;
    if (c == all) found++;
    else depth++, columns[depth] = c, left[depth] = l, right[depth] = r, free[depth] = all & ~(c | l | r);
  }
  counts[get_global_id(0)] = found;
}
