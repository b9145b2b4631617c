// Keeps the host's locale, environment and signal handling as they were before a JVM was created in its process.
#define _GNU_SOURCE
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "icd.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// HotSpot needs its handlers for these, and passes on to the earlier handler what it did not cause itself.
static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};

// The JDK takes these too, but Cruller does not need it to.
static const int returned_signals[] = {SIGUSR2, SIGCHLD};

// These are meant for the user's own Java programs. Ours would announce them, and might not start with them.
static struct {
  const char *name;
  char stand_in[32], *entry;
} java_variables[] = {{"JAVA_TOOL_OPTIONS", "CRULLER_HIDDEN_1=", NULL}, {"_JAVA_OPTIONS", "CRULLER_HIDDEN_2=", NULL}};

static struct sigaction returned_actions[COUNT(returned_signals)];
static char *host_locale;
static locale_t utf8_locale;

// Ends the process as the signal would have with no JVM: no crash report, and the status that the parent expects.
static void take_default_action(int number) {
  // libjsig would keep sigaction() from the kernel. All zeros means SIG_DFL.
  const word default_action[4] = {0};
  syscall(SYS_rt_sigaction, number, default_action, NULL, sizeof(uint64_t));
  raise(number);
}

// `program | head` must end, but a compiler process that closes its input early must not end the host.
static void end_if_output_is_closed(int number) {
  struct pollfd outputs[] = {{.fd = STDOUT_FILENO}, {.fd = STDERR_FILENO}};
  poll(outputs, COUNT(outputs), 0);
  if ((outputs[0].revents | outputs[1].revents) & (POLLERR | POLLHUP)) take_default_action(number);
}

static void replace_default_action(int number, void (*handler)(int)) {
  struct sigaction current;
  sigaction(number, NULL, &current);
  if (current.sa_handler == SIG_DFL) sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

void block_host_signals(void) {
  sigset_t blocked;
  sigfillset(&blocked);
  for (size_t i = 0; i < COUNT(fault_signals); i++) sigdelset(&blocked, fault_signals[i]);
  pthread_sigmask(SIG_BLOCK, &blocked, NULL);
}

// Swapping an entry of the environment is safe while other threads read it, which unsetenv is not.
static void swap_entry(const char *from, char *to) {
  for (char **entry = environ; entry && *entry; entry++)
    if (*entry == from) *entry = to;
}

static void hide_java_variables(void) {
  for (size_t i = 0; i < COUNT(java_variables); i++) {
    char *value = getenv(java_variables[i].name);
    if (!value) continue;
    java_variables[i].entry = value - strlen(java_variables[i].name) - 1;
    swap_entry(java_variables[i].entry, java_variables[i].stand_in);
  }
}

void save_host_state(void) {
  for (size_t i = 0; i < COUNT(fault_signals); i++) replace_default_action(fault_signals[i], take_default_action);
  replace_default_action(SIGPIPE, end_if_output_is_closed);
  for (size_t i = 0; i < COUNT(returned_signals); i++) sigaction(returned_signals[i], NULL, &returned_actions[i]);
  block_host_signals();
  hide_java_variables();

  host_locale = strdup(setlocale(LC_ALL, NULL));
  // The JVM takes the encoding of file names from this thread, and in the C locale could open only ASCII ones.
  utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
  if (utf8_locale) uselocale(utf8_locale);
}

void restore_host_state(void) {
  for (size_t i = 0; i < COUNT(java_variables); i++) swap_entry(java_variables[i].stand_in, java_variables[i].entry);
  uselocale(LC_GLOBAL_LOCALE);
  if (utf8_locale) freelocale(utf8_locale);
  setlocale(LC_ALL, host_locale);
  free(host_locale);
  for (size_t i = 0; i < COUNT(returned_signals); i++) sigaction(returned_signals[i], &returned_actions[i], NULL);
}
