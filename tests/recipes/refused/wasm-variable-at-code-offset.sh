#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two variables change places along with their uses, and so do two functions whose offsets in the code equal those addresses"}
steps=$(for i in $(seq 100 219); do printf 'host(%s); ' "$i"; done)
for name in up down; do
    echo "void host(int); extern struct Buffer USED;
__attribute__((export_name(\"$name\"))) void *$name(void) { $steps return &USED; }" > $name.c
done
# Each buffer is as long as each function.
echo 'struct Buffer { char bytes[1090]; };
#ifdef RED
struct Buffer red = {{RED}};
#else
struct Buffer blue = {{BLUE}};
#endif' > data.c
build() { # side, what `up` uses, what `down` uses, red's value, blue's value, objects...
    local cc=(clang --target=wasm32 -O1 -g -gno-column-info -c)
    "${cc[@]}" up.c -DUSED="$2"
    "${cc[@]}" down.c -DUSED="$3"
    "${cc[@]}" data.c -DRED="$4" -o red.o
    "${cc[@]}" data.c -DBLUE="$5" -o blue.o
    wasm-ld --no-entry --allow-undefined "${@:6}" -o out
    mv out "$1"
}
# A debugger shows red.bytes[0] as 1 in the first, and as 2 in the second.
build a red blue 1 2 up.o down.o red.o blue.o
build b blue red 2 1 down.o up.o blue.o red.o
