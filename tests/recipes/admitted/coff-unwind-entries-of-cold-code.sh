#!/bin/bash
# {"verdict": ["ordering"], "why": "`.pdata.unlikely` follows its functions"}
cat > x.cc <<'E'
struct Apple { int size; };
struct Berry { int size; };
#define THROW(type) void throw_##type() { throw type{sizeof #type}; }
#define DEFINE(type) THROW(type)
DEFINE(FIRST) DEFINE(SECOND)
E
x86_64-w64-mingw32-g++ -O2 -c -DFIRST=Apple -DSECOND=Berry x.cc -o out.o && mv out.o a/out
x86_64-w64-mingw32-g++ -O2 -c -DFIRST=Berry -DSECOND=Apple x.cc -o out.o && mv out.o b/out
