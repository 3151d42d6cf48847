#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "names": ["limit"], "why": "on both sides a dynamic symbol names a section that does not exist"}
echo 'int limit = LIMIT; int get(void) { return limit; }' > t.c
build() {
    gcc -shared -fPIC -Wl,--build-id=none -DLIMIT="$2" t.c -o "$1/out"
    offset=$(readelf -SW "$1/out" | sed -n 's/.* \.dynsym  *DYNSYM  *[0-9a-f]* \([0-9a-f]*\) .*/\1/p')
    index=$(readelf --dyn-syms -W "$1/out" | sed -n 's/ *\([0-9]*\):.* get$/\1/p')
    printf '\143' | dd of="$1/out" bs=1 seek=$((16#$offset + 24 * index + 6)) conv=notrunc status=none
}
build a 1
build b 2
