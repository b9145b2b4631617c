// Creates a JVM that keeps out of its host's way.
#define _GNU_SOURCE
#include "own-jvm.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <jvmti.h>
#include <malloc.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "first-calls.h"

enum { MAX_OPTIONS = 64, LEAST_ROOM_MIB = 768, MOST_HEAP_MIB = 1024 };

static const char *const fixed_options[] = {
    "--enable-native-access=ALL-UNNAMED", NATIVE_CALLS_OPTION,
    // Leave the host's signals, descriptor limit, temporary folder and stdout alone.
    "-Xrs", "-XX:+AllowUserSignalHandlers", "-XX:-MaxFDLimit", "-XX:-UsePerfData", "-XX:+DisableAttachMechanism",
    "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
    // Without a launcher's name, HotSpot cuts the host's main stack down to the size of a Java thread's.
    "-Dsun.java.launcher=cruller",
    // Device memory is not on the heap, so little address space is needed.
    "-XX:+UseSerialGC", "-Xms48m", "-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m",
    // Map the AOT cache where it was built for, if that place is free, and so save patching every pointer in it.
    "-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0",
    // Compile the launch path once, in small pieces, so that it reaches full speed sooner. The optimising compiler waits
    // for more calls than a few builds make, since a short program would only lose processor time to it.
    "-XX:-AOTReplayTraining", "-XX:Tier3DelayOn=1000", "-XX:Tier4InvocationThreshold=10000",
    "-XX:Tier4MinInvocationThreshold=3000", "-XX:Tier4CompileThreshold=30000", "-XX:FreqInlineSize=100",
    "-XX:InlineSmallCode=1000", "-XX:MaxInlineLevel=9",
};

// The address space that `ulimit -v` still allows, or -1 if there is no limit.
static long room_mib(void) {
  struct rlimit limit;
  unsigned long pages = 0;
  if (getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur == RLIM_INFINITY) return -1;
  FILE *sizes = fopen("/proc/self/statm", "re");
  if (sizes && fscanf(sizes, "%lu", &pages) != 1) pages = 0;
  if (sizes) fclose(sizes);
  rlim_t used = pages * getpagesize();
  return limit.rlim_cur > used ? (limit.rlim_cur - used) >> 20 : 0;
}

// Gives the size of the heap, or 0 after a message. A JVM that runs out of address space ends the process.
static long fit_into_address_space(void) {
  long room = room_mib();
  if (room < 0) return MOST_HEAP_MIB;
  if (room < LEAST_ROOM_MIB) {
    fprintf(stderr, "cruller: ulimit -v leaves %ld MiB of address space, and Cruller needs %d\n", room, LEAST_ROOM_MIB);
    return 0;
  }
  // malloc would reserve 64 MiB for each of the JVM's threads, for as long as there is any room.
  mallopt(M_ARENA_MAX, 1 + room / 1024);
  return room / 5 < MOST_HEAP_MIB ? room / 5 : MOST_HEAP_MIB;
}

// HotSpot ends the process if it cannot start. Its hooks give us the chance to fail the OpenCL call instead.
static __thread jmp_buf *way_out;

static void give_up(void) {
  if (way_out) longjmp(*way_out, 1);
}

static jint create_or_give_up(void *libjvm, JavaVM **jvm, JNIEnv **env, JavaVMInitArgs *arguments) {
  jint (*create)(JavaVM **, JNIEnv **, JavaVMInitArgs *) = dlsym(libjvm, "JNI_CreateJavaVM");
  jmp_buf here;
  way_out = &here;
  volatile jint status = JNI_ERR;
  if (!setjmp(here)) status = create(jvm, env, arguments);
  way_out = NULL;
  return status;
}

static void JNICALL on_thread_start(jvmtiEnv *tools, JNIEnv *env, jthread thread) {
  (void)tools, (void)env, (void)thread;
  block_host_signals();
}

// A Java thread would have the mask of the host's thread that started it, and so take signals meant for the host.
static void block_signals_in_new_threads(JavaVM *jvm) {
  jvmtiEnv *tools;
  if ((*jvm)->GetEnv(jvm, (void **)&tools, JVMTI_VERSION_1_2) != JNI_OK) return;
  (*tools)->SetEventCallbacks(tools, &(jvmtiEventCallbacks){.ThreadStart = on_thread_start}, sizeof(jvmtiEventCallbacks));
  (*tools)->SetEventNotificationMode(tools, JVMTI_ENABLE, JVMTI_EVENT_THREAD_START, NULL);
}

// The JVM starts a sixth more slowly if the jars are not where its AOT cache was made. So train.sh makes the cache with
// the jars at /proc/self/fd/47, a place that we can provide anywhere. A host that uses that number only loses time.
static int open_jar_folder(const char *home) {
  char path[PATH_BYTES];
  snprintf(path, sizeof path, "%s/lib", home);
  int lowest = open(path, O_PATH | O_CLOEXEC), folder = fcntl(lowest, F_DUPFD_CLOEXEC, 47);
  close(lowest);
  return folder;
}

JavaVM *create_jvm(const char *home, JNIEnv **env) {
  char path[PATH_BYTES], class_path[PATH_BYTES], aot_cache[PATH_BYTES], heap[64];
  long heap_mib = fit_into_address_space();
  if (!heap_mib) return NULL;
  snprintf(path, sizeof path, "%s/jdk/lib/server/libjvm.so", home);
  hide_java_from_leak_checker();
  void *libjvm = dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
  if (!libjvm) {
    fprintf(stderr, "cruller: cannot load Java: %s\n", dlerror());
    return NULL;
  }

  JavaVMOption options[MAX_OPTIONS] = {{"abort", give_up}, {"exit", give_up}};
  int count = 2;
  for (size_t i = 0; i < COUNT(fixed_options); i++) options[count++].optionString = (char *)fixed_options[i];
  snprintf(class_path, sizeof class_path, "-Djava.class.path=" ICD_JAR, home);
  options[count++].optionString = class_path;
  snprintf(heap, sizeof heap, "-XX:ErgoHeapSizeLimit=%ldm", heap_mib);
  options[count++].optionString = heap;

  char *extra = getenv("CRULLER_JAVA_OPTIONS"), *rest;
  extra = strdup(extra ? extra : "");
  // The JVM does without a cache that is missing or does not match, but refuses to be given two.
  if (!strstr(extra, "-XX:AOT")) {
    snprintf(aot_cache, sizeof aot_cache, "-XX:AOTCache=%s/lib/cruller.aot", home);
    options[count++].optionString = aot_cache;
  }
  for (char *next = strtok_r(extra, " ", &rest); next && count < MAX_OPTIONS; next = strtok_r(NULL, " ", &rest))
    options[count++].optionString = next;

  JavaVM *jvm;
  share_signals(libjvm);
  save_host_state();
  int jar_folder = open_jar_folder(home);
  jint status = create_or_give_up(libjvm, &jvm, env, &(JavaVMInitArgs){JNI_VERSION_1_8, count, options, JNI_FALSE});
  close(jar_folder);
  // This class takes SIGCHLD when it is initialised, which must happen before the host's action is put back.
  if (status == JNI_OK && !(**env)->FindClass(*env, "java/lang/ProcessImpl")) (**env)->ExceptionClear(*env);
  restore_host_state();
  follow_host_actions();
  free(extra);
  if (status != JNI_OK) {
    fprintf(stderr, "cruller: cannot start Java from %s/jdk (JNI error %d)\n", home, status);
    return NULL;
  }
  block_signals_in_new_threads(jvm);
  return jvm;
}
