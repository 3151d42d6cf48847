#!/bin/bash
# A WebAssembly module with imports and a table.
cat > host.c <<'E'
int host_read(int), host_write(int, int);
int (*volatile hook)(int);
int fetch(int port) { return hook ? hook(port) : host_read(port); }
E
cat > main.c <<'E'
int host_write(int, int), host_poke(int, int), fetch(int);
__attribute__((noinline)) int twice(int x) { return 2 * x; }
__attribute__((noinline)) int thrice(int x) { return 3 * x; }
__attribute__((export_name("run"))) int run(int x) { return CALLS; }
E
build() { # side, calls, objects...
    clang --target=wasm32 -O1 -c host.c main.c -DCALLS="$2"
    wasm-ld --no-entry --allow-undefined --strip-all "${@:3}" -o out
    mv out "$1"
}
