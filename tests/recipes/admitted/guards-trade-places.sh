#!/bin/bash
# {"verdict": ["ordering"], "why": "Two guards of static variables trade places just after an indexed array. No source can index a guard."}
echo 'extern char cells[]; int one(), two(); int made; int main(int n, char **) { return cells[n] + one() + two(); }' > main.cc
echo 'char cells[64];' > cells.cc
for name in one two; do
    echo "extern int made; struct Start { Start() { made++; } };
inline int start_$name() { static Start own; return made; } int $name() { return start_$name(); }" > $name.cc
done
g++ -O1 -c main.cc cells.cc one.cc two.cc
g++ main.o cells.o one.o two.o -o a/out
g++ main.o cells.o two.o one.o -o b/out
