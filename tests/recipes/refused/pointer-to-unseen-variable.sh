#!/bin/bash
# {"verdict": ["unknown", "semantic"], "why": "A pointer leads to a new variable that nothing else uses, which looks like padding behind its neighbour"}
cat > t.c <<'EOF'
int printf(const char *, ...);
static char first = 9, seen, spare;
static struct { long step; char *place; } const rows[] = {{1, &first}, {3, &seen}, {5, &SECOND}};
void run(int count) {
    for (volatile int i = 0; i < count; i++) *rows[i].place += rows[i].step;
    printf("%d %d\n", first, seen);
}
EOF
echo 'long more[2] = {4}; int idle(int n) { return n * 7; } void run(int); int main(int count, char **words) { run(count + more[0] - 2); }' > main.c
gcc -O2 -s -no-pie -fno-pie -DSECOND=seen main.c t.c -o a/out
gcc -O2 -s -no-pie -fno-pie -DSECOND=spare t.c main.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
