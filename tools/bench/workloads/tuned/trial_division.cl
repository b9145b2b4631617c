//! global 131072
//! out int 131072
kernel void run(global int *isPrime) {
  uint n = 2 * get_global_id(0) + 1000001;
  int prime = 1;
  for (uint d = 3; d * d <= n; d += 2)
    if (n % d == 0) { prime = 0; break; }
  isPrime[get_global_id(0)] = prime;
}
