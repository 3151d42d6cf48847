#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows change places in a table that opens .data and ends in a variable of zeros"}
# shellcheck source=tests/recipes/refused/command-rows.bash
. "$(dirname "$0")/command-rows.bash"
cat > main.c <<'E'
struct cmd { int (*run)(void); long code; };
extern struct cmd cmds_start[];
struct cmd cmd_end __attribute__((section(".cmds_end"), used)) = {0};
__attribute__((noipa)) void run_all(const struct cmd *p) { for (; p->run; p++) p->run(); }
int main(void) { run_all(cmds_start); }
E
sed 's|^ *\*(.data .data.\* .*|cmds_start = .; KEEP(*(.cmds)) KEEP(*(.cmds_end)) &|' d.ld > t.ld
gcc -O2 -fno-pie -c ./*.c
gcc -no-pie -Wl,-T,t.ld main.o one.o two.o three.o alpha.o beta.o gamma.o delta.o omega.o -o a/out
gcc -no-pie -Wl,-T,t.ld main.o one.o two.o three.o alpha.o omega.o delta.o gamma.o beta.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
