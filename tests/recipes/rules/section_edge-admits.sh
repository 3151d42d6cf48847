#!/bin/bash
# {"verdict": ["ordering"], "why": "the end of a list is the start of whatever comes first after it"}
cat > one.c <<'E'
__attribute__((section("list"), used)) static int entry = 1;
extern int __start_list[], __stop_list[];
int one(int i) { for (int *p = __start_list; p < __stop_list; p++) i += *p; return i; }
E
cat > two.c <<'E'
static int zero;
int two(int i) { return zero += i; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2  -c one.c two.c main.c
gcc  main.o one.o two.o -o a/out
gcc  main.o two.o one.o -o b/out
