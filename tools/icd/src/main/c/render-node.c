// A library to preload: it makes /dev/dri/renderD128 an emulated node in this process, and forwards its calls to Java.
//
// A node's descriptor is the reading end of a pipe. Its inode identifies it through any dup, and the writing end, which
// stays here, tells when the last copy has been closed.
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "icd.h"

#define NODE_PATH "/dev/dri/renderD128"
#define NEXT(name)                                                    \
  ({                                                                  \
    static __typeof__(name) *_Atomic found;                           \
    found ? found : (found = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)); \
  })

// As NodeBridge.java has them.
enum call { OPEN, CLOSE, IOCTL, MAP, UNMAP };
enum { DRM_IOCTL_TYPE = 'd', MAX_NODES = 64 };

static struct node {
  _Atomic ino_t inode;  // 0 if the place is free
  dev_t device;
  int writing_end;
} nodes[MAX_NODES];

// Pages that the emulator has lent. They are its own, so munmap must give them back and not remove them.
static struct loan {
  word node, address, bytes;
} *loans;

static _Atomic size_t loan_count;
static _Atomic int node_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static java_entry java;

// A forked child has none of the JVM's threads. To it a node is the plain pipe, and lent pages are its own copies.
static void forget_java(void) {
  java = NULL;
  node_count = loan_count = 0;
}

static void connect_once(void) {
  int joined;
  int number = errno;
  pthread_atfork(NULL, NULL, forget_java);
  java = connect_to_java(NULL, &joined);
  errno = number;
}

static int fail(int number) {
  errno = number;
  return -1;
}

static void remember(struct loan loan) {
  pthread_mutex_lock(&lock);
  if (!(loan_count & (loan_count - 1))) loans = realloc(loans, (2 * loan_count + 1) * sizeof *loans);
  if (!loans) abort();
  loans[loan_count++] = loan;
  pthread_mutex_unlock(&lock);
}

// Gives the address that the call has mapped, or else 0; or -1 with errno set.
static intptr_t forward(enum call call, word node, word first, word second) {
  word frame[] = {0, 0, node, first, second};
  int number = errno;
  int32_t status = enter_with_room(java, call, frame);
  if (status) return fail(-status);
  errno = number;  // Some callers take any change for a failure.
  if (frame[0]) remember((struct loan){node, frame[0], frame[1]});
  return frame[0];
}

static struct node *node_of(int descriptor) {
  struct stat status;
  if (!node_count || descriptor < 0 || fstat(descriptor, &status) || !S_ISFIFO(status.st_mode)) return NULL;
  for (struct node *node = nodes; node < nodes + MAX_NODES; node++)
    if (node->inode == status.st_ino && node->device == status.st_dev) return node;
  return NULL;
}

static struct node *add_node(int writing_end) {
  struct stat status;
  fstat(writing_end, &status);
  struct node *node = nodes;
  pthread_mutex_lock(&lock);
  while (node < nodes + MAX_NODES && node->inode) node++;
  if (node < nodes + MAX_NODES) {
    node->device = status.st_dev;
    node->writing_end = writing_end;
    node->inode = status.st_ino;
    node_count++;
  }
  pthread_mutex_unlock(&lock);
  return node < nodes + MAX_NODES ? node : NULL;
}

static void remove_node(struct node *node, ino_t inode) {
  int writing_end = node->writing_end;
  if (!atomic_compare_exchange_strong(&node->inode, &inode, 0)) return;
  node_count--;
  NEXT(close)(writing_end);
  forward(CLOSE, inode, 0, 0);
}

static int open_node(int flags) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, connect_once);
  if (!java) return fail(ENODEV);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return -1;
  if (!(flags & O_CLOEXEC)) fcntl(ends[0], F_SETFD, 0);
  struct node *node = add_node(ends[1]);
  if (node && !forward(OPEN, node->inode, 0, 0)) return ends[0];
  int number = node ? errno : EMFILE;
  if (node) remove_node(node, node->inode);
  else NEXT(close)(ends[1]);
  NEXT(close)(ends[0]);
  return fail(number);
}

// The path's declaration says that it is never null, but callers rely on EFAULT.
static int is_path(const char *volatile path, const char *wanted) { return path && !strcmp(path, wanted); }

int __open_2(const char *, int), __open64_2(const char *, int);
int __openat_2(int, const char *, int), __openat64_2(int, const char *, int);

#define MODE(last)                                                                  \
  ({                                                                                \
    va_list rest;                                                                   \
    va_start(rest, last);                                                           \
    mode_t mode = __OPEN_NEEDS_MODE(last) ? va_arg(rest, mode_t) : 0;               \
    va_end(rest);                                                                   \
    mode;                                                                           \
  })
#define OPEN_OR(name, ...) return is_path(path, NODE_PATH) ? open_node(flags) : NEXT(name)(__VA_ARGS__)

int open(const char *path, int flags, ...) { OPEN_OR(open, path, flags, MODE(flags)); }
int open64(const char *path, int flags, ...) { OPEN_OR(open64, path, flags, MODE(flags)); }
int openat(int folder, const char *path, int flags, ...) { OPEN_OR(openat, folder, path, flags, MODE(flags)); }
int openat64(int folder, const char *path, int flags, ...) { OPEN_OR(openat64, folder, path, flags, MODE(flags)); }
int __open_2(const char *path, int flags) { OPEN_OR(__open_2, path, flags); }
int __open64_2(const char *path, int flags) { OPEN_OR(__open64_2, path, flags); }
int __openat_2(int folder, const char *path, int flags) { OPEN_OR(__openat_2, folder, path, flags); }
int __openat64_2(int folder, const char *path, int flags) { OPEN_OR(__openat64_2, folder, path, flags); }

// Intel's driver looks here first, and on a machine with a real GPU would never come to the emulated one.
DIR *opendir(const char *path) {
  if (!is_path(path, "/dev/dri/by-path")) return NEXT(opendir)(path);
  errno = ENOENT;
  return NULL;
}

int close(int descriptor) {
  struct node *node = node_of(descriptor);
  ino_t inode = node ? node->inode : 0;
  int result = NEXT(close)(descriptor);
  if (node && poll(&(struct pollfd){.fd = node->writing_end}, 1, 0) == 1) remove_node(node, inode);
  return result;
}

int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *argument = va_arg(rest, void *);
  va_end(rest);
  struct node *node = _IOC_TYPE(request) == DRM_IOCTL_TYPE ? node_of(descriptor) : NULL;
  if (!node) return NEXT(ioctl)(descriptor, request, argument);
  return forward(IOCTL, node->inode, request, (word)argument) < 0 ? -1 : 0;
}

// Allocators map pages before dlsym can run, so the calls on pages go straight to the kernel.
void *mmap(void *address, size_t bytes, int protection, int flags, int descriptor, off_t offset) {
  struct node *node = flags & MAP_ANONYMOUS ? NULL : node_of(descriptor);
  if (!node) return (void *)syscall(SYS_mmap, address, bytes, (long)protection, (long)flags, (long)descriptor, offset);
  if ((flags & (MAP_FIXED | MAP_FIXED_NOREPLACE)) || !(flags & MAP_SHARED)) return (void *)(intptr_t)fail(EINVAL);
  return (void *)forward(MAP, node->inode, offset, bytes);
}

void *mmap64(void *, size_t, int, int, int, off64_t) __attribute__((alias("mmap")));

// The emulator unmaps an object's pages only after every loan of them has ended.
int munmap(void *address, size_t bytes) {
  struct loan found = {0};
  if (loan_count) {
    pthread_mutex_lock(&lock);
    for (size_t i = loan_count; i-- && !found.address;) {
      if ((word)address - loans[i].address >= loans[i].bytes) continue;
      found = loans[i];
      if (found.address == (word)address) loans[i] = loans[--loan_count];
    }
    pthread_mutex_unlock(&lock);
  }
  if (!found.address) return syscall(SYS_munmap, address, bytes);
  return found.address == (word)address ? forward(UNMAP, found.node, found.address, found.bytes) : fail(EINVAL);
}
