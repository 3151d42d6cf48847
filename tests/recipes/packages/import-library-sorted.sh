#!/bin/bash
# {"verdict": ["semantic"], "names": [".idata"], "why": "the linker sorts imports by their members' names, so the DLLs are loaded in another order"}
build() { # side, the prefix of each library
    mkdir "$1/members"
    for library in "bank:$2" "shop:$3"; do
        printf 'LIBRARY %s.dll\nEXPORTS\nopen_%s\n' "${library%:*}" "${library%:*}" > exports.def
        x86_64-w64-mingw32-dlltool -d exports.def -t "${library#*:}" -l "lib${library%:*}.a"
        (cd "$1/members" && ar x "../../lib${library%:*}.a")
    done
    (cd "$1/members" && x86_64-w64-mingw32-ar rcD ../out "$2"* "$3"*)
}
build a daaa dbbb
build b dddd dccc
