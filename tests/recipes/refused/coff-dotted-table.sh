#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two entries of a table in .rdata.tbl_m change places in a COFF object; lld sorts such sections by name, as it does $ groups"}
one='__attribute__((used, section(".rdata.tbl_m"))) const int one = 1;'
two='__attribute__((used, section(".rdata.tbl_m"))) const int two = 2;'
cc() { clang --target=x86_64-w64-mingw32 -O1 -c "$@"; }
echo "$one $two" > u.c; cc u.c -o a/out
echo "$two $one" > u.c; cc u.c -o b/out
