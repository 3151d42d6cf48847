#!/bin/bash
# A module of two units with DWARF.
cat > host.c <<'E'
struct port { NUMBER number; } last = {7};
int host_read(int);
int fetch(int port) { int seen = host_read(port + last.number); return seen ? seen : host_read(-port); }
int unused(int x) { return x * x; }
E
cat > main.c <<'E'
int host_write(int, int), fetch(int);
__attribute__((noinline)) int twice(int x) { return 2 * x; }
__attribute__((export_name("run"))) int run(int x) { for (int i = 0; i < x; i++) x -= fetch(i); return host_write(twice(x), x); }
E
build() { # side, type, objects...
    clang --target=wasm32 -O1 -g -c host.c main.c -DNUMBER="$2"
    wasm-ld --no-entry --allow-undefined "${@:3}" -o out
    mv out "$1"
}
