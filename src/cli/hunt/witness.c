/* Preloaded after the allocator, this records for each process whether that allocator serves it.
 *
 * A static program leaves no record. One that defines malloc itself, as rustc does with jemalloc, loads
 * the allocator and never calls it. Nothing here allocates, so a replay without it has the same heap.
 *
 * A record in the file DWARFDIFF_WITNESS is '+' or '-'; 's' if the program was given a source to compile, or else '.';
 * the program's path; and a zero byte.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int is_served_by(const char *allocator) {
  Dl_info owner;
  const ElfW(Sym) *symbol = NULL;
  if (!dladdr1((void *)malloc, &owner, (void **)&symbol, RTLD_DL_SYMENT)) return 0;
  /* Where a fixed-address program takes malloc's address, that is the address of its own PLT entry. */
  return (symbol && symbol->st_shndx == SHN_UNDEF) || !strcmp(owner.dli_fname, allocator);
}

/* Any file counts but objects and libraries, since clang also runs only to link. */
static int is_given_source(int count, char **arguments) {
  int found = 0;
  for (int at = 1; at < count; at++) {
    const char *word = arguments[at], *ending = strrchr(word, '.');
    /* A compiler cache preprocesses even what it has. */
    if (!strcmp(word, "-E")) return 0;
    if (*word == '-' || !strcmp(arguments[at - 1], "-o")) continue;
    found |= *word == '@' || (ending && strcmp(ending, ".o") && strcmp(ending, ".a") && !strstr(word, ".so") &&
                              !strchr(ending, '/') && !access(word, R_OK));
  }
  return found;
}

/* glibc passes the program's arguments to constructors. */
__attribute__((constructor)) static void testify(int count, char **arguments) {
  const char *log = getenv("DWARFDIFF_WITNESS"), *allocator = getenv("DWARFDIFF_ALLOCATOR");
  if (!log || !allocator) return;
  int saved_errno = errno;
  char record[PATH_MAX + 3] = {is_served_by(allocator) ? '+' : '-', is_given_source(count, arguments) ? 's' : '.'};
  ssize_t length = readlink("/proc/self/exe", record + 2, PATH_MAX);
  int file = open(log, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file >= 0) {
    /* One write, so that the records of parallel processes do not mix. A lost one only shortens a list. */
    ssize_t written = write(file, record, length < 0 ? 3 : length + 3);
    (void)written;
    close(file);
  }
  errno = saved_errno;
}
