#!/bin/bash
# {"verdict": ["semantic"], "why": "data is shown through its type", "names": ["ports[1].baud = 115200", "ports[1].baud = 57600"], "most": 1}
echo 'struct port { char id; int baud; } ports[] = {{1, 9600}, {2, BAUD}}; int main(int n, char **v) { return ports[n].id; }' > x.c
gcc -O1 -g -DBAUD=115200 x.c -o a/out
gcc -O1 -g -DBAUD=57600 x.c -o b/out
