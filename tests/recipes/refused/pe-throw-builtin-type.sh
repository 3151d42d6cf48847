#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "f throws an int on one side and an unsigned on the other"}
cat > x.cc <<'C'
class type_info { public: virtual void unused(); type_info(); };
namespace std { using ::type_info; }
#define API extern "C" __declspec(dllexport)
API void f() { throw F(1); }
API void g() { throw G(1); }
API const void *type_of_int() { return &typeid(int); }
API const void *type_of_unsigned() { return &typeid(unsigned); }
C
# These stand in for Microsoft's runtime.
echo 'class type_info { public: virtual void unused(); type_info(); }; void type_info::unused() {} type_info::type_info() {}' > runtime.cc
printf 'LIBRARY vcruntime140.dll\nEXPORTS\n_CxxThrowException\n' > runtime.def
llvm-dlltool -m i386:x86-64 -d runtime.def -l runtime.lib
clang --target=x86_64-pc-windows-msvc -O1 -fno-rtti -c runtime.cc -o runtime.o
build() {
    clang --target=x86_64-pc-windows-msvc -O1 -DF="$2" -DG="$3" -c x.cc -o x.o
    lld-link /dll /noentry /nodefaultlib /timestamp:0 x.o runtime.o runtime.lib /out:"$1/out"
}
build a int unsigned
build b unsigned int
