#!/bin/bash
# {"verdict": ["semantic"], "flags": ["--all"], "names": ["yew"], "avoids": ["same entries"], "why": "A table with a new entry is more than permuted"}
echo 'const char *trees[] = { "ash", "elm", "fir", "oak" };' > t.c; gcc -O2 -shared t.c -o a/out
echo 'const char *trees[] = { "oak", "ash", "yew", "elm" };' > t.c; gcc -O2 -shared t.c -o b/out
