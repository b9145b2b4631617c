// The JVM that Cruller starts in a process that has none.
#ifndef CRULLER_OWN_JVM_H
#define CRULLER_OWN_JVM_H

#include <jni.h>
#include <limits.h>

#define ICD_JAR "%s/lib/cruller-icd.jar"

// Room for a folder's path and a few words around it.
enum { PATH_BYTES = PATH_MAX + 64 };

// Creates it on this thread, from the folder that holds lib/ and jdk/. Gives NULL, after a message, if it cannot.
__attribute__((visibility("hidden"))) JavaVM *create_jvm(const char *home, JNIEnv **env);

#endif
