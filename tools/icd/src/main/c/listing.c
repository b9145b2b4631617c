// Answers the calls with which programs and loaders list platforms, so that those which go on to use another platform,
// or none, never start a JVM. Only calls that succeed are answered here: Java explains what is wrong with the others.
#include <string.h>

#include "icd.h"

#define VERSION(major, minor) (major << 22 | minor << 12)
#define TEXT(value) value, sizeof value
#define VALUE(type, ...) &(const type){__VA_ARGS__}, sizeof(type)

enum { CL_DEVICE_TYPE_DEFAULT = 1, CL_DEVICE_TYPE_CPU = 2, CL_DEVICE_TYPE_GPU = 4, CL_DEVICE_TYPE_ACCELERATOR = 8 };

struct name_version {
  uint32_t version;
  char name[64];
};

static const struct answer {
  uint32_t query;
  const void *bytes;
  size_t size;
} answers[] = {
    {0x900 /* CL_PLATFORM_PROFILE */, TEXT("FULL_PROFILE")},
    {0x901 /* CL_PLATFORM_VERSION */, TEXT("OpenCL 3.0 Cruller " RELEASE)},
    {0x902 /* CL_PLATFORM_NAME */, TEXT("Cruller")},
    {0x903 /* CL_PLATFORM_VENDOR */, TEXT("Cruller")},
    {0x904 /* CL_PLATFORM_EXTENSIONS */, TEXT("cl_khr_icd")},
    {0x905 /* CL_PLATFORM_HOST_TIMER_RESOLUTION */, VALUE(uint64_t, 1)},
    {0x906 /* CL_PLATFORM_NUMERIC_VERSION */, VALUE(uint32_t, VERSION(3, 0))},
    {0x907 /* CL_PLATFORM_EXTENSIONS_WITH_VERSION */, VALUE(struct name_version, VERSION(1, 0), "cl_khr_icd")},
    {0x920 /* CL_PLATFORM_ICD_SUFFIX_KHR */, TEXT("CRULLER")},
};

int list_platform(void *platform, uint32_t room, void **platforms, uint32_t *count) {
  if (platforms ? !room : !count) return 0;
  if (platforms) *platforms = platform;
  if (count) *count = 1;
  return 1;
}

int describe_platform(uint32_t query, size_t room, void *value, size_t *size) {
  for (const struct answer *answer = answers; answer < answers + COUNT(answers); answer++) {
    if (answer->query != query || (value && room < answer->size)) continue;
    if (value) memcpy(value, answer->bytes, answer->size);
    if (size) *size = answer->size;
    return 1;
  }
  return 0;
}

int count_devices(uint64_t type, void **devices, uint32_t *count, int32_t *status) {
  if (type == CL_DEVICE_TYPE_CPU || type == CL_DEVICE_TYPE_ACCELERATOR) {
    *status = CL_DEVICE_NOT_FOUND;
    return 1;
  }
  if (devices || !count || (type != CL_DEVICE_TYPE_GPU && type != CL_DEVICE_TYPE_DEFAULT && type != UINT32_MAX)) return 0;
  *count = 1;
  return 1;
}
