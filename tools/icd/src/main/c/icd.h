// What the parts of the ICD library share.
#ifndef CRULLER_ICD_H
#define CRULLER_ICD_H

#include <stdint.h>

#pragma GCC visibility push(hidden)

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
};

// Starts a JVM, or joins the one in this process and sets *joined. Gives NULL, after a message, if neither works.
java_entry connect_to_java(const struct library *library, int *joined);

// These bracket the creation of a JVM, on the thread that creates it, and undo its effects on the host.
void save_host_state(void);
void restore_host_state(void);

#pragma GCC visibility pop

#endif
