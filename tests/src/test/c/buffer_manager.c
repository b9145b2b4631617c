// A program on libdrm_intel: it creates a buffer, submits a batch that stores to it, and reads the result both ways.
#include <fcntl.h>
#include <i915_drm.h>
#include <intel_bufmgr.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "failed: %s\n", #condition), exit(1)))

enum { STORE_DATA_IMM = 0x10000002, BATCH_BUFFER_END = 0x05000000 };

int main(void) {
  int opened = open("/dev/dri/renderD128", O_RDWR), node = dup(opened);
  CHECK(node >= 0 && !close(opened));
  drm_intel_bufmgr *manager = drm_intel_bufmgr_gem_init(node, 4096);
  CHECK(manager && drm_intel_bufmgr_gem_get_devid(manager) == 0x1912);
  drm_intel_bo *target = drm_intel_bo_alloc(manager, "target", 4096, 0);
  drm_intel_bo *batch = drm_intel_bo_alloc(manager, "batch", 4096, 0);
  CHECK(target && batch);

  uint32_t commands[] = {STORE_DATA_IMM, 8, 0, 0xc0ffee, BATCH_BUFFER_END, 0}, copied = 0;
  CHECK(!drm_intel_bo_subdata(batch, 0, sizeof commands, commands));
  CHECK(!drm_intel_bo_emit_reloc(batch, 4, target, 8, I915_GEM_DOMAIN_RENDER, I915_GEM_DOMAIN_RENDER));
  CHECK(!drm_intel_bo_exec(batch, sizeof commands, NULL, 0, 0));

  CHECK(!drm_intel_bo_get_subdata(target, 8, sizeof copied, &copied) && !drm_intel_bo_map(target, 0));
  printf("%x %x\n", copied, ((uint32_t *)target->virtual)[2]);
  CHECK(!drm_intel_bo_unmap(target));
  drm_intel_bo_unreference(batch);
  drm_intel_bo_unreference(target);
  drm_intel_bufmgr_destroy(manager);
  return close(node);
}
