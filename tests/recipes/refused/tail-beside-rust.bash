#!/bin/bash
# A C string ends in the argument after a relink, and the program has Rust in it.
echo '#[no_mangle] pub extern "C" fn twice(n: i32) -> i32 { 2 * n }' > twice.rs
rustc -O --crate-type lib --emit obj twice.rs
echo 'int puts(const char*); void x1(void){puts("x one");} int x2(int a){return a*3;} int x3(int a){return a*a+7;} int x4(int a){return a^77;}' > x.c
echo 'int puts(const char*); void y1_(void){puts("y one");} int y2(int a){return a*5+1;} int y3(int a){return a*a-9;} int y4(int a){return a|37;}' > y.c
echo 'int puts(const char*); void t1(void){puts("enabled");}' > t.c
echo 'int puts(const char*); void t2(void){puts("removed");}' > u.c
echo 'int puts(const char*), twice(int); void x1(void),y1_(void),t1(void),t2(void);
int main(void){puts("account " TAIL);t1();t2();x1();y1_();return twice(0);}' > m.c
gcc -O2 -c x.c y.c t.c u.c
gcc -O2 -c -DTAIL='"enabled"' m.c && gcc m.o x.o t.o y.o u.o twice.o -o a/out
gcc -O2 -c -DTAIL="$1" m.c && gcc u.o y.o t.o x.o m.o twice.o -o b/out
