#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function returns the end of another linker-gathered list, which passes for the end of the first rounded up"}
cat > m.c <<'E'
struct hook { long id, weight; };
long count_early(void), count_late(void);
const struct hook *top(void);
int main(void) { __builtin_printf("%ld %ld %ld", count_early(), count_late(), top()[-1].id); }
E
build() {
  cat > x.c <<E
struct hook { long id, weight; };
static const struct hook a[] __attribute__((section("early"), used)) = {{1, 10}, {2, 20}};
static const struct hook b __attribute__((section("late"), used)) = {3, 30};
extern const struct hook __start_early[], __stop_early[], __start_late[], __stop_late[];
long count_early(void) { return __stop_early - __start_early; }
long count_late(void) { return __stop_late - __start_late; }
const struct hook *top(void) { return $2; }
E
  clang-19 -g -O2 x.c m.c -o "$1/out"
}
build a __stop_early
build b __stop_late
[ "$(a/out)" != "$(b/out)" ]
