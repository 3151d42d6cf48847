#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "members register themselves in ELF notes, which the program walks in link order"}
for n in 1 2; do
  echo "__attribute__((used, aligned(4), section(\".note.plugin\"))) static const struct { int n, d, t; char name[4]; int id; } note = {4, 4, 1, \"APP\", $n};" > p$n.c
done
cat > main.c <<'END'
#include <link.h>
#include <stdio.h>
#include <string.h>
extern const char __ehdr_start[];
int main(void) {
  const Elf64_Ehdr *e = (const void *)__ehdr_start;
  const Elf64_Phdr *p = (const void *)(__ehdr_start + e->e_phoff);
  for (int i = 0; i < e->e_phnum; i++, p++)
    for (size_t at = 0; p->p_type == PT_NOTE && at < p->p_memsz;) {
      const int *n = (const void *)(__ehdr_start + p->p_vaddr + at);
      if (!strcmp((const char *)(n + 3), "APP")) printf("%d\n", n[4]);
      at += 12 + (n[0] + 3) / 4 * 4 + (n[1] + 3) / 4 * 4;
    }
}
END
gcc -O2 -c p1.c p2.c main.c
gcc -pie main.o p1.o p2.o -o a/out
gcc -pie main.o p2.o p1.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
