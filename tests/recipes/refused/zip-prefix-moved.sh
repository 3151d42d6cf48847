#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the launcher line lies after the archive and not before it"}
echo 'print(1)' > __main__.py
python3 -m zipfile -c app.zip __main__.py
echo '#!/usr/bin/env python3' > launcher
cat launcher app.zip > a/out
cat app.zip launcher > b/out
chmod +x a/out b/out
[ "$(a/out 2>&1)" != "$(b/out 2>&1)" ]
