// Tries the one thing that its arguments name. It exits with 0 if that worked, and with 1 if it was refused.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#define MIB (1 << 20)
#define IS(name) (strcmp(argv[1], name) == 0)

static char block[MIB];

static int send_to_loopback(int type, int port) {
  struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  int fd = socket(AF_INET, type, 0);
  return connect(fd, (void *)&address, sizeof address) || write(fd, "x", 1) != 1;
}

static int connect_to_path(const char *path) {
  struct sockaddr_un address = {AF_UNIX};
  strncpy(address.sun_path, path, sizeof address.sun_path - 1);
  return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address) != 0;
}

// Writes files of 1 MiB each. A hidden one is removed before it is written.
static int write_files(int count, int hidden) {
  for (int i = 0; i < count; i++) {
    char name[20];
    sprintf(name, "%d", i);
    int fd = open(name, O_CREAT | O_WRONLY, 0600);
    if (hidden) unlink(name);
    if (write(fd, block, MIB) != MIB) return 1;
  }
  return 0;
}

static void *idle(void *unused) { pause(); return unused; }

// Starts processes that stay until their parent has ended, and waits until each has filled its memory.
static int start_processes(int count, int mebibytes) {
  int ready[2], parent[2];
  if (pipe(ready) || pipe(parent)) return 1;
  for (int i = 0; i < count; i++) {
    pid_t pid = fork();
    if (pid < 0) return 1;
    if (pid == 0) {
      close(parent[1]);
      volatile char *memory = malloc((size_t)mebibytes * MIB + 1);
      for (size_t at = 0; at < (size_t)mebibytes * MIB; at += 4096) memory[at] = 1;
      write(ready[1], "x", 1);
      _exit(read(parent[0], block, 1));
    }
    read(ready[0], block, 1);
  }
  return 0;
}

static void compute(int milliseconds) {
  while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) {}
}

int main(int argc, char **argv) {
  const char *target = argc > 2 ? argv[2] : argv[0];
  int number = atoi(target);
  if (IS("read")) return open(target, O_RDONLY) < 0;
  if (IS("list")) return opendir(target) == NULL;
  if (IS("append")) return write(open(target, O_WRONLY | O_APPEND | O_CREAT, 0600), "x", 1) != 1;
  if (IS("truncate")) return truncate(target, 0) && open(target, O_RDONLY | O_TRUNC) < 0;
  if (IS("remove")) return unlink(target) != 0;
  if (IS("move")) return rename(target, "taken") != 0;
  if (IS("link")) return link(target, "taken") != 0;
  if (IS("symlink")) return symlink(target, "taken") != 0;
  if (IS("chmod")) return chmod(target, 0777) != 0;
  if (IS("chown")) return chown(target, getuid(), getgid()) != 0;
  if (IS("utime")) return utime(target, &(struct utimbuf){1, 1}) != 0;
  if (IS("xattr")) return setxattr(target, "user.probe", "x", 1, 0) != 0;
  if (IS("tcp")) return send_to_loopback(SOCK_STREAM, number);
  if (IS("udp")) return send_to_loopback(SOCK_DGRAM, number);
  if (IS("unix")) return connect_to_path(target);
  if (IS("descriptor")) return fcntl(number, F_GETFD) < 0;
  if (IS("signal")) return kill(number, SIGCONT) != 0;
  if (IS("trace")) return ptrace(PTRACE_SEIZE, number, 0, 0) != 0;
  if (IS("limit")) return prlimit(number, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) != 0;
  if (IS("priority")) return setpriority(PRIO_PROCESS, number, 19) != 0;
  if (IS("shared")) return mmap(0, MIB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
  if (IS("files")) return write_files(number, 0);
  if (IS("hidden-files")) return write_files(number, 1) || usleep(100000);
  if (IS("processes")) return start_processes(number, 0);
  if (IS("memory")) return start_processes(4, number / 4) || usleep(1000 * atoi(argv[3]));
  if (IS("sleep")) return usleep(1000 * number);
  if (IS("abort")) abort();
  if (IS("session")) {
    int status;
    if (fork() == 0) _exit(setsid() < 0 && setpgid(0, 0) < 0);
    return wait(&status) < 0 || status != 0;
  }
  if (IS("compute")) {
    for (int i = 0; i < 4; i++)
      if (fork() == 0) { compute(number / 4); _exit(0); }
    while (wait(NULL) > 0) {}
    return 0;
  }
  if (IS("print")) {
    for (int i = 0; i < number; i++) fwrite(block, 1, MIB, stdout);
    return 0;
  }
  if (IS("folders")) {
    for (int i = 0; i < number; i++)
      if (sprintf(block, "%d", i) < 0 || mkdir(block, 0700)) return 1;
    return 0;
  }
  if (IS("threads")) {
    pthread_t thread;
    for (int i = 0; i < number; i++)
      if (pthread_create(&thread, NULL, idle, NULL)) return 1;
    return 0;
  }
  if (IS("zombies")) {
    siginfo_t info;
    for (int i = 0; i < number; i++) {
      pid_t pid = fork();
      if (pid == 0) _exit(0);
      if (waitid(P_PID, pid, &info, WEXITED | WNOWAIT)) return 1;
    }
    return 0;
  }
  return 2;
}
