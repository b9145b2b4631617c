// Enters Java through JNI, which needs no linking, until a program has made so many calls that a quicker upcall stub
// repays the tens of milliseconds that it takes to make.
#include <stdatomic.h>

#include "first-calls.h"

enum { CALLS_BEFORE_LINKING = 20000 };

static JavaVM *jvm;
static jobject bridge;
static jmethodID enter_method, link_method;
static pthread_key_t attached;
static atomic_uint calls;
static _Atomic java_entry stub;

static void detach(void *unused) {
  (void)unused;
  (*jvm)->DetachCurrentThread(jvm);
}

// In a forked child, detaching would wait for threads that are not there.
static void stay_attached(void) { pthread_setspecific(attached, NULL); }

// A thread that is not Java's own stays attached until it ends.
static JNIEnv *environment(void) {
  JNIEnv *env;
  if ((*jvm)->GetEnv(jvm, (void **)&env, JNI_VERSION_1_8) == JNI_OK) return env;
  sigset_t mask;  // which attaching changes
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  jint status = (*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL);
  set_signal_mask(&mask);
  if (status != JNI_OK) return NULL;
  pthread_setspecific(attached, env);
  return env;
}

static int has_thrown(JNIEnv *env) {
  if (!(*env)->ExceptionCheck(env)) return 0;
  (*env)->ExceptionDescribe(env);
  return 1;
}

static void *link_stub(void *unused) {
  block_host_signals();
  JNIEnv *env = environment();
  jlong address = env ? (*env)->CallLongMethod(env, bridge, link_method) : 0;
  if (env && !has_thrown(env)) atomic_store(&stub, (java_entry)address);
  return unused;
}

static int32_t enter_by_quickest_way(int32_t entry_point, word *frame) {
  // The stub would attach a new thread by itself, and leave its signal mask changed.
  static __thread int has_called;
  java_entry linked = atomic_load_explicit(&stub, memory_order_acquire);
  if (linked && has_called) return linked(entry_point, frame);
  has_called = 1;

  pthread_t linker;
  if (++calls == CALLS_BEFORE_LINKING && start_thread(&linker, link_stub, NULL)) pthread_detach(linker);
  JNIEnv *env = environment();
  if (!env) return CL_OUT_OF_RESOURCES;
  jint status = (*env)->CallIntMethodA(env, bridge, enter_method, (jvalue[]){{.i = entry_point}, {.j = (jlong)frame}});
  return has_thrown(env) ? CL_OUT_OF_RESOURCES : status;
}

static int32_t enter(int32_t entry_point, word *frame) {
  reclaim_signals();
  int32_t status = enter_by_quickest_way(entry_point, frame);
  note_return_to_host();
  return status;
}

java_entry entry_of(JNIEnv *env, jobject opened) {
  jclass class = (*env)->GetObjectClass(env, opened);
  (*env)->GetJavaVM(env, &jvm);
  bridge = (*env)->NewGlobalRef(env, opened);
  enter_method = (*env)->GetMethodID(env, class, "enter", "(IJ)I");
  link_method = (*env)->GetMethodID(env, class, "link", "()J");
  pthread_key_create(&attached, detach);
  pthread_atfork(NULL, NULL, stay_attached);
  return enter;
}

static jlong forward(JNIEnv *env, jclass class, jlong function, jlong a, jlong b, jlong c, jlong d, jlong e) {
  (void)env, (void)class;
  return ((jlong (*)(jlong, jlong, jlong, jlong, jlong, jlong))function)(a, b, c, d, e, 0);
}

void lend_native_calls(JNIEnv *env) {
  jclass class = (*env)->FindClass(env, "org/cruller/backend/exec/NativeCall");
  if (class) (*env)->RegisterNatives(env, class, &(JNINativeMethod){"forward", "(JJJJJJ)J", forward}, 1);
}
