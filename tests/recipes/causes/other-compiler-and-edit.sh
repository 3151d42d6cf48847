#!/bin/bash
# {"verdict": ["semantic"], "names": ["another toolchain", "Not explained by that:\n\nsemantic  data of limit"], "avoids": ["explains 1 finding", "explains 2 findings"], "why": "Another compiler accounts for the code, and not for the value of a variable"}
cat > t.c <<'EOF'
int sum(const int *v, int n) { int s = 0; for (int i = 0; i < n; i++) s += v[i]; return s; }
int most(const int *v, int n) { int m = v[0]; while (n--) if (v[n] > m) m = v[n]; return m; }
int span(const int *v, int n) { return most(v, n) * n - sum(v, n); }
int limit = LIMIT;
EOF
echo "int span(const int *, int); int main(int n, char **v) { return span(&n, 1); }" > main.c
gcc -g -O2 -DLIMIT=5 -c t.c -o a/out
clang -g -O2 -DLIMIT=6 -c t.c -o b/out
