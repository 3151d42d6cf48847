#!/bin/bash
# {"verdict": ["ordering"], "why": "a linker merges wide strings that two units share, in another order"}
common='int wprintf(const int *, ...);'
echo "$common"' void one(void) { wprintf(L"on"); wprintf(L"off"); wprintf(L"-m"); wprintf(L"-c"); wprintf(L"all"); }' > one.c
echo "$common"' void two(void) { wprintf(L"-c"); wprintf(L"-m"); }' > two.c
echo 'void one(void), two(void); int main(void) { one(); two(); }' > main.c
gcc -O2 -c one.c two.c main.c
gcc main.o one.o two.o -o a/out
gcc main.o two.o one.o -o b/out
