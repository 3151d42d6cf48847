#!/bin/bash
# Read before a recipe. Adds the words of OTHER_FLAGS to each command of a native compiler.
read -ra other_flags <<< "$OTHER_FLAGS"
gcc() { command gcc "$@" "${other_flags[@]}"; }
g++() { command g++ "$@" "${other_flags[@]}"; }
clang-19() { command clang-19 "$@" "${other_flags[@]}"; }
clang++-19() { command clang++-19 "$@" "${other_flags[@]}"; }
