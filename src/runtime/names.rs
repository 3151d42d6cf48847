//! Symbol names: how they read, and which of their parts a compiler generated.

use regex::bytes::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

/// The name as its source spells it, without parameters or hashes.
pub fn demangle(name: &[u8]) -> String {
    let text = String::from_utf8_lossy(name);
    if let Ok(rust) = rustc_demangle::try_demangle(&text) {
        return format!("{rust:#}");
    }
    // Mach-O puts one more underscore in front.
    let itanium = name.strip_prefix(b"_").filter(|rest| rest.starts_with(b"_Z")).unwrap_or(name);
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let demangled = || {
        let (mangled, suffix) = itanium.split_at(memchr::memchr2(b'.', b'@', itanium).unwrap_or(itanium.len()));
        Some(
            cpp_demangle::Symbol::new(mangled).ok()?.demangle_with_options(&options).ok()?
                + &String::from_utf8_lossy(suffix),
        )
    };
    itanium.starts_with(b"_Z").then(demangled).flatten().unwrap_or_else(|| text.into_owned())
}

/// Whether the name ends in a counter, which another order of compilation gives to another symbol.
pub fn is_numbered(name: &[u8]) -> bool {
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    (1..8).contains(&digits) && name[..name.len() - digits].ends_with(b".")
}

/// The name without its counters and hashes.
pub fn stem(name: &[u8]) -> Cow<'_, [u8]> {
    static GENERATED: LazyLock<Regex> = LazyLock::new(|| {
        let parts = [
            r"\.L[\w.$]*",                // an assembler's label within a section's name
            r"\.[0-9a-f]{8,}\b",          // anon.HASH, and rustc's codegen units
            r"\.\d+\b",                   // .llvm.N, .lto_priv.N, .constprop.N, name.N
            r"17h[0-9a-f]{16}E",          // rustc's legacy symbol hash
            r"^alloc_[0-9a-f]{32}",       // rustc's constants
            r"^[0-9a-z]{25}$",            // rustc's incremental codegen units
            r"^cc[0-9A-Za-z]{6}\.ltrans", // gcc's temporary files
        ];
        Regex::new(&format!("(?-u){}", parts.join("|"))).expect("the pattern is valid")
    });
    static CRATE_HASH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)Cs[0-9A-Za-z]{8,11}_|B[0-9A-Za-z]{1,3}_").expect("the pattern is valid"));
    let stem = GENERATED.replace_all(name, b"");
    // In rustc's v0 mangling a hash of another length also moves the back references.
    if memchr::memmem::find(name, b"_R").is_some_and(|at| at == 0 || name[at - 1] == b'.' || at == 1) {
        return Cow::Owned(CRATE_HASH.replace_all(&stem, b"").into_owned());
    }
    stem
}

pub fn is_c_identifier(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn demangles_without_parameters_or_hashes() {
        assert_eq!(demangle(b"_ZN8geometry11make_squareEd"), "geometry::make_square");
        assert_eq!(demangle(b"_ZN8geometry11make_squareEd.cold"), "geometry::make_square.cold");
        assert_eq!(demangle(b"_ZN5tally5weigh17h0123456789abcdefE"), "tally::weigh");
        assert_eq!(demangle(b"f"), "f");
    }

    #[test]
    fn stems_drop_only_generated_parts() {
        assert_eq!(stem(b"calls.llvm.1204953817734"), stem(b"calls.llvm.7"));
        assert_eq!(stem(b"f.constprop.0.isra.3"), stem(b"f.constprop.2.isra.0"));
        assert_ne!(stem(b"sha1"), stem(b"sha2"));
        assert_ne!(stem(b"f.cold"), stem(b"f"));
    }
}
