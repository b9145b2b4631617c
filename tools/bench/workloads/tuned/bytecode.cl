//! global 32768
//! in int 4096 0 8
//! out int 32768
kernel void run(global const int *program, global int *out) {
  int stack[8] = {1, 2, 3, 4, 5, 6, 7, 8}, top = 0, value = get_global_id(0);
  for (int pc = value % 61 * 64, end = pc + 64; pc < end; pc++)
    switch (program[pc]) {
      case 0: stack[top++ & 7] = value; break;
      case 1: value += stack[--top & 7]; break;
      case 2: value ^= value >> 3; break;
      case 3: value = (value & 0xffff) * 31; break;
      case 4: value = value / 7 + pc; break;
      case 5: if (value & 1) pc++; break;
      default: value = abs(value - 1000);
    }
  out[get_global_id(0)] = value;
}
