#!/bin/bash
# {"verdict": ["ordering"], "why": "a relinked DLL with leaf functions that nothing calls"}
cat > s1.cc <<'E'
#define X extern "C" __declspec(dllexport)
extern "C" void ext(int);
static int state; X int safe(int*p){__try{ext(*p);}__except(state==1){return -1;}return state++;}
E
cat > s2.cc <<'E'
#define X extern "C" __declspec(dllexport)
extern "C" void ext(int);
struct P{int x,y;}; static P origin={1,2}; X P*where(){return &origin;}
X int fin(int x){__try{ext(x);}__finally{ext(origin.y);}return x;}
E
cat > runtime.cc <<'E'
extern "C"{void*ti[1] __asm__("??_7type_info@@6B@"); volatile int sink;
int __CxxFrameHandler3(){return 1;} void __stdcall _CxxThrowException(void*a,void*b){sink=2;} void __std_terminate(){sink=3;} int __C_specific_handler(){return 4;} int _except_handler3(){return 5;}
int _purecall(){return 6;} void*__RTDynamicCast(){return ti;} void*__RTtypeid(){return ti+1;} int atexit(void(*f)()){return sink=7;} int _fltused; unsigned _tls_index; 
void _Init_thread_header(int*){sink=8;} void _Init_thread_footer(int*){sink=9;} void _Init_thread_abort(int*){sink=10;}
void* __stdcall __delayLoadHelper2(void*d,void**s){return *s=d;}
void ext(int x){sink=x;}}
void*operator new(decltype(sizeof 0)){return ti;} void operator delete(void*)noexcept{sink=11;} void operator delete(void*,decltype(sizeof 0))noexcept{sink=12;}
E
clang --target=x86_64-pc-windows-msvc -O2 -w -c s1.cc s2.cc
clang --target=x86_64-pc-windows-msvc -O2 -w  -c runtime.cc
lld-link /dll /noentry /nodefaultlib /Brepro /opt:ref /out:out.dll s1.o s2.o runtime.o
mv out.dll a/out
lld-link /dll /noentry /nodefaultlib /Brepro /opt:ref /out:out.dll s2.o s1.o runtime.o
mv out.dll b/out
