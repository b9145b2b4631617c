// The sRGB curve. Its powers are least-squares fits in a root of the argument, within 1e-5 and exact at 1.
#include "library.h"

// For channels from 0 to 1.
HELPER float3 from_srgb(float3 stored) {
  float3 base = mad(stored - 1, 1 / 1.055f, 1.0f), u = sqrt(base) - 1;
  float3 p = mad(-0x1.d97b4p-4f, u, -0x1.32b022p-3f);
  p = mad(p, u, -0x1.d73c52p-4f);
  p = mad(p, u, 0x1.10fe48p-8f);
  p = mad(p, u, -0x1.5640e2p-4f);
  p = mad(p, u, 0x1.9985d2p-1f);
  return stored <= 0.04045f ? stored * (1 / 12.92f) : base * base * mad(p, u, 1.0f);
}

// What is negative or a NaN stays so.
HELPER float3 to_srgb(float3 linear) {
  float3 u = sqrt(sqrt(min(linear, 1.0f))) - 1;
  float3 p = mad(0x1.3b7a7ap-4f, u, 0x1.d69338p-4f);
  p = mad(p, u, 0x1.bd04d6p-4f);
  p = mad(p, u, -0x1.064e9ep-5f);
  p = mad(p, u, 0x1.1ec65cp-1f);
  p = mad(p, u, 0x1.aaba28p+0f);
  return linear < 0.0031308f ? 12.92f * linear : mad(p * u, 1.055f, 1.0f);
}
