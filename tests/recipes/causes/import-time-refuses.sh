#!/bin/bash
# {"verdict": ["unknown"], "why": "Beside the time, the import becomes one of data"}
printf 'LIBRARY t.dll\nEXPORTS\nweigh\n' > t.def
llvm-dlltool -m i386:x86-64 -d t.def -l a/out
python3 - <<'EOF'
data = bytearray(open('a/out', 'rb').read())
at = data.index(bytes.fromhex('0000ffff00006486'))
data[at + 8:at + 12] = b'time'
data[at + 18] ^= 1
open('b/out', 'wb').write(data)
EOF
