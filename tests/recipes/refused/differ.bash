#!/bin/bash
# Runs both programs. An argument names their processor as its cross compiler does.
differ() {
    local runner=() emulator=${1/powerpc/ppc}
    [ "${1:-x86_64}" = x86_64 ] || runner=("qemu-${emulator/i686/i386}" -L /usr/"$1"-linux-gnu*)
    [ "$("${runner[@]}" "a/${PROGRAM:-out}" || echo $?)" != "$("${runner[@]}" "b/${PROGRAM:-out}" || echo $?)" ]
}
