#!/bin/bash
# Read before a recipe. Adds the words of OTHER_FLAGS to each command of a native compiler.
read -ra words <<< "${OTHER_FLAGS:?}"
gcc() { command gcc "$@" "${words[@]}"; }
g++() { command g++ "$@" "${words[@]}"; }
clang-19() { command clang-19 "$@" "${words[@]}"; }
clang++-19() { command clang++-19 "$@" "${words[@]}"; }
