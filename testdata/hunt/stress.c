/* Uses the heap from several threads while forking, and writes "intact" to the named file if nothing broke. */
#define _GNU_SOURCE
#undef NDEBUG
#include <assert.h>
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, SLOTS = 512, FORKS = 40 };

/* Blocks pass through here, so that one thread frees what another allocated. Each starts with its size. */
static _Atomic(size_t *) slots[SLOTS];

static size_t *filled(size_t *block, size_t size) {
  assert(block && (uintptr_t)block % 16 == 0 && malloc_usable_size(block) >= size);
  memset(block, (int)size, malloc_usable_size(block));
  *block = size;
  return block;
}

static void check(const size_t *block, size_t length) {
  for (size_t at = sizeof *block; at < length; at++) assert(((unsigned char *)block)[at] == (unsigned char)*block);
}

static void churn(unsigned seed, int rounds) {
  while (rounds--) {
    size_t size = sizeof(size_t) + rand_r(&seed) % (rounds % 500 ? 700 : 600000);
    size_t *old = atomic_exchange(&slots[rand_r(&seed) % SLOTS], NULL), *block;
    if (old && rounds % 2) {
      block = realloc(old, size);
      check(block, *block < size ? *block : size);
    } else {
      if (old) check(old, *old);
      free(old);
      size_t alignment = (size_t)8 << rand_r(&seed) % 6;
      if (rounds % 4) {
        block = calloc(1, size);
        assert(*block == 0);
        check(block, size);
      } else {
        assert(!posix_memalign((void **)&block, alignment, size) && (uintptr_t)block % alignment == 0);
      }
    }
    free(atomic_exchange(&slots[rand_r(&seed) % SLOTS], filled(block, size)));
  }
}

static void *worker(void *seed) {
  churn((uintptr_t)seed, 30000);
  return NULL;
}

static void allocate_in_handler(void) { free(filled(malloc(40), 40)); }

int main(int count, char **arguments) {
  assert(count == 2);
  volatile size_t huge = SIZE_MAX / 2;
  assert(!calloc(huge, 4) && errno == ENOMEM);
  for (size_t size = sizeof(size_t); size < 400000; size += 1 + size / 16) free(filled(malloc(size), size));

  pthread_atfork(allocate_in_handler, allocate_in_handler, allocate_in_handler);
  pthread_t threads[THREADS];
  for (uintptr_t at = 0; at < THREADS; at++) assert(!pthread_create(&threads[at], NULL, worker, (void *)at));
  for (int at = 0, status; at < FORKS; at++) {
    if (!fork()) {
      churn(at, 400);
      _exit(0);
    }
    assert(wait(&status) > 0 && status == 0);
  }
  for (int at = 0; at < THREADS; at++) pthread_join(threads[at], NULL);

  FILE *file = fopen(arguments[1], "w");
  return !file || fputs("intact", file) < 0 || fclose(file);
}
