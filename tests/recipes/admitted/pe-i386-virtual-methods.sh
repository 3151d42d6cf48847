#!/bin/bash
# {"verdict": ["ordering"], "why": "a relinked i386 DLL with virtual methods"}
cat > v1.cc <<'E'
#define X extern "C" __declspec(dllexport)
extern "C" void ext(int);
struct Base{virtual int id()const=0; virtual ~Base(){}}; struct Side{virtual int side(){return 2;} int s=1;};
struct Cat:Base,Side{int id()const override{return 1;} int side()override{return s;}};
X Base*cat(){return new Cat;} X Side*side(Base*b){return dynamic_cast<Side*>(b);}
E
cat > v2.cc <<'E'
#define X extern "C" __declspec(dllexport)
extern "C" void ext(int);
struct Base{virtual int id()const=0; virtual ~Base(){}};
template<int N>struct Dog:virtual Base{int id()const override{ext(N);return N;}};
X Base*dog(int k){if(k)return new Dog<1>; return new Dog<2>;}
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
clang --target=i686-pc-windows-msvc -O2 -w -c v1.cc v2.cc
clang --target=i686-pc-windows-msvc -O2 -w -ffunction-sections -fdata-sections -c runtime.cc
lld-link /dll /noentry /nodefaultlib /Brepro /opt:ref /out:out.dll v1.o v2.o runtime.o
mv out.dll a/out
lld-link /dll /noentry /nodefaultlib /Brepro /opt:ref /out:out.dll v2.o v1.o runtime.o
mv out.dll b/out
