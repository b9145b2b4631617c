// Preloaded ahead of libjsig, which prints a warning whenever a program sets one of the JVM's signals with signal().
#include <signal.h>

typedef void (*handler)(int);

static handler set_handler(int number, handler next, int flags) {
  struct sigaction previous;
  int failed = sigaction(number, &(struct sigaction){.sa_handler = next, .sa_flags = flags}, &previous);
  return failed ? SIG_ERR : previous.sa_handler;
}

handler signal(int number, handler next) { return set_handler(number, next, SA_RESTART); }

// What signal() means in strict ISO C. libjsig misses it, so it would displace the JVM's handler.
handler __sysv_signal(int number, handler next) { return set_handler(number, next, SA_RESETHAND | SA_NODEFER); }
