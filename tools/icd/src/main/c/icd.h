// What the parts of the ICD library share.
#ifndef CRULLER_ICD_H
#define CRULLER_ICD_H

#include <pthread.h>
#include <signal.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TEXT_OF(macro) QUOTED(macro)
#define QUOTED(text) #text

// HotSpot wants a signal of its own, and would take SIGUSR2. Linux never sends this one.
#define JAVA_SUSPEND_SIGNAL SIGSTKFLT

enum { CL_DEVICE_NOT_FOUND = -1, CL_OUT_OF_RESOURCES = -5, CL_PLATFORM_NOT_FOUND_KHR = -1001 };

// Every OpenCL argument is an integer or a pointer, so it fits one of these. The upper half of a 32-bit one is junk.
typedef uintptr_t word;

// The one way into Java. frame[0] receives the handle or pointer that the call makes, and the arguments follow it.
typedef int32_t (*java_entry)(int32_t entry_point, word *frame);

// The addresses that Java needs, laid out as Library.java reads them.
struct library {
  void *const *dispatch_table;
  void **handle_pool;
  word handle_capacity;
  void (*write_stdout)(const char *bytes, word count);
  void (*fail_at_exit)(void);
  void (*call_host)(void (*function)(word, word, word, word), word a, word b, word c, word d);
};

// Whether the process has a JVM already.
int has_jvm(void);

// Starts a JVM, or joins the one in this process and sets *joined. Gives NULL, after a message, if neither works.
java_entry connect_to_java(const struct library *library, int *joined);

// Calls Java on this thread if its stack has room, and otherwise on one of ours.
int32_t enter_with_room(java_entry entry, int32_t entry_point, word *frame);

// Whether this thread is in Java, and not in a function of the host's that Java has called with call_host.
int is_in_call(void);
void call_host(void (*function)(word, word, word, word), word a, word b, word c, word d);

// Starts a thread with a stack that suits Java, whatever the host's default is. Gives 0, after a message, if it cannot.
int start_thread(pthread_t *thread, void *(*work)(void *), void *argument);

// Leaves the signals that are sent to the process to the host's threads. Threads that this one starts do the same.
void block_host_signals(void);

// Whether this thread has the mask that block_host_signals sets, which tells the JVM's threads from the host's.
int has_blocked_host_signals(void);

// Sets this thread's mask, less the signals that HotSpot needs.
void set_signal_mask(sigset_t *blocked);

// Lets the JVM in this library, which is about to be created, see its own faults before the host's handlers do.
void share_signals(void *libjvm);

// Keeps it so from now on: through the shim if that is loaded, and otherwise at the start of a call.
void follow_host_actions(void);

// These bracket each call of Java.
void reclaim_signals(void);
void note_return_to_host(void);

// The listing calls. Each gives 0, having done nothing, if it leaves the call to Java.
int list_platform(void *platform, uint32_t room, void **platforms, uint32_t *count);
int describe_platform(uint32_t query, size_t room, void *value, size_t *size);
int count_devices(uint64_t type, void **devices, uint32_t *count, int32_t *status);

// From now on, exit(0) ends the process with the status that stands for findings.
void fail_at_exit(void);

// In a program that is built with LeakSanitizer, leaves what Java allocates from now on out of its report.
void hide_java_from_leak_checker(void);

// These bracket the creation of a JVM, on the thread that creates it, and undo its effects on the host.
void save_host_state(void);
void restore_host_state(void);

#pragma GCC visibility pop

#endif
