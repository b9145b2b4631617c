// Turns a successful exit into a failure once Java has said so.
#define _GNU_SOURCE
#include <stdlib.h>
#include <unistd.h>

#include "icd.h"

enum { FINDINGS_STATUS = 66 };

static pid_t failing_process;

// glibc lets a handler call exit again: the remaining handlers run, and then the streams are flushed.
static void replace_success(int status, void *unused) {
  (void)unused;
  if (status == EXIT_SUCCESS && getpid() == failing_process) exit(FINDINGS_STATUS);
}

static void register_handler(void) {
  failing_process = getpid();
  on_exit(replace_success, NULL);
}

void fail_at_exit(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, register_handler);
}
