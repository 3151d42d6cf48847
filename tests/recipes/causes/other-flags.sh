#!/bin/bash
# {"verdict": ["semantic"], "names": ["other flags", "Nothing else differs."], "avoids": ["hunt", "linked in another order"], "why": "Another level of optimisation accounts for all code, locations and order"}
cat > t.c <<'EOF'
int sum(const int *v, int n) { int s = 0; for (int i = 0; i < n; i++) s += v[i]; return s; }
int most(const int *v, int n) { int m = v[0]; while (n--) if (v[n] > m) m = v[n]; return m; }
int span(const int *v, int n) { return most(v, n) * n - sum(v, n); }
int limit = LIMIT;
EOF
echo "int span(const int *, int); int main(int n, char **v) { return span(&n, 1); }" > main.c
gcc -g -O1 -DLIMIT=5 t.c main.c -o a/out
gcc -g -O2 -DLIMIT=5 t.c main.c -o b/out
