#!/bin/bash
# {"verdict": ["ordering"], "why": "a DLL with Microsoft's C++ handlers and types, delayed imports and a list of call targets, linked in another order"}
cat > shapes.h <<'E'
struct Low { int why; }; struct High : Low { High(); High(const High &); ~High(); };
struct Shape { virtual int area() const; virtual ~Shape(); };
struct Square : Shape { int area() const override; };
struct Ring : virtual Shape { int area() const override; };
void check(int);
extern "C" __declspec(dllimport) int beep(int), flash(int);
E
cat > first.cc <<'E'
#include "shapes.h"
int Shape::area() const { return 0; }
Shape::~Shape() {}
int Square::area() const { return beep(4); }
__declspec(dllexport) Shape *square() { return new Square; }
__declspec(dllexport) int guard(int x) { Square one; try { check(x); } catch (CAUGHT &) { return one.area(); } return 0; }
E
cat > second.cc <<'E'
#include "shapes.h"
High::High() { why = 1; } High::High(const High &) { why = 2; } High::~High() { flash(why); }
int Ring::area() const { return flash(3); }
void check(int x) { if (x < 0) throw Low(); if (x > 9) throw High(); if (x == 5) throw THROWN; }
__declspec(dllexport) Shape *ring() { return new Ring; }
__declspec(dllexport) int calm(Shape *s) { try { check(s->area()); } catch (High) { return 7; } catch (Low) { return -1; } catch (int x) { return x; } return 0; }
E
cat > runtime.c <<'E'
void *type_info[1] __asm__("??_7type_info@@6B@");
void *__delayLoadHelper2(void *descriptor, void **slot) { return *slot = descriptor; }
void *__guard_check_icall_fptr, *__guard_dispatch_icall_fptr;
extern char __guard_fids_table[], __guard_fids_count[], __guard_flags[];
const void *const _load_config_used[40] = {(void *)320, [14] = &__guard_check_icall_fptr, &__guard_dispatch_icall_fptr,
    __guard_fids_table, __guard_fids_count, __guard_flags};
E
printf '%s\n' 'LIBRARY runtime.dll' EXPORTS __CxxFrameHandler3 _CxxThrowException __std_terminate '??2@YAPEAX_K@Z' \
    '??3@YAXPEAX_K@Z' '??3@YAXPEAX@Z' > runtime.def
printf '%s\n' 'LIBRARY signals.dll' EXPORTS beep flash > signals.def
build() { # side, caught type, thrown value, objects...
    clang --target="x86_64-pc-windows-msvc" -O2 -Xclang -cfguard -c first.cc second.cc runtime.c -DCAUGHT="$2" -DTHROWN="$3"
    lld-link /dll /noentry /nodefaultlib /Brepro /guard:cf,nolongjmp /delayload:signals.dll /out:out.dll "${@:4}" runtime.o runtime.lib signals.lib
    mv out.dll "$1/out"
}
for library in runtime signals; do lld-link /lib /machine:x64 /def:$library.def /out:$library.lib; done
build a Low 1 first.o second.o
build b Low 1 second.o first.o
