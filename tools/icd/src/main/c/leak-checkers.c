// The JVM keeps pointers in memory that LeakSanitizer does not scan, so its allocations would look lost.
#define _GNU_SOURCE
#include <dlfcn.h>

#include "icd.h"

static void (*ignore_object)(const void *);

static void after_malloc(const void *object, size_t bytes) {
  (void)bytes;
  if (is_in_call() || has_blocked_host_signals()) ignore_object(object);
}

static void before_free(const void *object) { (void)object; }

void hide_java_from_leak_checker(void) {
  int (*add_hooks)(void (*)(const void *, size_t), void (*)(const void *)) =
      dlsym(RTLD_DEFAULT, "__sanitizer_install_malloc_and_free_hooks");
  ignore_object = dlsym(RTLD_DEFAULT, "__lsan_ignore_object");
  if (add_hooks && ignore_object) add_hooks(after_malloc, before_free);
}
