// What the preloaded library offers to the one that starts the JVM.
#ifndef CRULLER_SIGNAL_SHIM_H
#define CRULLER_SIGNAL_SHIM_H

#include <signal.h>

typedef int (*action_setter)(int number, const struct sigaction *action, struct sigaction *previous);

// Stores in *next what sigaction calls now, and then makes it call `setter`.
void cruller_divert_sigaction(action_setter setter, action_setter *next);

#endif
