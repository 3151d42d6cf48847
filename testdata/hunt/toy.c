/* A stand-in for opt, llc and clang whose output follows pointer order, so that the tests need no LLVM.
 *
 *   toy -o OUT [-opt-bisect-limit=N] [-emit-llvm] [--bug=PASS] [--hidden]
 *
 * It has 12 optional passes, the last 4 in the back end, which -emit-llvm leaves out. Pass number PASS
 * (0 for a required one, 13 for a required one in the back end) sorts three calls by the addresses of their
 * nodes. With --hidden it changes only a use list, and pass 10 then lets that order through.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CALLS = 3, IR_PASSES = 8, SCHEDULER = 10, PASSES = 12 };

static int by_address(const void *a, const void *b) {
  return (uintptr_t)*(int *const *)a < (uintptr_t)*(int *const *)b ? -1 : 1;
}

int main(int count, char **arguments) {
  const char *output = NULL;
  int limit = -1, bug = -1, hidden = 0, last = PASSES, keeps_use_lists = 0;
  for (int at = 1; at < count; at++) {
    sscanf(arguments[at], "-opt-bisect-limit=%d", &limit);
    sscanf(arguments[at], "--bug=%d", &bug);
    hidden |= !strcmp(arguments[at], "--hidden");
    keeps_use_lists |= !strcmp(arguments[at], "-emit-llvm-uselists");
    if (!strcmp(arguments[at], "-emit-llvm")) last = IR_PASSES;
    if (!strcmp(arguments[at], "-o")) output = arguments[at + 1];
  }

  int *calls[CALLS], *uses[CALLS];
  for (int at = 0; at < CALLS; at++) *(uses[at] = calls[at] = malloc(sizeof(int))) = at;
  for (int pass = 0; pass <= last + (last == PASSES); pass++) {
    int is_optional = pass >= 1 && pass <= PASSES, runs = !is_optional || limit < 0 || pass <= limit;
    if (is_optional && limit >= 0)
      fprintf(stderr, "BISECT: %srunning pass (%d) Toy%dPass on toy\n", runs ? "" : "NOT ", pass, pass);
    if (runs && pass == bug) qsort(hidden ? uses : calls, CALLS, sizeof *calls, by_address);
    if (runs && pass == SCHEDULER && hidden) memcpy(calls, uses, sizeof calls);
  }

  FILE *file = output ? fopen(output, "w") : NULL;
  if (!file) return 1;
  fputs("declare void @use(i32, i32)\n\ndefine void @toy(i32 %x) {\n", file);
  for (int at = 0; at < CALLS; at++) fprintf(file, "  call void @use(i32 %%x, i32 %d)\n", *calls[at]);
  fputs("  ret void\n", file);
  if (keeps_use_lists) fprintf(file, "  uselistorder i32 %%x, { %d, %d, %d }\n", *uses[0], *uses[1], *uses[2]);
  fputs("}\n", file);
  return fclose(file) != 0;
}
