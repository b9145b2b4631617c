// A library to preload, so that signals.c learns of each action that the program sets at the moment it does.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>

#include "signal-shim.h"

static _Atomic action_setter diverted;

static action_setter current_setter(void) {
  if (!diverted) diverted = (action_setter)dlsym(RTLD_NEXT, "sigaction");
  return diverted;
}

void cruller_divert_sigaction(action_setter setter, action_setter *next) {
  *next = current_setter();
  diverted = setter;
}

// The first use may be in a signal handler, where dlsym is not safe.
__attribute__((constructor)) static void find_setter(void) { current_setter(); }

int sigaction(int number, const struct sigaction *action, struct sigaction *previous) {
  return current_setter()(number, action, previous);
}

// The C library's own versions of these do not go through sigaction's public name.
static sighandler_t set_handler(int number, sighandler_t handler, int flags) {
  struct sigaction previous;
  int failed = sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, &previous);
  return failed ? SIG_ERR : previous.sa_handler;
}

sighandler_t signal(int number, sighandler_t handler) { return set_handler(number, handler, SA_RESTART); }

// What signal() means in strict ISO C.
sighandler_t __sysv_signal(int number, sighandler_t handler) {
  return set_handler(number, handler, SA_RESETHAND | SA_NODEFER);
}
