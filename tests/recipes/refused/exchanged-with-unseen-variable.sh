#!/bin/bash
# {"verdict": ["unknown", "semantic"], "why": "Two zeroed variables change places along with their pointers, and only one has another use"}
cat > t.c <<'EOF'
int printf(const char *, ...);
int first = 9, next = 8, FIRST, SECOND;
struct { long step; int *place; } const rows[] = {{1, &first}, {2, &next}, {3, &FIRST}, {5, &SECOND}};
void run(int count) {
    for (int i = 0; i < count; i++) *rows[i].place += rows[i].step;
    printf("%d %d\n", first, seen);
}
EOF
echo 'int more[2] = {4}; int idle(int n) { return n * 7; } void run(int); int main(int count, char **words) { run(count + more[0] - 1); }' > main.c
link() { gcc -O0 -s -no-pie -fno-pie "$@"; }
link -DFIRST=seen -DSECOND=spare main.c t.c -o a/out
link -DFIRST=spare -DSECOND=seen t.c main.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
