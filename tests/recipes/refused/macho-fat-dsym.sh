#!/bin/bash
# {"verdict": ["semantic"], "why": "The dSYM beside a universal file differs (a member's name), and the same slice compared thin is semantic"}

# The program is the same; a struct member has another name in the dSYM. The thin slice alone is `semantic`.
for s in a b; do
  [ $s = a ] && m=width || m=depth
  echo "struct box { int $m; } box; int main(void) { return box.$m; }" > t.c
  for arch in arm64 x86_64; do
    clang --target=$arch-apple-macos13 -g -O1 -c t.c -o $arch.o
    ZERO_AR_DATE=1 ld64.lld -arch $arch -platform_version macos 13 13 $arch.o -o $arch
  done
  llvm-lipo -create arm64 x86_64 -output $s/out; cp arm64 $s/thin
  dsymutil $s/thin
  mkdir -p $s/out.dSYM/Contents/Resources/DWARF
  for arch in arm64 x86_64; do dsymutil --flat $arch -o $arch.dwarf; done
  llvm-lipo -create arm64.dwarf x86_64.dwarf -output $s/out.dSYM/Contents/Resources/DWARF/out
done
