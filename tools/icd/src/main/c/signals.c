// Shares signals between the host and the JVM that we start.
//
// HotSpot faults on purpose, to stop threads and to test for null, and must be the first to see such signals. So the
// kernel is given a "front" in place of each of the host's actions: it asks HotSpot, and otherwise does what the host
// wanted. Each front stands for one action, so a host that saves a front and later restores or calls it gets that action.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <x86intrin.h>

#include "icd.h"
#include "signal-shim.h"

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};

// A failed write raises these. Those of our own writes must not reach the host.
static const int write_signals[] = {SIGPIPE, SIGXFSZ};

static int (*offer_to_java)(int number, siginfo_t *info, void *context, int aborts_if_unknown);
static action_setter set_in_kernel = sigaction;
static atomic_bool may_be_displaced;

static int is_among(int number, const int *signals, size_t count) {
  while (count--)
    if (signals[count] == number) return 1;
  return 0;
}

static int is_fault(int number) { return is_among(number, fault_signals, COUNT(fault_signals)); }
static int is_failed_write(int number) { return is_among(number, write_signals, COUNT(write_signals)); }

static void handle(const struct sigaction *host_action, int number, siginfo_t *info, void *context);

#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH_FRONT(X) EIGHT(X, 00) EIGHT(X, 01) EIGHT(X, 02) EIGHT(X, 03) EIGHT(X, 04) EIGHT(X, 05) EIGHT(X, 06) EIGHT(X, 07)
enum { FRONTS = 64 };

static struct sigaction host_actions[FRONTS];
static atomic_uint actions_seen;

#define DEFINE_FRONT(n) \
  static void front_##n(int number, siginfo_t *info, void *context) { handle(&host_actions[n], number, info, context); }
#define NAME_FRONT(n) front_##n,
EACH_FRONT(DEFINE_FRONT)
static void (*const fronts[FRONTS])(int, siginfo_t *, void *) = {EACH_FRONT(NAME_FRONT)};

// The action that a front stands for; any other action is itself.
static const struct sigaction *behind(const struct sigaction *action) {
  for (size_t i = 0; i < FRONTS; i++)
    if (action->sa_sigaction == fronts[i]) return &host_actions[i];
  return action;
}

static int are_alike(const struct sigaction *a, const struct sigaction *b) {
  // The kernel fills in only the first word of a mask.
  return a->sa_handler == b->sa_handler && a->sa_flags == b->sa_flags && a->sa_mask.__val[0] == b->sa_mask.__val[0];
}

// Takes no lock, since handlers set actions too. After 64 different actions, the oldest front is used again.
static size_t front_for(const struct sigaction *action) {
  for (size_t i = 0; i < FRONTS && i < actions_seen; i++)
    if (are_alike(&host_actions[i], action)) return i;
  size_t fresh = actions_seen++ % FRONTS;
  host_actions[fresh] = *action;
  return fresh;
}

// sigaction as the host should see it.
static int set_for_host(int number, const struct sigaction *action, struct sigaction *previous) {
  if (!is_fault(number) && !is_failed_write(number)) return set_in_kernel(number, action, previous);
  struct sigaction front;
  // What is ignored stays so, since programs that the host starts inherit that.
  if (action && (is_fault(number) || action->sa_handler != SIG_IGN)) {
    front = *behind(action);
    front.sa_sigaction = fronts[front_for(&front)];
    front.sa_flags = (front.sa_flags | SA_SIGINFO) & ~SA_RESETHAND;
    action = &front;
  }
  int failed = set_in_kernel(number, action, previous);
  if (!failed && previous) *previous = *behind(previous);
  return failed;
}

static void handle(const struct sigaction *host_action, int number, siginfo_t *info, void *context) {
  static const struct sigaction default_action = {.sa_handler = SIG_DFL};
  if (is_fault(number) ? offer_to_java(number, info, context, 0) : is_in_call()) return;
  int was_sent = info->si_code <= 0;
  if (host_action->sa_handler == SIG_IGN && was_sent) return;
  if (host_action->sa_handler == SIG_DFL || host_action->sa_handler == SIG_IGN) {
    set_in_kernel(number, &default_action, NULL);
    raise(number);
    return;
  }
  if (host_action->sa_flags & SA_RESETHAND) set_for_host(number, &default_action, NULL);
  // On x86-64 a handler that takes only the number ignores the rest.
  host_action->sa_sigaction(number, info, context);
}

static void put_fronts(const int *signals, size_t count) {
  for (size_t i = 0; i < count; i++) {
    struct sigaction current;
    set_in_kernel(signals[i], NULL, &current);
    set_for_host(signals[i], &current, NULL);
  }
}

static void put_all_fronts(void) {
  put_fronts(fault_signals, COUNT(fault_signals));
  put_fronts(write_signals, COUNT(write_signals));
}

void share_signals(void *libjvm) {
  offer_to_java = dlsym(libjvm, "JVM_handle_linux_signal");
  put_all_fronts();
}

void follow_host_actions(void) {
  __typeof__(cruller_divert_sigaction) *divert = dlsym(RTLD_DEFAULT, "cruller_divert_sigaction");
  if (divert) divert(set_for_host, &set_in_kernel);
  put_all_fronts();
  // A shim that was loaded after the C library sees nothing, and hides nothing.
  struct sigaction seen;
  sigaction(SIGSEGV, NULL, &seen);
  may_be_displaced = behind(&seen) != &seen;
  // The first looks are slow, and would make a host's own system call seem too long to have happened.
  for (int i = 0; i < 8; i++) reclaim_signals();
}

// A look is a system call, which may cost more than a launch. But so is setting an action: a thread that comes back
// sooner than that has set none. What other threads set is seen by a look that takes 1% of the time at most.
static __thread uint64_t last_return, last_look;
static _Atomic uint64_t ticks_to_look;

void reclaim_signals(void) {
  if (!may_be_displaced) return;
  uint64_t now = __rdtsc(), least = ticks_to_look;
  if (now - last_return < least * 3 / 4 && now - last_look < least * 100) return;
  // Whoever takes the other signals takes this one too.
  struct sigaction current;
  set_in_kernel(SIGSEGV, NULL, &current);
  last_look = __rdtsc();
  if (!least || last_look - now < least) ticks_to_look = last_look - now;
  if (behind(&current) == &current || !(current.sa_flags & SA_SIGINFO)) put_all_fronts();
}

void note_return_to_host(void) {
  if (may_be_displaced) last_return = __rdtsc();
}

void set_signal_mask(sigset_t *blocked) {
  for (size_t i = 0; i < COUNT(fault_signals); i++) sigdelset(blocked, fault_signals[i]);
  sigdelset(blocked, JAVA_SUSPEND_SIGNAL);
  pthread_sigmask(SIG_SETMASK, blocked, NULL);
}

void block_host_signals(void) {
  sigset_t all;
  sigfillset(&all);
  set_signal_mask(&all);
}

int has_blocked_host_signals(void) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  return sigismember(&blocked, SIGPWR) && !sigismember(&blocked, JAVA_SUSPEND_SIGNAL);
}
