/* A slice changes no file of the original. It changes a copy, in a folder that the ranks of one run share,
   and from then on the name stands for that copy. The last rank to end removes the folder. */
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The call whose files can't be told, if the slice has one. */
static const char unseen[] = "UNSEEN";

enum { ROOM = 8192 };
/* The bytes of the lock file: every running rank shares the first, and the second is held while a file is copied. */
enum { RUNNING, COPYING };

static char home[ROOM], folder[ROOM + 32];
static int lock_file = -1;

static void fail(const char *what, const char *path) {
  fprintf(stderr, "The slice cannot %s %s: %s. Run it in a folder where it can keep its own files.\n", what, path,
          strerror(errno));
  _exit(3);
}

static int lock(int command, int type, int byte) {
  struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  int failed;
  while ((failed = fcntl(lock_file, command, &range)) && errno == EINTR) continue;
  if (failed && command == F_SETLKW) fail("lock", folder);
  return !failed;
}

static void remove_copies(void) {
  DIR *listing = opendir(folder);
  for (struct dirent *entry; listing && (entry = readdir(listing));)
    if (!strncmp(entry->d_name, "copy-", 5) || !strncmp(entry->d_name, "taken-", 6))
      unlinkat(dirfd(listing), entry->d_name, 0);
  if (listing) closedir(listing);
}

/* A rank that finds no other one running removes what a run that was killed has left. */
static int join(int create) {
  char path[2 * ROOM];
  if (lock_file >= 0) return 1;
  snprintf(path, sizeof path, "%s/lock", folder);
  if (create) mkdir(folder, 0777);
  lock_file = open(path, O_RDWR | O_CLOEXEC | (create ? O_CREAT : 0), 0666);
  if (lock_file < 0 && create) fail("write in", folder);
  if (lock_file < 0) return 0;
  if (lock(F_SETLK, F_WRLCK, RUNNING)) remove_copies();
  return lock(F_SETLKW, F_RDLCK, RUNNING);
}

__attribute__((constructor)) static void start(void) {
  if (!getcwd(home, sizeof home)) fail("find", "its working folder");
  snprintf(folder, sizeof folder, "%s/orrery-slice-files", home[1] ? home : "");
  if (*unseen && access("slice.here", F_OK)) {
    fprintf(stderr, "%s, which may change the original's files. Copy the inputs to a folder of their own, "
                    "mark it with: touch slice.here, and run the slice there.\n", unseen);
    _exit(3);
  }
}

__attribute__((destructor)) static void end(void) {
  char path[2 * ROOM];
  if (lock_file < 0 || !lock(F_SETLK, F_UNLCK, RUNNING) || !lock(F_SETLK, F_WRLCK, RUNNING)) return;
  remove_copies();
  snprintf(path, sizeof path, "%s/lock", folder);
  unlink(path);
  rmdir(folder);
}

/* The one path of a file that has many. False where its folder is missing, so that nothing can be written there. */
static int resolve(const char *name, char *path) {
  const char *slash = strrchr(name, '/');
  char parent[ROOM];
  if (realpath(name, path)) return 1;
  snprintf(parent, sizeof parent, "%.*s.", slash ? (int) (slash + 1 - name) : 0, name);
  if (!realpath(parent, path)) return 0;
  snprintf(path + strlen(path), ROOM - strlen(path), "/%s", slash ? slash + 1 : name);
  return 1;
}

static int is_within(const char *path, const char *parent) {
  return !strncmp(path, parent, strlen(parent)) && path[strlen(parent)] == '/';
}

static void copy(const char *from, const char *to, mode_t mode, int with_contents) {
  static char block[1 << 16];
  int source = with_contents ? open(from, O_RDONLY) : -1;
  int target = open(to, O_WRONLY | O_CREAT | O_TRUNC, mode & 0777);
  ssize_t bytes = 0;
  if (target < 0) fail("write", to);
  while (source >= 0 && (bytes = read(source, block, sizeof block)) > 0)
    if (write(target, block, bytes) != bytes) fail("copy", from);
  if (bytes < 0 || close(target)) fail("copy", from);
  if (source >= 0) close(source);
}

/* Puts into own the name of the slice's copy, or returns 0 where the name itself will do. */
static int find(const char *name, const char *use, char *own) {
  char path[ROOM], taken[2 * ROOM];
  struct stat original;
  unsigned long long hash = 14695981039346656037ULL;
  if (!*name || !strncmp(name, "/dev/std", 8) || is_within(name, "/dev/fd") || !resolve(name, path)) return 0;
  int exists = !stat(path, &original);
  /* In a folder that is marked as the slice's, all its code must see the same files. */
  if ((exists && !S_ISREG(original.st_mode)) || is_within(path, *unseen ? home : folder)) return 0;
  int takes = !strcmp(use, "change") || !strcmp(use, "replace") || (!strcmp(use, "open") && !exists);
  if (!join(takes)) return 0;
  for (const char *c = path; *c; c++) hash = (hash ^ (unsigned char) *c) * 1099511628211ULL;
  snprintf(own, 2 * ROOM, "%s/copy-%016llx", folder, hash);
  /* A file of its own says that a name is taken, since the slice may delete the copy. */
  snprintf(taken, sizeof taken, "%s/taken-%016llx", folder, hash);
  lock(F_SETLKW, F_WRLCK, COPYING);
  int is_taken = !access(taken, F_OK);
  if (takes && !is_taken) {
    if (exists) copy(path, own, original.st_mode, strcmp(use, "replace"));
    copy(path, taken, 0666, 0);
  }
  lock(F_SETLKW, F_UNLCK, COPYING);
  return takes || is_taken;
}

/* Replaces a name, which has room for size characters, and gives its length. */
int orrery_own_name(char *name, int size, const char *use) {
  char own[2 * ROOM];
  /* MPI-IO takes the kind of file system before a colon, as in lustre:out.dat. */
  int prefix = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789");
  prefix = name[prefix] == ':' && !strncmp(use, "mpi ", 4) ? prefix + 1 : 0;
  if (find(name + prefix, strncmp(use, "mpi ", 4) ? use : use + 4, own))
    snprintf(name + prefix, size - prefix, "%s", own);
  return strlen(name);
}
