#!/bin/bash
# {"verdict": ["ordering"], "why": "a relinked i386 DLL with exceptions"}
cat > e1.cc <<'E'
#define X extern "C" __declspec(dllexport)
extern "C" void ext(int);
struct Err{const char*m; Err(const char*m):m(m){} virtual ~Err(){}}; struct G{int n;~G(){ext(n);}};
X int parse(int x){G g{1}; if(x<0)throw Err("negative"); try{G h{2};ext(x);}catch(...){ext(0);throw;} return x;}
E
cat > e2.cc <<'E'
#define X extern "C" __declspec(dllexport)
extern "C" void ext(int);
struct Err{const char*m; Err(const char*m):m(m){} virtual ~Err(){}}; struct Big:Err{Big():Err("big"){}};
X const char*run(int x)noexcept{try{ext(x); if(x>9)throw Big();}catch(const Big&){return "b";}catch(const Err&e){return e.m;}catch(const char*s){return s;}return "ok";}
E
cat > runtime.cc <<'E'
extern "C"{void*ti[1] __asm__("??_7type_info@@6B@"); volatile int sink;
int __CxxFrameHandler3(){return 1;} void __stdcall _CxxThrowException(void*a,void*b){sink=2;} void __std_terminate(){sink=3;} int __C_specific_handler(){return 4;} int _except_handler3(){return 5;}
int _purecall(){return 6;} void*__RTDynamicCast(){return ti;} void*__RTtypeid(){return ti+1;} int atexit(void(*f)()){return sink=7;} int _fltused; unsigned _tls_index; 
void _Init_thread_header(int*){sink=8;} void _Init_thread_footer(int*){sink=9;} void _Init_thread_abort(int*){sink=10;}
void* __stdcall __delayLoadHelper2(void*d,void**s){return *s=d;}
void ext(int x){sink=x;}
extern char __safe_se_handler_table[], __safe_se_handler_count[];
extern const void *const _load_config_used[18] = {(void *)72, [16] = __safe_se_handler_table, __safe_se_handler_count};}
void*operator new(decltype(sizeof 0)){return ti;} void operator delete(void*)noexcept{sink=11;} void operator delete(void*,decltype(sizeof 0))noexcept{sink=12;}
E
clang --target=i686-pc-windows-msvc -O2 -w -c e1.cc e2.cc
clang --target=i686-pc-windows-msvc -O2 -w -ffunction-sections -fdata-sections -c runtime.cc
lld-link /dll /noentry /nodefaultlib /Brepro /opt:ref /safeseh /out:out.dll e1.o e2.o runtime.o
mv out.dll a/out
lld-link /dll /noentry /nodefaultlib /Brepro /opt:ref /safeseh /out:out.dll e2.o e1.o runtime.o
mv out.dll b/out
