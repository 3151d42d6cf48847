/* An allocator for LD_PRELOAD that hands out blocks in an order drawn from HEAPSHUFFLE_SEED.
 *
 * A compiler that walks a set of pointers writes what the heap's layout dictates. ASLR rarely shows
 * that, since it moves the whole heap and keeps the order within it. Here each request takes a random
 * block from a pool of its size, in an arena whose address follows from the seed alone. So a program
 * with one thread gets the same addresses for the same seed, and a run can be replayed.
 *
 * The obvious lock, held across fork by pthread_atfork, deadlocks against other fork handlers and
 * against stdio's locks. So nothing here ever waits: a request that finds its size class busy goes to
 * glibc, as do large and over-aligned ones, and free only pushes on a lock-free stack.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <gnu/lib-names.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t), *__libc_valloc(size_t), *__libc_pvalloc(size_t);
void __libc_free(void *);

/* The arena starts between 64 and 128 GiB and ends below 256 GiB, which is free even with 39-bit addresses. */
#define ARENA_FLOOR ((uintptr_t)64 << 30)
enum {
  CHUNK = 1 << 20, /* holds blocks of one size, and is mapped when first needed */
  CHUNKS = 128 << 10,
  CHUNK_GROUP = 256, /* chunks are permuted within a group, whose mappings merge as it fills */
  ALIGNMENT = 16,
  LARGEST = 256 << 10,
  SIZE_CLASSES = 32 + 9 * 4, /* steps of 16 up to 512, then four for each doubling */
  POOL = 64,
};

struct block {
  struct block *next;
};

static struct size_class {
  _Alignas(64) atomic_flag busy;
  _Atomic(struct block *) returned; /* only ever emptied whole, so it has no ABA problem */
  /* The rest belongs to the thread that set `busy`. */
  uint64_t random; /* its own, so that one more request of another size changes nothing here */
  struct block *reusable;
  char *fresh, *fresh_end;
  unsigned pooled;
  void *pool[POOL];
} size_classes[SIZE_CLASSES];

static _Atomic(uintptr_t) arena;            /* 0 until the seed is read, and without one */
static unsigned char chunk_classes[CHUNKS]; /* the size class plus one, or 0 for memory that is not ours */
static atomic_size_t chunks_taken;
static uint64_t chunk_stride, chunk_shift;

/* SplitMix64. */
static uint64_t draw(uint64_t *state) {
  uint64_t z = *state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

static unsigned class_for(size_t size) {
  if (size <= 512) return size ? (size - 1) / 16 : 0;
  unsigned doubling = 63 - __builtin_clzll(size - 1);
  return 32 + (doubling - 9) * 4 + ((size - 1) >> (doubling - 2) & 3);
}

static size_t block_size(unsigned class) {
  return class < 32 ? (class + 1) * 16 : (size_t)(5 + class % 4) << (7 + (class - 32) / 4);
}

/* The size class of one of our blocks, or -1. */
static int class_of(const void *block) {
  uintptr_t base = arena, chunk = ((uintptr_t)block - base) / CHUNK;
  return base && chunk < CHUNKS ? chunk_classes[chunk] - 1 : -1;
}

/* Other libraries allocate before our constructor would run, and the loader before there is an environment. */
static int is_seeded(void) {
  static atomic_bool asked;
  if (arena) return 1;
  if (asked || !environ || atomic_exchange(&asked, 1)) return 0;
  const char *seed = getenv("HEAPSHUFFLE_SEED");
  if (!seed) return 0;
  uint64_t state = 0;
  while (*seed >= '0' && *seed <= '9') state = state * 10 + (uint64_t)(*seed++ - '0');
  for (unsigned class = 0; class < SIZE_CLASSES; class++) size_classes[class].random = draw(&state);
  chunk_stride = draw(&state) | 1;
  chunk_shift = draw(&state);
  /* A multiple of the largest page size. */
  arena = ARENA_FLOOR + (draw(&state) % ARENA_FLOOR & ~(uintptr_t)0xffff);
  return 1;
}

static int add_chunk(unsigned class) {
  size_t chunk = chunks_taken++;
  if (chunk >= CHUNKS) return 0;
  chunk = chunk - chunk % CHUNK_GROUP + (chunk * chunk_stride + chunk_shift) % CHUNK_GROUP;
  char *wanted = (char *)(arena + chunk * CHUNK);
  int saved_errno = errno;
  char *mapped = mmap(wanted, CHUNK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped != wanted && mapped != MAP_FAILED) munmap(mapped, CHUNK);
  errno = saved_errno;
  if (mapped != wanted) return 0;
  chunk_classes[chunk] = class + 1;
  struct size_class *blocks = &size_classes[class];
  /* Hashes of pointers use the low bits, so those vary too. */
  blocks->fresh = mapped + draw(&blocks->random) % 256 * ALIGNMENT;
  blocks->fresh_end = mapped + CHUNK;
  return 1;
}

static void *next_candidate(unsigned class) {
  struct size_class *blocks = &size_classes[class];
  if (!blocks->reusable && blocks->returned) blocks->reusable = atomic_exchange(&blocks->returned, NULL);
  struct block *reused = blocks->reusable;
  if (reused) {
    blocks->reusable = reused->next;
    return reused;
  }
  size_t size = block_size(class);
  if ((uintptr_t)blocks->fresh_end - (uintptr_t)blocks->fresh < size && !add_chunk(class)) return NULL;
  blocks->fresh += size;
  return blocks->fresh - size;
}

/* One of our blocks, or NULL where glibc must serve the request. */
static void *take(size_t size) {
  if (size > LARGEST || !is_seeded()) return NULL;
  unsigned class = class_for(size);
  struct size_class *blocks = &size_classes[class];
  if (atomic_flag_test_and_set_explicit(&blocks->busy, memory_order_acquire)) return NULL;
  unsigned wanted = size > 8192 ? POOL / 8 : POOL;
  void *block = NULL;
  for (void *candidate; blocks->pooled < wanted && (candidate = next_candidate(class));)
    blocks->pool[blocks->pooled++] = candidate;
  if (blocks->pooled) {
    unsigned drawn = draw(&blocks->random) % blocks->pooled;
    block = blocks->pool[drawn];
    blocks->pool[drawn] = blocks->pool[--blocks->pooled];
  }
  atomic_flag_clear_explicit(&blocks->busy, memory_order_release);
  return block;
}

static void give_back(struct block *block, unsigned class) {
  _Atomic(struct block *) *returned = &size_classes[class].returned;
  struct block *top = *returned;
  do block->next = top;
  while (!atomic_compare_exchange_weak(returned, &top, block));
}

void *malloc(size_t size) {
  void *block = take(size);
  return block ? block : __libc_malloc(size);
}

void free(void *block) {
  int class = class_of(block);
  if (class < 0) __libc_free(block);
  else give_back(block, class);
}

void *calloc(size_t count, size_t size) {
  size_t total;
  void *block = __builtin_mul_overflow(count, size, &total) ? NULL : take(total);
  return block ? memset(block, 0, total) : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
  if (!block) return malloc(size);
  int class = class_of(block);
  if (class < 0) return __libc_realloc(block, size);
  void *moved = NULL;
  if (size) {
    if (size <= block_size(class)) return block;
    if (!(moved = malloc(size))) return NULL;
    memcpy(moved, block, block_size(class));
  }
  give_back(block, class);
  return moved;
}

/* Every way to allocate is defined, or a library such as jemalloc would supply it, and free would get its blocks. */

void *memalign(size_t alignment, size_t size) {
  return alignment <= ALIGNMENT ? malloc(size) : __libc_memalign(alignment, size);
}

void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }
void *valloc(size_t size) { return __libc_valloc(size); }
void *pvalloc(size_t size) { return __libc_pvalloc(size); }

int posix_memalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
  void *block = memalign(alignment, size);
  if (!block) return ENOMEM;
  *result = block;
  return 0;
}

size_t malloc_usable_size(void *block) {
  int class = class_of(block);
  if (class >= 0) return block_size(class);
  /* glibc exports this one under no second name. */
  static size_t (*_Atomic of_glibc)(void *);
  if (!of_glibc) of_glibc = (size_t(*)(void *))dlsym(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), "malloc_usable_size");
  return of_glibc(block);
}
