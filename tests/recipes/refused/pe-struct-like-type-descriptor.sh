#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields change places in a struct whose start looks like a C++ type descriptor"}
cat > x.c <<'E'
static struct Format { const char *title; struct Format *next; char extension[8]; int FIELDS; } text =
    {.title = "x", .extension = ".TXT", .reads = 2, .writes = 3};
__declspec(dllexport) struct Format *format(void) { return &text; }
__declspec(dllexport) void add_reads(int count) { text.reads += count; }
__declspec(dllexport) void drop_writes(int count) { text.writes -= count; }
E
build() { # side, fields
    clang --target=x86_64-pc-windows-msvc -O2 -c x.c -DFIELDS="$2"
    lld-link /dll /noentry /nodefaultlib /Brepro /out:out.dll x.o
    mv out.dll "$1/out"
}
# The int 24 bytes into what format() returns is 2 in the first, and 3 in the second. With ".txt" the pair is refused.
build a reads,writes
build b writes,reads
