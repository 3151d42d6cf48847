#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "one archive has the .dwp of another build, whose id the program does not name"}
mkdir one two
echo 'int counter = 7; int main(void) { return 0; }' | tee one/app.c > two/app.c
(cd one && gcc -gdwarf-4 -gsplit-dwarf -fdebug-prefix-map="$PWD"=. -c app.c && dwp app.dwo -o app.dwp)
(cd two && gcc -gdwarf-4 -gsplit-dwarf -c ../two/app.c && dwp app.dwo -o app.dwp)
gcc one/app.o -o app
tar -cf a/out app -C one app.dwp
tar -cf b/out app -C two app.dwp
show() { (cd "$1" && tar -xf out && gdb -q -batch -ex 'whatis counter' app 2>&1 | tail -1); }
[ "$(show a)" != "$(show b)" ]
