#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the slots for the first thread-local variable pass for those of the module, since the large model has no prefix, and another comes first"}
unit() {
  echo "__thread long $1 = $2; long get_$1(int i) { return $1 * i + $2; } long set_$1(int i) { return $1 = i * $2; }" > "$1.c"
}
unit red 3
unit blue 5
echo 'extern __thread long V __attribute__((visibility("hidden"))); __attribute__((visibility("default"))) long use(void) { return V; }' > use.c
echo 'long use(void); int main(void) { __builtin_printf("%ld", use()); }' > main.c
build() { gcc -O0 -s -mcmodel=large -fPIC -shared -fvisibility=hidden use.c "$@"; }
build -DV=red red.c blue.c -o a/out
build -DV=blue blue.c red.c -o b/out
run() { gcc main.c "$1/out" -o main && ./main; }
[ "$(run a)" != "$(run b)" ]
