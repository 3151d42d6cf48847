#!/bin/bash
# {"verdict": ["ordering"], "why": "a relinked i386 DLL whose nameless callee follows an exported function"}
cat > t1.cc <<'E'
#define X extern "C" __declspec(dllexport)
extern "C" void ext(int);
static int calls; static const short sq[]={1,4,9,16,25,36};
X const char*name(int i){calls++;switch(i){case 0:return "red";case 1:return "green";case 2:return "blue";case 3:return "grey";}return "?";}
X int square(int i){return sq[i]+calls;} X double half(double x){return x*0.37+1.5;}
E
cat > t2.cc <<'E'
#define X extern "C" __declspec(dllexport)
extern "C" void ext(int);
static int total=5; X const wchar_t*title(){return L"Hello";}
X int op(int k,int x){switch(k){case 0:ext(1);break;case 1:ext(x);total++;break;case 2:total-=x;break;case 3:ext(9);ext(x);break;case 4:return x;case 5:total*=x;}return total;}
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
clang --target=i686-pc-windows-msvc -O2 -w -c t1.cc t2.cc
clang --target=i686-pc-windows-msvc -O2 -w -ffunction-sections -fdata-sections -c runtime.cc
lld-link /dll /noentry /nodefaultlib /Brepro /opt:ref /out:out.dll t1.o t2.o runtime.o
mv out.dll a/out
lld-link /dll /noentry /nodefaultlib /Brepro /opt:ref /out:out.dll t2.o t1.o runtime.o
mv out.dll b/out
