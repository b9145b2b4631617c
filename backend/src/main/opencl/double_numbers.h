// The numbers behind the transcendental functions on doubles. Each list holds a polynomial's coefficients from the
// constant one up: a minimax fit of the whole function's relative error, described where it is used.
#pragma once

// What a double lacks of a constant. A head is so short that its product with an exponent is exact.
#define PI_LOW 0x1.1a62633145c07p-53
#define PI_LOWEST -0x1.f1976b7ed8fbcp-109
#define LN2_LOW 0x1.abc9e3b39803fp-56
#define LN10_LOW -0x1.f48ad494ea3e9p-53
#define LN2_HEAD 0x1.62e42fefa38p-1
#define LN2_REST 0x1.ef35793c7673p-45
#define LOG10_2_HEAD 0x1.34413509f6p-2
#define LOG10_2_REST 0x1.9fef311f12b36p-42

// Up to here, three doubles hold enough of pi, and the quarter turns are counted well enough.
#define SHORT_REDUCTION_LIMIT 0x1p40

#define EXP_FIT \
  0x1.0000000000005p-1, 0x1.5555555555559p-3, 0x1.55555555524d2p-5, 0x1.1111111115b9p-7, 0x1.6c16c17e27b93p-10, \
  0x1.a01a01780dfc9p-13, 0x1.a019a97344056p-16, 0x1.71de952c01834p-19, 0x1.28a01593a1a1fp-22, 0x1.ae4391f2147c8p-26
#define EXP2_FIT \
  0x1.62e42fefa39efp-1, 0x1.ebfbdff82c59cp-3, 0x1.c6b08d704a0c7p-5, 0x1.3b2ab6fba1183p-7, 0x1.5d87fe78b6023p-10, \
  0x1.4309130c1f6c8p-13, 0x1.ffcbfbefc387fp-17, 0x1.62bfcd8c50a3ap-20, 0x1.b5261cd2ddd8fp-24, 0x1.e6123005b7393p-28, \
  0x1.e7fc5012fb236p-32
#define ATANH_FIT \
  0x1.5555555555555p-4, 0x1.9999999999d11p-7, 0x1.24924924397cfp-9, 0x1.c71c724b6d12p-12, 0x1.745ce1c60105cp-14, \
  0x1.3b202518e52d7p-16, 0x1.0f673488b6202p-18, 0x1.0f0e72c1481abp-20
#define SINE_FIT \
  -0x1.5555555555549p-3, 0x1.111111110f8a1p-7, -0x1.a01a019c151a2p-13, 0x1.71de357a03b42p-19, -0x1.ae5e67a02be6p-26, \
  0x1.5d935224db3f5p-33
#define COSINE_FIT \
  0x1.555555555554cp-5, -0x1.6c16c16c1521bp-10, 0x1.a01a019cbeb6p-16, -0x1.27e4f8121099ep-22, 0x1.1ee9f0cababp-29, \
  -0x1.8fb0e0691bee8p-37
#define ATAN_FIT \
  -0x1.555555555544cp-2, 0x1.99999999840fcp-3, -0x1.2492491fa1858p-3, 0x1.c71c709df2edfp-4, -0x1.745d022e2d539p-4, \
  0x1.3b12b2c7cc852p-4, -0x1.11089bfde765ap-4, 0x1.e1780bc1f991cp-5, -0x1.ad328b01b6212p-5, 0x1.7ee3638cc1955p-5, \
  -0x1.4f43c8527eae1p-5, 0x1.17136ced3a904p-5, -0x1.a71ffa99bc23dp-6, 0x1.162548fd9ed37p-6, -0x1.2ceca6761805fp-7, \
  0x1.f954be09204ap-9, -0x1.3117fe3c6841ap-10, 0x1.d3994b5e30bd3p-13, -0x1.53c9120c8375dp-16
#define ASIN_FIT \
  0x1.5555555555387p-3, 0x1.333333336f8a2p-4, 0x1.6db6db41d2434p-5, 0x1.f1c72c6dde8f8p-6, 0x1.6e89ef6cb01efp-6, \
  0x1.1c6c28766be42p-6, 0x1.c6f870f10395ep-7, 0x1.8ee4f0f6eb8bfp-7, 0x1.aab178386a3cbp-8, 0x1.40b330e8e4bcbp-6, \
  -0x1.0af69c1889ddep-6, 0x1.05cedfe220d4fp-5
