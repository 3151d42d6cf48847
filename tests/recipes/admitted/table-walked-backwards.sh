#!/bin/bash
# {"verdict": ["ordering"], "why": "a loop runs down to a bound before its table, which lies outside the section on one side"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
echo 'struct row { const char *name; long rest[13]; }; void show(const char *);
static const struct row rows[40] = {{"north"}, {"south"}, {"east"}, {"west"}};
void show_all(void) { for (const struct row *at = rows + 24; at != rows - 1; at--) show(at->name); }' > rows.c
echo 'static const char *const words[40] = {"first", [39] = "last"}; const char *word(int i) { return words[i]; }' > words.c
echo 'void show_all(void); void show(const char *text) {} int main(void) { show_all(); }' > main.c
gcc -O2 main.c rows.c words.c "${forward[@]}" -o a/out
gcc -O2 main.c words.c rows.c "${backward[@]}" -o b/out
