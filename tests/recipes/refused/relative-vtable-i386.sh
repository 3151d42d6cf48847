#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two methods trade slots and places in a relative vtable, which does not count from the GOT as a jump table does"}
for p in left:11 right:13; do n=${p%:*}; k=${p#*:}
echo "struct S{virtual int a();virtual int left();virtual int right();}; int S::$n(){return $k;} int ${n}2(int v){return v*$k;} int ${n}3(int v){return v^$k;} int ${n}4(int v){return v-$k;}" > ${n:0:1}.cc; done
cat > m.cc <<'X'
struct S{virtual int a();virtual int ONE();virtual int TWO();};
int S::a(){return 1;} S s; struct V{virtual int a();virtual int b();};
__attribute__((noinline)) int go(S*volatile p){return p->ONE();}
int main(){return go(&s);}
X
f="clang-19 --target=i686-linux-gnu -O2 -fno-rtti -fexperimental-relative-c++-abi-vtables -fuse-ld=lld m.cc"
$f -DONE=left -DTWO=right l.cc r.cc -o a/out
$f -DONE=right -DTWO=left r.cc l.cc -o b/out
run() { qemu-i386 -L /usr/i686-linux-gnu "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
