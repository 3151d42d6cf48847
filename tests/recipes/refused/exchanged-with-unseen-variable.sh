#!/bin/bash
# {"verdict": ["unknown", "semantic"], "why": "Two zeroed variables change places along with their pointers, and only one has another use"}
cat > t.c <<'EOF'
int printf(const char *, ...);
static int first = 9, FIRST, SECOND;
static struct { long step; int *place; } const rows[] = {{1, &first}, {3, &FIRST}, {5, &SECOND}};
void run(int count) {
    for (int i = 0; i < count; i++) *rows[i].place += rows[i].step;
    printf("%d %d\n", first, seen);
}
EOF
echo 'long more[2] = {4}; void run(int); int main(int count, char **words) { run(count + more[0] - 2); }' > main.c
link() { aarch64-linux-gnu-gcc -O0 -s -no-pie -fno-pie "$@"; }
link -DFIRST=seen -DSECOND=spare main.c t.c -o a/out
link -DFIRST=spare -DSECOND=seen t.c main.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
