#!/bin/bash
# {"verdict": ["semantic"], "names": ["same entries in another order"], "most": 1, "why": "A nameless table of counted strings is permuted"}
build() {
    rows=$(for tree in "${@:2}"; do echo "(\"tree.$tree\", \"wood of $tree\"),"; done)
    echo "pub fn find(key: &str) -> Option<&str> { std::hint::black_box(&[$rows]).iter().find(|it| it.0 == key).map(|it| it.1) }
          #[unsafe(no_mangle)] pub extern \"C\" fn size() -> usize { find(std::hint::black_box(\"x\")).map_or(0, str::len) }" > t.rs
    rustc -O --crate-type cdylib -C strip=debuginfo t.rs -o out.so; mv out.so "$1/out"
}
build a alder birch larch maple willow
build b willow larch alder maple birch
