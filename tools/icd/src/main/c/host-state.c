// Keeps the host's locale, environment and signal actions as they were before a JVM was created in its process.
#define _GNU_SOURCE
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "icd.h"

// The JDK takes these, but Cruller does not need it to.
static const int returned_signals[] = {SIGCHLD, SIGPIPE, SIGXFSZ};

// These are meant for the user's own Java programs. Ours would announce them, and might not start with them.
static const char *const hidden_variables[] = {"JAVA_TOOL_OPTIONS=", "_JAVA_OPTIONS=", "_JAVA_SR_SIGNUM="};

static struct sigaction returned_actions[COUNT(returned_signals)];
static char **host_environment, **java_environment;
static char *host_locale;
static locale_t utf8_locale;

static int is_hidden(const char *entry) {
  for (size_t i = 0; i < COUNT(hidden_variables); i++)
    if (!strncmp(entry, hidden_variables[i], strlen(hidden_variables[i]))) return 1;
  return 0;
}

// Swapping the whole list is safe while other threads read it, which setenv is not. So the copy is never freed.
static void lend_environment(void) {
  size_t count = 0, kept = 0;
  host_environment = environ;
  while (host_environment && host_environment[count]) count++;
  java_environment = calloc(count + 3, sizeof *java_environment);
  if (!java_environment) return;
  java_environment[kept++] = "_JAVA_SR_SIGNUM=" TEXT_OF(JAVA_SUSPEND_SIGNAL);
  // The JVM sets the locale that the environment names, which the host's other threads would feel until it is put back.
  if (!strcmp(setlocale(LC_ALL, NULL), "C")) java_environment[kept++] = "LC_ALL=C";
  for (size_t i = 0; i < count; i++)
    if (!is_hidden(host_environment[i])) java_environment[kept++] = host_environment[i];
  environ = java_environment;
}

void save_host_state(void) {
  for (size_t i = 0; i < COUNT(returned_signals); i++) sigaction(returned_signals[i], NULL, &returned_actions[i]);
  lend_environment();

  host_locale = strdup(setlocale(LC_ALL, NULL));
  // The JVM takes the encoding of file names from this thread, and in the C locale could open only ASCII ones.
  utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
  if (utf8_locale) uselocale(utf8_locale);
}

void restore_host_state(void) {
  if (environ == java_environment) environ = host_environment;
  uselocale(LC_GLOBAL_LOCALE);
  if (utf8_locale) freelocale(utf8_locale);
  setlocale(LC_ALL, host_locale);
  free(host_locale);
  for (size_t i = 0; i < COUNT(returned_signals); i++) sigaction(returned_signals[i], &returned_actions[i], NULL);
}
