//! global 262144
//! in float 2359296 0 1
//! out float 2359296
//! value float 0.01
//! tolerance 1e-4
typedef struct {
  float position[3], velocity[3];
  float mass, drag, age;
} Particle;

kernel void run(global const Particle *before, global Particle *after, float dt) {
  Particle p = before[get_global_id(0)];
  p.velocity[1] -= 9.81f * dt;
  for (int d = 0; d < 3; d++) {
    p.velocity[d] *= 1 - p.drag * dt / (p.mass + 1);
    p.position[d] += p.velocity[d] * dt;
    if (p.position[d] < 0) p.position[d] = -p.position[d], p.velocity[d] *= -0.9f;
  }
  p.age += dt;
  after[get_global_id(0)] = p;
}
