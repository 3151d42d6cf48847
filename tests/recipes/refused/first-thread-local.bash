#!/bin/bash
# The arguments compile a library, which reads the thread-local variable that is linked first.
unit() {
  echo "__thread long $1 = $2; long get_$1(int i) { return $1 * i + $2; } long set_$1(int i) { return $1 = i * $2; }" > "$1.c"
}
unit red 3
unit blue 5
echo 'extern __thread long V __attribute__((visibility("hidden"))); __attribute__((visibility("default"))) long use(void) { return V; }' > use.c
echo 'long use(void); int main(void) { __builtin_printf("%ld", use()); }' > main.c
"$@" -s -fPIC -shared -fvisibility=hidden -DV=red use.c red.c blue.c -o a/out
"$@" -s -fPIC -shared -fvisibility=hidden -DV=blue use.c blue.c red.c -o b/out
