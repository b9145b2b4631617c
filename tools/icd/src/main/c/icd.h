// What the parts of the ICD library share.
#ifndef CRULLER_ICD_H
#define CRULLER_ICD_H

#include <pthread.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

enum { CL_OUT_OF_RESOURCES = -5, CL_PLATFORM_NOT_FOUND_KHR = -1001 };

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
};

// Starts a JVM, or joins the one in this process and sets *joined. Gives NULL, after a message, if neither works.
java_entry connect_to_java(const struct library *library, int *joined);

// Calls Java on this thread if its stack has room, and otherwise on one of ours.
int32_t enter_with_room(java_entry entry, int32_t entry_point, word *frame);

// Starts a thread with a stack that suits Java, whatever the host's default is. Gives 0, after a message, if it cannot.
int start_thread(pthread_t *thread, void *(*work)(void *), void *argument);

// Leaves the signals that are sent to the process to the host's threads. Threads that this one starts do the same.
void block_host_signals(void);

// From now on, exit(0) ends the process with the status that stands for findings.
void fail_at_exit(void);

// These bracket the creation of a JVM, on the thread that creates it, and undo its effects on the host.
void save_host_state(void);
void restore_host_state(void);

#pragma GCC visibility pop

#endif
