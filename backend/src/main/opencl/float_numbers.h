// The numbers behind the transcendental functions on floats. Each list holds a polynomial's coefficients from the
// constant one up: a minimax fit of the whole function's relative error, described where it is used.
#pragma once

// What a float lacks of a constant. A head is so short that its product with an exponent is exact.
#define PI_LOW -0x1.777a5cp-24f
#define PI_LOWEST -0x1.ee59dap-49f
#define LN2_LOW -0x1.05c61p-29f
#define LN10_LOW -0x1.12aabap-25f
#define LN2_HEAD 0x1.62e4p-1f
#define LN2_REST 0x1.7f7d1cp-20f
#define LOG10_2_HEAD 0x1.344p-2f
#define LOG10_2_REST 0x1.3509f8p-18f

// Up to here, three floats hold enough of pi, and the quarter turns are counted well enough.
#define SHORT_REDUCTION_LIMIT 0x1p18f

#define EXP_FIT 0x1.fffffep-2f, 0x1.5554b6p-3f, 0x1.5556b6p-5f, 0x1.122402p-7f, 0x1.6bdb74p-10f
#define EXP2_FIT 0x1.62e43p-1f, 0x1.ebfbdcp-3f, 0x1.c6af7cp-5f, 0x1.3b2dep-7f, 0x1.5f082ep-10f, 0x1.416b52p-13f
#define LOG_FIT \
  -0x1.fffffap-2f, 0x1.5556f2p-2f, -0x1.0004aap-2f, 0x1.98d31ap-3f, -0x1.535b94p-3f, 0x1.318142p-3f, \
  -0x1.250acap-3f, 0x1.65e2dap-4f
#define ATANH_FIT 0x1.55557ap-4f, 0x1.995ed2p-7f, 0x1.31e132p-9f
#define SINE_FIT -0x1.55554p-3f, 0x1.11054p-7f, -0x1.989c8ep-13f
#define COSINE_FIT 0x1.555546p-5f, -0x1.6c09cep-10f, 0x1.9941eep-16f
#define ATAN_FIT \
  -0x1.5554dcp-2f, 0x1.9978ecp-3f, -0x1.230a9p-3f, 0x1.b4de86p-4f, -0x1.355068p-4f, 0x1.61ed6ap-5f, -0x1.0c16p-6f, \
  0x1.7ea268p-9f
#define ASIN_FIT 0x1.5555cap-3f, 0x1.33016ap-4f, 0x1.748a2cp-5f, 0x1.8bb548p-6f, 0x1.59cc76p-5f
#define ERF_NUMERATOR 0x1.20dd74p0f, 0x1.85dedp-3f, 0x1.b01312p-5f, 0x1.ed57c2p-9f, 0x1.2aaebep-12f, 0x1.1333dep-19f
#define ERF_DENOMINATOR 0x1p0f, 0x1.010b76p-1f, 0x1.d352bep-4f, 0x1.ea6634p-7f, 0x1.30a4cap-10f, 0x1.3f8c94p-15f
#define ERFC_NUMERATOR 0x1p0f, 0x1.3c886p0f, 0x1.757af8p-1f, 0x1.d3411p-3f, 0x1.0ab00cp-5f
#define ERFC_DENOMINATOR 0x1p0f, 0x1.2eb2eep1f, 0x1.32eda4p1f, 0x1.52430cp0f, 0x1.9e1eecp-2f, 0x1.d8af8ep-5f
#define NATIVE_EXP2_FIT 0x1.62e4bap-1f, 0x1.ebdb6ap-3f, 0x1.c91c1p-5f, 0x1.277c1ap-7f, 0x1.e96916p-10f
#define NATIVE_SINE_FIT 0x1.921fb6p1f, -0x1.4abbfp2f, 0x1.466f3ep1f, -0x1.32e974p-1f, 0x1.4701f8p-4f
#define NATIVE_COSINE_FIT -0x1.3bd3bp2f, 0x1.03bd9ap2f, -0x1.55020ap0f, 0x1.c2935cp-3f
