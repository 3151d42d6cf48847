#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "one archive has the .dwo of another build, whose id the program does not name"}
mkdir one two
echo 'int counter = 7; int main(void) { return 0; }' | tee one/app.c > two/app.c
(cd one && gcc -g -gsplit-dwarf -fdebug-prefix-map="$PWD"=. -c app.c)
(cd two && gcc -g -gsplit-dwarf -c ../two/app.c)
gcc one/app.o -o app
tar -cf a/out app -C one app.dwo
tar -cf b/out app -C two app.dwo
show() { (cd "$1" && tar -xf out && gdb -q -batch -ex 'whatis counter' app 2>&1 | tail -1); }
[ "$(show a)" != "$(show b)" ]
