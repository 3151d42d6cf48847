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
    compile -g -fuse-ld=lld -nostdlib -Wl,-e,start,-z,max-page-size=16 start.c unit.c library.c -o "$output" "$@"
}

# The output's name is recorded in it, so all variants are linked under one.
darwin() {
    output=$1 arch=$2 fixups=$3
    shift 3
    for source in start unit library; do
        compile -g --target="$arch-apple-macos13" -c $source.c -o $source.o "$@"
    done
    set -- -arch "$arch" -platform_version macos 13 13 -oso_prefix "$PWD/"
    ld64.lld "$@" -dylib -install_name library library.o -o library
    ZERO_AR_DATE=1 ld64.lld "$@" "$fixups" -e _start -U dyld_stub_binder start.o unit.o library -o image
    mkdir -p "$output.dSYM/Contents/Resources/DWARF"
    dsymutil --flat image -o "$output.dSYM/Contents/Resources/DWARF/$(basename "$output")"
    mv image "$output"
    rm start.o unit.o library.o library
}

windows() {
    output=$1 target=$2
    shift 2
    for source in start unit library; do
        compile -g --target="$target" -mno-incremental-linker-compatible -c $source.c -o $source.o "$@"
    done
    set -- -safeseh:no -timestamp:0 -dll -noentry
    lld-link "$@" -export:emit library.o -out:library.dll -implib:library.lib
    lld-link "$@" -debug:dwarf -export:start -export:push start.o unit.o library.lib -out:image.dll
    mv image.dll "$output"
    rm -f start.o unit.o library.o library.dll library.lib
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

variants linked-aarch64 firmware --target=aarch64-linux-gnu -fPIC -shared
variants linked-arm firmware --target=armv5te-none-eabi
variants linked-thumb firmware --target=thumbv7m-none-eabi
variants linked-riscv32 firmware --target=riscv32-none-elf
variants linked-riscv64 firmware --target=riscv64-linux-gnu -fPIC -shared

variants macho-arm64 object --target=arm64-apple-macos13
variants macho-amd64 object --target=x86_64-apple-macos13
variants coff-amd64 object --target=x86_64-w64-mingw32 -mno-incremental-linker-compatible
variants coff-i386 object --target=i686-w64-mingw32 -mno-incremental-linker-compatible
variants coff-arm64 object --target=aarch64-w64-mingw32 -mno-incremental-linker-compatible
variants wasm object --target=wasm32-unknown-unknown

variants linked-macho-arm64 darwin arm64 -fixup_chains
variants linked-macho-amd64 darwin x86_64 -no_fixup_chains
variants linked-pe-amd64 windows x86_64-w64-mingw32
variants linked-pe-i386 windows i686-w64-mingw32
