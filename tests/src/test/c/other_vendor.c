// The least that a loader takes for a vendor's library: a platform named Other, with no device.
#include <string.h>

#include "opencl-subset.h"

enum { CL_DEVICE_NOT_FOUND = -1, CL_PLATFORM_EXTENSIONS = 0x904 };

static cl_int describe(cl_platform_id platform, CL_INFO) {
  const char *text = name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "Other";
  if (value) snprintf(value, size, "%s", text);
  if (size_ret) *size_ret = strlen(text) + 1;
  return 0;
}

static cl_int find_no_device(void) { return CL_DEVICE_NOT_FOUND; }

static void *dispatch_table[] = {NULL, describe, find_no_device};
static void *the_platform = dispatch_table;

static cl_int list(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
  if (platforms) *platforms = (cl_platform_id)&the_platform;
  if (count) *count = 1;
  return 0;
}

void *clGetExtensionFunctionAddress(const char *name) {
  if (!strcmp(name, "clIcdGetPlatformIDsKHR")) return list;
  return strcmp(name, "clGetPlatformInfo") ? NULL : describe;
}
