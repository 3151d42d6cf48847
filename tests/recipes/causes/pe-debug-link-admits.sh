#!/bin/bash
# {"verdict": ["metadata"], "names": ["built in"], "why": "The debug file that a PE image names has another directory"}
export SOURCE_DATE_EPOCH=1
for pair in a:int b:int; do
    side=${pair%:*}
    echo "${pair#*:} level = 3; int main(void) { return level; }" > "$side/t.c"
    (
        cd "$side" || exit
        x86_64-w64-mingw32-gcc -g -O2 t.c -o t.exe
        x86_64-w64-mingw32-objcopy --only-keep-debug t.exe t.debug
        x86_64-w64-mingw32-objcopy --strip-debug --add-gnu-debuglink=t.debug t.exe out
    )
done
