#!/bin/bash
# A DLL from MinGW with handlers and a constructor.
cat > first.cc <<'E'
#include <cstdio>
struct Low {}; struct High {};
void check(int);
static struct Early { Early() { std::puts("early"); } } early;
__declspec(dllexport) int guard(int x) { try { check(x); } catch (CAUGHT) { return 1; } return 0; }
E
cat > second.cc <<'E'
struct Low {}; struct High {};
void check(int x) { if (x < 0) throw Low(); if (x > 9) throw High(); }
__declspec(dllexport) int calm(int x) { try { check(x); } catch (Low) { return -1; } catch (High) { return 7; } return x; }
E
build() { # side, type, objects...
    x86_64-w64-mingw32-g++ -O2 -c first.cc second.cc -DCAUGHT="$2"
    x86_64-w64-mingw32-g++ -shared -s -Wl,--no-insert-timestamp "${@:3}" -o out.dll
    mv out.dll "$1/out"
}
