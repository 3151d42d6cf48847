#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows change places in a table within .data, whose last label moves too"}
# shellcheck source=tests/recipes/refused/command-rows.bash
. "$(dirname "$0")/command-rows.bash"
cat > main.c <<'E'
struct cmd { int (*run)(void); long code; };
extern struct cmd cmds_start[];
__attribute__((noipa)) void run_all(const struct cmd *p) { for (; p->run; p++) p->run(); }
int main(void) { run_all(cmds_start); }
E
echo 'char beta_on = 1;' >> beta.c; echo 'long gamma_limit = 9;' >> gamma.c
sed 's|^ *\*(.data .data.\* .*|*crt1.o(.data) . = ALIGN(16); cmds_start = .; KEEP(*(.cmds)) QUAD(0) QUAD(0) &|' d.ld > t.ld
gcc -O2 -fno-pie -c ./*.c
gcc -no-pie -Wl,-T,t.ld main.o one.o two.o three.o alpha.o beta.o gamma.o delta.o omega.o -o a/out
gcc -no-pie -Wl,-T,t.ld main.o one.o two.o three.o alpha.o omega.o delta.o gamma.o beta.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
