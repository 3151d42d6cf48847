#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's variable, which takes the first one's place, and the halves of two addresses alternate"}
for p in left:11 right:13; do n=${p%:*}; k=${p#*:}
echo "int $n=$k; void set_$n(int v){$n=v;} int ${n}2(int v){return v*$k;} int ${n}3(int v){return v^$k;} int ${n}4(int v){return v-$k;}" > ${n:0:1}.c; done
echo 'int before[10000]={1}; void clear(void){before[0]=0;}' > p.c
echo 'int after[10000]={1}, other=5; void wipe(void){after[0]=0;}' > q.c
echo 'extern int left,right,other; __attribute__((noinline)) int pick(int i){return i?ONE:other;} int main(int c,char**v){return pick(c);}' > m.c
f="arm-linux-gnueabihf-gcc -marm -O2 -fno-pie -no-pie m.c p.c"
$f -DONE=left l.c r.c q.c -o a/out
$f -DONE=right r.c l.c q.c -o b/out
run() { qemu-arm -L /usr/arm-linux-gnueabihf "$1" || echo $?; }
[ "$(run a/out)" != "$(run b/out)" ]
