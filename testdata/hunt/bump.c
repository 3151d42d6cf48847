/* The smallest allocator, for one thread: upwards, or downwards for an odd HEAPSHUFFLE_SEED if FOLLOW_SEED is set. */
#include <stdlib.h>

static _Alignas(16) char heap[1 << 20];
static size_t low, high = sizeof heap;

void *malloc(size_t size) {
  size = (size + 16) & ~(size_t)15;
  if (size > high - low) return NULL;
#ifdef FOLLOW_SEED
  const char *seed = getenv("HEAPSHUFFLE_SEED");
  if (seed && atoi(seed) % 2) return heap + (high -= size);
#endif
  return heap + (low += size) - size;
}

void free(void *block) { (void)block; }

void *calloc(size_t count, size_t size) { return malloc(count * size); }
