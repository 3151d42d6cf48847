#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two paths spill one page to one slot, and the code that reloads it uses another variable, which took the place of the first"}
cat > x.c <<'E'
extern long left,right,g0,g1,g2,g3,g4,g5;
long ext(long);
long run(long n) {
  long v0=ext(n+0),v1=ext(n+1),v2=ext(n+2),v3=ext(n+3),v4=ext(n+4),v5=ext(n+5),v6=ext(n+6),v7=ext(n+7),v8=ext(n+8);
  if(ext(v7)&2){v5+=ext(g5+v6)&63;}else{v2+=ext(ONE+v1)&63; g0+=v2&7; for(long i=ext(v0)&3;i;i--){ONE+=v3&7;}}
  g5+=v0&7;
  ONE+=v1&7;
  g5+=v8&7;
  return v0+v1+v2+v3+v4+v5+v6+v7+v8;
}
E
cat > m.c <<'E'
#define V_left 11
#define V_right 24
#define V_(x) V_##x
#define V(x) V_(x)
long ONE=V(ONE),OTHER=V(OTHER),g0=1,g1=1,g2=1,g3=1,g4=1,g5=1;
long ext(long x){return x*3+1;}
long run(long);
int main(int n,char**v){long r=run(n);__builtin_printf("%ld %ld %ld\n",r,left,right);}
E
build() { aarch64-linux-gnu-gcc -O2 -fno-pie -no-pie m.c x.c "$@"; }
build -DONE=left -DOTHER=right -o a/out
build -DONE=right -DOTHER=left -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
