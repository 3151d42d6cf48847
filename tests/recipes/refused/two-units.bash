#!/bin/bash
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"

# Two units own `left` and `right`, and use them. The argument defines one, as NAME with the value VALUE.
units() {
    local name definition value=11
    for name in left right; do
        definition=${1//NAME/$name}
        echo "${definition//VALUE/$value}" > "$name.c"
        printf "int $name%s(int v) { return v * $value%s; }\n" 1 1 2 2 3 3 >> "$name.c"
        value=13
    done
}

# Thread-local ones, which follow `base` and so many bytes that no doubt about neighbours reaches them.
thread_locals() {
    units '__thread int NAME = VALUE; void set_NAME(int v) { NAME = v; }'
    echo '__thread int base = 1; int get_base(void) { return base; }' > base.c
    echo "__thread char room[$1] = {1}; void clear(void) { room[0] = 0; }" > room.c
    echo 'extern __thread int left, right, base; int get_base(void);' > main.c
}

# The arguments link what comes before the two units. ONE is the variable of the first on each side.
AFTER=() SUFFIX=c
build() {
    "$@" -DONE=left "left.$SUFFIX" "right.$SUFFIX" "${AFTER[@]}" -o a/out
    "$@" -DONE=right "right.$SUFFIX" "left.$SUFFIX" "${AFTER[@]}" -o b/out
}

# The same, where ONE is a number, which the first two arguments give.
build_numbers() {
    "${@:3}" -DONE="$1" left.c right.c -o a/out
    "${@:3}" -DONE="$2" right.c left.c -o b/out
}

# Compiles the owners of the thread-local variables apart, so that only the edited function has the options under test.
compile_owners() {
    "$@" -O2 -c left.c right.c base.c room.c
    SUFFIX=o
}
