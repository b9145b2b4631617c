//! global 262144
//! in int 524288 0 2000000000
//! out int 262144
kernel void run(global const ulong *board, global int *moves) {
  ulong occupied = board[get_global_id(0)];
  int count = 0;
  for (ulong left = occupied & 0x00ff00ff00ff00fful; left; left &= left - 1) {
    ulong piece = left & -left, reach = 0;
    for (ulong step = piece << 8; step && !(step & occupied); step <<= 8) reach |= step;
    reach |= (piece << 1 & 0xfefefefefefefefeul | piece >> 1 & 0x7f7f7f7f7f7f7f7ful) & ~occupied;
    count += popcount(reach) + (clz(piece) & 1);
  }
  moves[get_global_id(0)] = count;
}
