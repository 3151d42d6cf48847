#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the large model moves a thread-local offset into a register, and another unit's variable comes first"}
unit() {
  echo "__thread long $1[2] = {$2, 1}; long get_$1(int i) { return $1[i] * $2; }" > "$1.c"
}
unit red 3
unit blue 5
echo 'extern __thread long V[2] __attribute__((visibility("hidden"))); __attribute__((visibility("default"))) long use(void) { return V[0]; }' > use.c
echo 'long use(void); int main(void) { __builtin_printf("%ld", use()); }' > main.c
build() { clang-19 -O2 -mcmodel=large -fPIC -shared -fvisibility=hidden use.c "$@"; }
build -DV=red red.c blue.c -o a/out
build -DV=blue blue.c red.c -o b/out
run() { gcc main.c "$1/out" -o main && ./main; }
[ "$(run a)" != "$(run b)" ]
