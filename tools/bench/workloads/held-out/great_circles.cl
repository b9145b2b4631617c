//! global 4096
//! in double 8192 -1.5 1.5
//! in double 128 -1.5 1.5
//! out double 4096
//! value int 64
//! tolerance 1e-9
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void run(global const double2 *place, global const double2 *depot, global double *nearest, int depots) {
  double2 here = place[get_global_id(0)];
  double least = INFINITY;
  for (int i = 0; i < depots; i++) {
    double2 half_sine = sin((depot[i] - here) / 2);
    double chord = half_sine.x * half_sine.x + cos(here.x) * cos(depot[i].x) * half_sine.y * half_sine.y;
    least = min(least, 12742 * asin(sqrt(chord)));
  }
  nearest[get_global_id(0)] = least;
}
