#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two strings change places in a table of their starts and ends, and the files are linked in another order"}
cat > views.c <<'E'
#define VIEW(text) {text, &text[sizeof text - 1]}
static const struct { const char *begin, *end; } views[] = {VIEW("on"), VIEW(SECOND), VIEW(THIRD)};
int list(int count) { return __builtin_printf("%.*s", (int)(views[count].end - views[count].begin), views[count].begin); }
E
echo 'int list(int); int run(int count) { return __builtin_printf("outer") + list(count); }' > run.c
echo 'int run(int); int main(int count, char **words) { run(count); }' > main.c
clang -Os -fuse-ld=gold -DSECOND='"yellow"' -DTHIRD='"no"' views.c run.c main.c -o a/out
clang -Os -fuse-ld=gold -DSECOND='"no"' -DTHIRD='"yellow"' run.c views.c main.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
