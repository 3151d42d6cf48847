#!/bin/bash
# `reversed_units LINKER FLAGS…` links the codegen units of m.rs in both orders.
reversed_units() {
    cat > twice-gcc <<'E'
#!/bin/bash
units=() reversed=()
for word; do [[ $word = *.rcgu.o ]] && units+=("$word"); done
for word; do
    if [[ $word = *.rcgu.o ]]; then reversed+=("${units[-1]}"); unset 'units[-1]'; else reversed+=("$word"); fi
done
cc "$@" -B/usr/lib/llvm-19/bin "-fuse-ld=$LINKER" -o a/out && cc "${reversed[@]}" -B/usr/lib/llvm-19/bin "-fuse-ld=$LINKER" -o b/out
E
    chmod +x twice-gcc
    LINKER=$1 rustc --edition 2021 -Awarnings -Ccodegen-units=8 -Clinker=./twice-gcc "${@:2}" m.rs
}
