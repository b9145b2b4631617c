// The ways into and out of Java that are ready as soon as the JVM is.
#ifndef CRULLER_FIRST_CALLS_H
#define CRULLER_FIRST_CALLS_H

#include <jni.h>

#include "icd.h"

#pragma GCC visibility push(hidden)

// Tells NativeCall, in a JVM of our own, that lend_native_calls will be called.
#define NATIVE_CALLS_PROPERTY "cruller.lendsNativeCalls"
#define NATIVE_CALLS_OPTION "-D" NATIVE_CALLS_PROPERTY "=true"

// For the process's one bridge: an object with `int enter(int, long)`, and `long link()`, which gives a stub of that.
java_entry entry_of(JNIEnv *env, jobject opened);

// Gives NativeCall a way to call C functions. Leaves an exception if it cannot.
void lend_native_calls(JNIEnv *env);

#pragma GCC visibility pop

#endif
