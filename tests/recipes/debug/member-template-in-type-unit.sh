#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "most": 1, "names": ["1 member template without parameters"], "why": "with type units, gcc declares the instance of a member template with only `this`"}
echo 'namespace { struct Less { template <class T> bool operator()(T a, T b) const { return a < b; } }; }
      bool before(int a, int b) { return Less()(a, b); }' > t.cc
g++ -g -c t.cc -o a/out
g++ -g -fdebug-types-section -c t.cc -o b/out
