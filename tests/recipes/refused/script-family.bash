#!/bin/bash
# Exchanges two entries whose sections begin with the argument, and which a script gathers.
echo "SECTIONS { .cmds : { cmds_start = .; KEEP(*($1*)) cmds_end = .; } } INSERT AFTER .rodata;" > cmds.ld
cat > main.c <<'E'
extern const int cmds_start[], cmds_end[];
int main(void) { for (const int *c = cmds_start; c != cmds_end; c++) __builtin_printf("%d", *c); }
E
macro='#define COMMAND(n, v) const int cmd_##n __attribute__((used, section("'$1'" #n))) = v;'
printf '%s\n' "$macro" 'COMMAND(help, 1) COMMAND(quit, 2)' > a/c.c
printf '%s\n' "$macro" 'COMMAND(quit, 2) COMMAND(help, 1)' > b/c.c
for s in a b; do
  (cd $s && gcc -O2 -c c.c -o out)
  gcc -T cmds.ld main.c $s/out -o $s/run
done
[ "$(a/run)" != "$(b/run)" ]
