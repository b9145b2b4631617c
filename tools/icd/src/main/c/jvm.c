// Finds or creates a JVM, and asks Cruller's Java side for its entry function.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xmmintrin.h>

#include "first-calls.h"
#include "own-jvm.h"

enum { OLDEST_JAVA = 25 };

// The class whose static `Object open(long)` gives the bridge, or null after a message.
#ifndef BRIDGE
#define BRIDGE "org/cruller/icd/Bridge"
#endif

struct connection {
  const struct library *library;
  char home[PATH_MAX];  // the folder that holds lib/ and jdk/
  int joined;
  java_entry entry;
};

// This library is in a folder of HOME. Found at load time, since the path may be relative to a working
// directory that the host then leaves.
static char library_path[PATH_MAX];

__attribute__((constructor)) static void find_library_path(void) {
  Dl_info self;
  if (!dladdr(library_path, &self) || !realpath(self.dli_fname, library_path)) library_path[0] = 0;
}

static void remove_last_name(char *path) {
  char *slash = strrchr(path, '/');
  if (slash) *slash = 0;
}

static JavaVM *find_running_jvm(void) {
  void *libjvm = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
  jint (*get_created)(JavaVM **, jsize, jsize *) = libjvm ? dlsym(libjvm, "JNI_GetCreatedJavaVMs") : NULL;
  JavaVM *jvm;
  jsize count;
  return get_created && get_created(&jvm, 1, &count) == JNI_OK && count ? jvm : NULL;
}

int has_jvm(void) { return find_running_jvm() != NULL; }

#define JNI(function, ...) (*env)->function(env, __VA_ARGS__)

static int is_new_enough(JNIEnv *env) {
  jclass system = JNI(FindClass, "java/lang/System");
  jmethodID get = JNI(GetStaticMethodID, system, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;");
  jstring property = JNI(CallStaticObjectMethod, system, get, JNI(NewStringUTF, "java.specification.version"));
  const char *version = JNI(GetStringUTFChars, property, NULL);
  int enough = atoi(version) >= OLDEST_JAVA;
  if (!enough)
    fprintf(stderr, "cruller: this program runs on Java %s, and Cruller needs Java %d or later\n", version, OLDEST_JAVA);
  JNI(ReleaseStringUTFChars, property, version);
  return enough;
}

// Loads the bridge apart from the host's classes, which may include other versions of our libraries.
static jclass load_isolated_bridge(JNIEnv *env, const char *home) {
  char jar[PATH_BYTES], name[] = BRIDGE;
  for (char *slash; (slash = strchr(name, '/'));) *slash = '.';
  snprintf(jar, sizeof jar, ICD_JAR, home);
  jclass file_class = JNI(FindClass, "java/io/File"), uri_class = JNI(FindClass, "java/net/URI");
  jclass loader_class = JNI(FindClass, "java/net/URLClassLoader");
  jobject file = JNI(NewObject, file_class, JNI(GetMethodID, file_class, "<init>", "(Ljava/lang/String;)V"),
                     JNI(NewStringUTF, jar));
  jobject uri = JNI(CallObjectMethod, file, JNI(GetMethodID, file_class, "toURI", "()Ljava/net/URI;"));
  jobject url = JNI(CallObjectMethod, uri, JNI(GetMethodID, uri_class, "toURL", "()Ljava/net/URL;"));
  jobject parent = JNI(CallStaticObjectMethod, loader_class,
                       JNI(GetStaticMethodID, loader_class, "getPlatformClassLoader", "()Ljava/lang/ClassLoader;"));
  jobject loader = JNI(NewObject, loader_class,
                       JNI(GetMethodID, loader_class, "<init>", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V"),
                       JNI(NewObjectArray, 1, JNI(FindClass, "java/net/URL"), url), parent);
  return JNI(CallObjectMethod, loader,
             JNI(GetMethodID, loader_class, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;"),
             JNI(NewStringUTF, name));
}

// Whether one of Cruller's libraries created the JVM. A process has two when it runs under both `i915` and `run`.
static int is_ours(JNIEnv *env) {
  jclass boolean = JNI(FindClass, "java/lang/Boolean");
  jmethodID get = JNI(GetStaticMethodID, boolean, "getBoolean", "(Ljava/lang/String;)Z");
  return JNI(CallStaticBooleanMethod, boolean, get, JNI(NewStringUTF, NATIVE_CALLS_PROPERTY));
}

static void open_bridge(JNIEnv *env, struct connection *connection) {
  if (!connection->joined) lend_native_calls(env);
  jclass bridge = NULL;
  if (!(*env)->ExceptionCheck(env))
    bridge = is_ours(env) ? JNI(FindClass, BRIDGE) : load_isolated_bridge(env, connection->home);
  jmethodID open = (*env)->ExceptionCheck(env) ? NULL : JNI(GetStaticMethodID, bridge, "open", "(J)Ljava/lang/Object;");
  jobject opened = open ? JNI(CallStaticObjectMethod, bridge, open, (jlong)connection->library) : NULL;
  if ((*env)->ExceptionCheck(env)) {
    fprintf(stderr, "cruller: cannot start from %s/lib:\n", connection->home);
    (*env)->ExceptionDescribe(env);
  } else if (opened) {
    connection->entry = entry_of(env, opened);
  }
}

static void *connect_on_this_thread(void *argument) {
  struct connection *connection = argument;
  block_host_signals();
  // The JVM's threads inherit this, and its compilers must neither trap nor fold constants with the host's rounding.
  _mm_setcsr(_MM_MASK_MASK);
  JNIEnv *env;
  JavaVM *jvm = find_running_jvm();
  connection->joined = jvm != NULL;
  if (!jvm) {
    jvm = create_jvm(connection->home, &env);
    if (!jvm) return NULL;
  } else if ((*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) != JNI_OK) {
    fputs("cruller: cannot attach to this program's JVM\n", stderr);
    return NULL;
  }
  if (!connection->joined || is_new_enough(env)) open_bridge(env, connection);
  (*jvm)->DetachCurrentThread(jvm);
  return NULL;
}

java_entry connect_to_java(const struct library *library, int *joined) {
  static struct connection connection;  // static, since the caller's stack may be small
  connection.library = library;
  strcpy(connection.home, library_path);
  remove_last_name(connection.home);
  remove_last_name(connection.home);

  // A thread of our own: creating a JVM changes the stack and the signal mask of the thread that does it.
  pthread_t thread;
  if (start_thread(&thread, connect_on_this_thread, &connection)) pthread_join(thread, NULL);
  *joined = connection.joined;
  return connection.entry;
}
