#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a stripped MinGW DLL runs two constructors in another order"}
for name in one two; do
    echo "int puts(const char *); __attribute__((constructor)) static void $name(void) { puts(\"$name\"); }" > $name.c
done
x86_64-w64-mingw32-gcc -O2 -shared -s -Wl,--no-insert-timestamp one.c two.c -o out.dll && mv out.dll a/out
x86_64-w64-mingw32-gcc -O2 -shared -s -Wl,--no-insert-timestamp two.c one.c -o out.dll && mv out.dll b/out
