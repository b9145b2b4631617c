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

// A thread that is not Java's own stays attached until it ends.
static JNIEnv *environment(void) {
  JNIEnv *env;
  if ((*jvm)->GetEnv(jvm, (void **)&env, JNI_VERSION_1_8) == JNI_OK) return env;
  if ((*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) != JNI_OK) return NULL;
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

static int32_t enter(int32_t entry_point, word *frame) {
  java_entry linked = atomic_load_explicit(&stub, memory_order_acquire);
  if (linked) return linked(entry_point, frame);

  pthread_t linker;
  if (++calls == CALLS_BEFORE_LINKING && start_thread(&linker, link_stub, NULL)) pthread_detach(linker);
  JNIEnv *env = environment();
  if (!env) return CL_OUT_OF_RESOURCES;
  jint status = (*env)->CallIntMethodA(env, bridge, enter_method, (jvalue[]){{.i = entry_point}, {.j = (jlong)frame}});
  return has_thrown(env) ? CL_OUT_OF_RESOURCES : status;
}

java_entry entry_of(JNIEnv *env, jobject opened) {
  jclass class = (*env)->GetObjectClass(env, opened);
  (*env)->GetJavaVM(env, &jvm);
  bridge = (*env)->NewGlobalRef(env, opened);
  enter_method = (*env)->GetMethodID(env, class, "enter", "(IJ)I");
  link_method = (*env)->GetMethodID(env, class, "link", "()J");
  pthread_key_create(&attached, detach);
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
