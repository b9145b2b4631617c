//! global 512 512
//! in float 2359296 0.05 0.15
//! out float 2359296
//! value int 512
//! value int 512
//! tolerance 1e-4
typedef struct { float speed[9]; } Cell;
constant int step_x[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, step_y[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};

kernel void run(global const Cell *before, global Cell *after, int nx, int ny) {
  int x = get_global_id(0), y = get_global_id(1);
  float f[9], density = 0;
  float2 u = 0;
  for (int q = 0; q < 9; q++) {
    f[q] = before[(y - step_y[q] + ny) % ny * nx + (x - step_x[q] + nx) % nx].speed[q];
    density += f[q];
    u += f[q] * (float2)(step_x[q], step_y[q]);
  }
  u /= density;
  for (int q = 0; q < 9; q++) {
    float along = u.x * step_x[q] + u.y * step_y[q], weight = q == 0 ? 4 / 9.0f : q < 5 ? 1 / 9.0f : 1 / 36.0f;
    float rest = weight * density * (1 + 3 * along + 4.5f * along * along - 1.5f * dot(u, u));
    after[y * nx + x].speed[q] = f[q] + 1.7f * (rest - f[q]);
  }
}
