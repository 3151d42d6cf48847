#!/bin/bash
# Builds another recipe with a cross compiler. The arguments are the processor, and that recipe's name.
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
# The last line of the recipe would run the programs natively.
sed -E "\$d; s/\b(gcc|clang) -/$1-linux-gnu-gcc -/; s/\bg\+\+ -/$1-linux-gnu-g++ -/" "$(dirname "$0")/$2.sh" > ported.sh
bash -e ported.sh
differ "$1"
