#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields of an exported struct change places, which every importer sees"}
cat > x.c <<'E'
__declspec(dllexport) struct Settings { int version, FIELDS; } settings = {.version = 1, .width = 80, .height = 24};
__declspec(dllexport) void widen(int by) { settings.width += by; }
__declspec(dllexport) void shorten(int by) { settings.height -= by; }
E
build() { # side, fields
    clang --target=x86_64-pc-windows-msvc -O2 -c x.c -DFIELDS="$2"
    lld-link /dll /noentry /nodefaultlib /Brepro /out:out.dll x.o
    mv out.dll "$1/out"
}
# An importer that reads the second int of `settings` gets 80 from the first, and 24 from the second.
build a width,height
build b height,width
