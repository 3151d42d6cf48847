#!/bin/bash
# {"verdict": ["semantic"], "flags": ["--all"], "names": ["one.cc:1", "two.cc:1", "one.cc:2", "one.cc:3"], "why": "two static variables and two overloads each get the same edit"}
build() {
    printf 'static %s count = 1; int one() { return count; }\n' "$2" > one.cc
    printf 'int f(%s %s) { return 1; }\n' int "$3" long "$3" >> one.cc
    printf 'static %s count = 1; int main() { return count; }\n' "$2" > two.cc
    g++ -g one.cc two.cc -o "$1/out"
}
build a '  signed' old
build b unsigned now
