#!/bin/sh
# Rebuilds the fixtures of tests/formats.rs. Needs clang, lld and dsymutil of LLVM 19 on the PATH.
set -eu
cd "$(dirname "$0")"

compile() {
    clang -O1 -fno-unroll-loops -ffile-prefix-map="$PWD"=. "$@"
}

# Runs a command for each variant, with the output's path and the variant's macros after its first word.
variants() {
    folder=$1 command=$2
    shift 2
    mkdir -p "$folder"
    "$command" "$folder/forward" "$@"
    "$command" "$folder/reordered" "$@" -DREVERSED
    "$command" "$folder/changed" "$@" -DREVERSED -DMULTIPLIER=1109
}

object() {
    output=$1
    shift
    compile -g -c unit.c -o "$output" "$@"
}

neighbours() {
    folder=$1
    shift
    compile -c neighbours.S -o "$folder/neighbours" "$@"
    compile -c neighbours.S -o "$folder/neighbours-exchanged" -DEXCHANGED "$@"
}

elf() {
    name=$1 target=$2
    shift 2
    variants "$name" object --target="$target" "$@"
    neighbours "$name" --target="$target" "$@"
}

firmware() {
    output=$1
    shift
    compile -g -fuse-ld=lld -nostdlib -Wl,-e,start,-z,max-page-size=16 start.c unit.c -o "$output" "$@"
}

variants i386 object --target=i686-linux-gnu
elf arm armv7a-linux-gnueabihf -funwind-tables
elf armeb armebv7a-none-eabi
elf thumb thumbv7a-linux-gnueabihf
elf riscv32 riscv32-none-elf
elf riscv64 riscv64-linux-gnu
elf s390x s390x-linux-gnu
elf powerpc64 powerpc64-linux-gnu
elf powerpc64le powerpc64le-linux-gnu
elf mips mips-linux-gnu
elf mips64el mips64el-linux-gnuabi64
elf loongarch64 loongarch64-linux-gnu

variants linked-arm firmware --target=armv5te-none-eabi
variants linked-thumb firmware --target=thumbv7m-none-eabi
variants linked-riscv32 firmware --target=riscv32-none-elf
variants linked-riscv64 firmware --target=riscv64-linux-gnu -fPIC -shared
