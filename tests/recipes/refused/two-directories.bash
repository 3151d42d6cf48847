#!/bin/bash
# `in_two_directories COMMAND…` builds x.c as if in a short directory and in a long one, which DIR names too.
# FIRST and SECOND may hold one more flag for each side.
in_two_directories() {
    local long=/home/someone/reproducible/second-build
    "$@" "-ffile-prefix-map=$PWD=/build" '-DDIR="/build"' ${FIRST:+"$FIRST"} "$PWD/x.c" -o a/out
    "$@" "-ffile-prefix-map=$PWD=$long" "-DDIR=\"$long\"" ${SECOND:+"$SECOND"} "$PWD/x.c" -o b/out
}
