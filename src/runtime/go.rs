//! What Go's linker calls things.

/// Whether a symbol only marks where the linker began or ended a group of others.
pub fn is_mark(name: &[u8]) -> bool {
    const GROUPS: &str = "text rodata types pclntab symtab noptrdata data bss noptrbss covctrs gcdata gcbss";
    let name = name.strip_prefix(b"_").unwrap_or(name);
    let is_bound = |rest: &[u8]| {
        let is_of = |group: &str| rest == group.as_bytes() || rest.strip_prefix(b"e") == Some(group.as_bytes());
        rest == b"end" || GROUPS.split(' ').any(is_of)
    };
    name.ends_with(b".*")
        || name.ends_with(b":*")
        || name == b"go:funcdesc"
        || name.strip_prefix(b"runtime.").is_some_and(is_bound)
}
