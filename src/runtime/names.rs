//! Symbol names: how they read, and which of their parts a compiler generated.

use regex::bytes::Regex;
use std::borrow::Cow;
use std::io::{Cursor, Write};
use std::ops::Range;
use std::sync::LazyLock;

/// A mangled name without the further underscore that Mach-O and 32-bit Windows put in front.
fn itanium(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"_").filter(|rest| rest.starts_with(b"_Z")).unwrap_or(name)
}

/// The data that a C++ compiler makes unasked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Special {
    Vtable,
    TypeInfo,
    TypeName,
    Guard,
}

impl Special {
    /// What a symbol stands for, and the mangled name of the class or variable that it belongs to.
    pub fn split(name: &[u8]) -> Option<(Self, &[u8])> {
        let (prefix, owner) = itanium(name).split_first_chunk()?;
        let sort = match prefix {
            b"_ZTV" => Special::Vtable,
            b"_ZTI" => Special::TypeInfo,
            b"_ZTS" => Special::TypeName,
            b"_ZGV" => Special::Guard,
            _ => return None,
        };
        Some((sort, owner))
    }

    pub fn is(self, name: &[u8]) -> bool {
        Special::split(name).is_some_and(|it| it.0 == self)
    }
}

/// The name as its source spells it, without parameters or hashes.
pub fn demangle(name: &[u8]) -> String {
    let text = String::from_utf8_lossy(name);
    if let Ok(rust) = rustc_demangle::try_demangle(&text) {
        return format!("{rust:#}");
    }
    let itanium = itanium(name);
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

fn run_of(text: &[u8], is_member: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| is_member(byte)).count()
}

fn is_hash_digit(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'f')
}

/// The length of the generated part with which the rest of a name begins.
fn generated_part(rest: &[u8]) -> Option<usize> {
    match rest {
        // Counters, as in `name.1`, `.constprop.0` and `.llvm.123`; and hashes, as in `anon.HASH`.
        [b'.', tail @ ..] => {
            let word = &tail[..run_of(tail, |&byte| byte.is_ascii_alphanumeric() || byte == b'_')];
            let is_counter = !word.is_empty() && word.iter().all(u8::is_ascii_digit);
            (is_counter || word.len() >= 8 && word.iter().all(is_hash_digit)).then_some(1 + word.len())
        }
        // rustc's legacy mangling.
        [b'1', b'7', b'h', hash @ ..] => {
            (run_of(hash, is_hash_digit) == 16 && hash.get(16) == Some(&b'E')).then_some(20)
        }
        // rustc's constants.
        [b'a', b'l', b'l', b'o', b'c', b'_', hash @ ..] => (run_of(hash, is_hash_digit) == 32).then_some(38),
        _ => None,
    }
}

/// The part of a symbol's or a section's name that is in rustc's v0 mangling, and where it lies.
fn rust_v0(name: &[u8]) -> Option<(Range<usize>, rustc_demangle::Demangle<'_>)> {
    let start = memchr::memmem::find(name, b"_R").filter(|&at| at <= 1 || name[at - 1] == b'.')?;
    let part = start..start + run_of(&name[start..], |&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    // Mach-O puts `_` before the names of C too, and those have no crate's hash.
    let mangled = str::from_utf8(&name[part.clone()]).ok().filter(|it| it.contains("Cs"))?;
    Some((part, rustc_demangle::try_demangle(mangled).ok()?))
}

/// A crate's hash of another length moves the back references too, so only the demangled name is free of it.
fn without_crate_hashes(name: &[u8]) -> Option<Vec<u8>> {
    /// Back references can double a name again and again. One that grows more keeps its hashes.
    const GROWTH: usize = 32;
    let (part, rust) = rust_v0(name)?;
    let mut text = Cursor::new(vec![0; GROWTH * part.len()].into_boxed_slice());
    write!(text, "{rust:#}").ok()?;
    Some(
        [&name[..part.start], &text.get_ref()[..text.position() as usize], &without_counters(&name[part.end..])]
            .concat(),
    )
}

pub fn is_of_rust(name: &[u8]) -> bool {
    rust_v0(name).is_some() || memchr::memmem::find_iter(name, b"17h").any(|at| generated_part(&name[at..]).is_some())
}

/// A symbol's name without its counters and hashes.
pub fn stem(name: &[u8]) -> Cow<'_, [u8]> {
    without_crate_hashes(name).map_or_else(|| without_counters(name), Cow::Owned)
}

/// The digits of a version, after `@`, are no counter.
fn without_counters(name: &[u8]) -> Cow<'_, [u8]> {
    let end = memchr::memchr(b'@', name).unwrap_or(name.len());
    let (mut kept, mut copied, mut at) = (Vec::new(), 0, 0);
    while at < end {
        match generated_part(&name[at..end]) {
            Some(length) => {
                kept.extend_from_slice(&name[copied..at]);
                at += length;
                copied = at;
            }
            None => at += 1,
        }
    }
    if copied == 0 { name.into() } else { [&kept, &name[copied..]].concat().into() }
}

/// The name of a source file or unit, without its directory and what a compiler made up. `table.1.c` stays whole.
pub fn file_stem(path: &[u8]) -> Cow<'_, [u8]> {
    let name = crate::util::paths::base_name(path);
    let has = |part: &[u8]| memchr::memmem::find(name, part).is_some();
    match name {
        // rustc's incremental codegen units.
        _ if name.len() == 25 && name.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z')) => b"".into(),
        // gcc's temporary files.
        [b'c', b'c', _, _, _, _, _, _, rest @ ..] if is_temporary_extension(rest) => rest.into(),
        _ if has(b"-cgu.") || has(b".llvm.") || has(b".rcgu.") => stem(name),
        _ => name.into(),
    }
}

fn is_temporary_extension(rest: &[u8]) -> bool {
    rest == b".o" || rest.starts_with(b".ltrans")
}

/// Whether a name shows that no other unit can use it: a compiler numbered it, or mangled it as internal.
pub fn is_static(name: &[u8]) -> bool {
    name.contains(&b'.') || name.starts_with(b"_ZL") || name.starts_with(b"_ZN12_GLOBAL__N")
}

pub fn is_c_identifier(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Whether a C library calls this function for a failed `assert`, with the line as its only number.
pub fn reports_assertion(name: &[u8]) -> bool {
    let names: [&[u8]; 7] =
        [b"assert_fail", b"assert_func", b"assert_rtn", b"assert", b"assert2", b"wassert", b"g_assertion_message_expr"];
    names.contains(&&name[name.iter().take_while(|&&byte| byte == b'_').count()..])
}

/// Whether a recorded producer is a linker. GNU ld records none.
pub fn names_linker(producer: &str) -> bool {
    ["Linker: ", "mold ", "gold "].iter().any(|start| producer.starts_with(start))
}

/// Whether a symbol is the pointer through which exception tables reach a type or a personality.
pub fn is_exception_pointer(name: &[u8]) -> bool {
    name.starts_with(b"DW.ref.")
}

/// Whether a symbol is the pointer that rustc makes for a weak import, which stable Rust cannot declare.
pub fn is_weak_import_pointer(name: &[u8]) -> bool {
    name.starts_with(b"_rust_extern_with_linkage_")
}

pub fn acquires_guard(name: &[u8]) -> bool {
    name == b"__cxa_guard_acquire"
}

pub fn handles_cfi_failure(symbol: &[u8]) -> bool {
    symbol.starts_with(b"__cfi_slowpath") || symbol == b"__cfi_check_fail" || symbol.starts_with(b"__ubsan_handle_cfi_")
}

/// Whether a function of the runtime uses the object that its first argument points at, and adds no index to that.
pub fn takes_lock(name: &[u8]) -> bool {
    let families: [&[u8]; 4] = [b"__cxa_guard_", b"pthread_mutex_", b"pthread_rwlock_", b"pthread_cond_"];
    families.iter().any(|it| name.starts_with(it)) || name == b"pthread_once"
}

/// Whether a compiler may call a function that the source does not name.
pub fn is_compiler_helper(name: &str) -> bool {
    let usual = "memcpy memmove memset memcmp bcmp strlen stpcpy puts putchar fputs fputc fwrite calloc _Unwind_Resume";
    name.starts_with("__") || usual.split(' ').any(|known| name.split('@').next() == Some(known))
}

/// Whether a path ends in a name that gcc, clang, `mktemp` or Python made up.
pub fn is_temporary_file(path: &[u8]) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let names = r"cc[[:alnum:]]{6}\.[\w.]+|.+-[0-9a-f]{6}\.[os]|tmp\.[[:alnum:]]{10}(\.\w+)?|tmp\w{8}\.\w+";
        // Others make a name unique with the time, in thousandths of a second or less.
        let timed = r"(.*\D)?1\d{12}(\d{3}){0,2}(\D.*)?\.[a-z]+";
        Regex::new(&format!("(?-u)^({names}|{timed})$")).expect("the pattern is valid")
    });
    NAME.is_match(crate::util::paths::base_name(path))
}

/// With LTO, gcc labels each unit's early debug information `FILE.c.HASH`.
pub fn names_lto_unit(name: &[u8]) -> bool {
    name.split_last_chunk().is_some_and(|(file, [dot, hash @ ..]): (_, &[u8; 9])| {
        *dot == b'.' && hash.iter().all(is_hash_digit) && is_source_file(file)
    })
}

/// Whether a compiler's flag replaces a directory in the paths that it records.
pub fn maps_paths(flag: &str) -> bool {
    ["-ffile-prefix-map=", "-fdebug-prefix-map=", "-fmacro-prefix-map="].iter().any(|start| flag.starts_with(start))
}

/// Whether a compiler's flag shows only in recorded paths and generated names.
pub fn only_names(flag: &str) -> bool {
    maps_paths(flag) || flag.starts_with("-frandom-seed=")
}

/// Whether a text holds what may be `__FILE__`, or its like in another language.
pub fn mentions_source_file(text: &str) -> bool {
    static FILE: LazyLock<Regex> = LazyLock::new(|| {
        let endings = "c|h|cc|hh|cpp|hpp|cxx|hxx|tcc|inc|inl|ipp|m|mm|s|cu|rs|go|f|f90|y|l|adb|ads|d|swift";
        Regex::new(&format!(r"(?i-u)\w\.({endings})([^\w./\\-]|$)")).expect("the pattern is valid")
    });
    FILE.is_match(text.as_bytes())
}

/// Whether a string may be `__FILE__`.
pub fn is_source_file(text: &[u8]) -> bool {
    [".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".m", ".mm"].iter().any(|ending| text.ends_with(ending.as_bytes()))
}

/// Whether a symbol of MinGW's linker only marks an edge of a section, or numbers a field that uses imported data.
pub fn is_mingw_mark(name: &[u8]) -> bool {
    matches!(name, b"__data_start__" | b"__data_end__" | b"__bss_start__" | b"__bss_end__")
        || name.strip_prefix(b"__fu").is_some_and(|rest| {
            let digits = rest.iter().take_while(|it| it.is_ascii_digit()).count();
            digits > 0 && rest.get(digits) == Some(&b'_')
        })
}

pub fn takes_module_handle(name: &[u8]) -> bool {
    let known = ["atexit", "at_quick_exit", "atfork", "cxa_finalize"];
    known.iter().any(|it| memchr::memmem::find(name, it.as_bytes()).is_some())
}

/// The labels of the C library's start file in `.data`, where on some architectures it has nothing else.
pub fn marks_start_file(name: &[u8]) -> bool {
    matches!(name, b"__data_start" | b"data_start")
}

/// The two functions of gcc's start files that hand the table of transactional clones to its library.
pub fn handles_clone_table(name: &[u8]) -> bool {
    name.ends_with(b"register_tm_clones")
}

/// What a program may define in place of the runtime's own: `operator new` and `delete` but for placement, and C's allocator.
pub fn is_replaceable_allocator(name: &[u8]) -> bool {
    const OPERATORS: [&str; 8] = ["Znw", "Zna", "Zdl", "Zda", "??2@", "??3@", "??_U@", "??_V@"];
    const PLACEMENTS: [&str; 7] = ["mPv", "jPv", "yPv", "PvS_", "X0@Z", "KPEAX@Z", "IPAX@Z"];
    const FUNCTIONS: [&str; 7] = ["malloc", "calloc", "realloc", "free", "aligned_alloc", "memalign", "posix_memalign"];
    // Mach-O and 32-bit Windows add an underscore.
    let name = str::from_utf8(name).unwrap_or_default().trim_start_matches('_');
    FUNCTIONS.contains(&name)
        || OPERATORS.iter().any(|it| name.starts_with(it)) && !PLACEMENTS.iter().any(|it| name.ends_with(it))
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
    fn a_name_of_c_has_no_back_references() {
        assert_ne!(stem(b"_RGB24_size"), stem(b"_RGB32_size"));
    }

    #[test]
    fn stems_drop_only_generated_parts() {
        assert_eq!(stem(b"calls.llvm.1204953817734"), stem(b"calls.llvm.7"));
        assert_eq!(stem(b"f.constprop.0.isra.3"), stem(b"f.constprop.2.isra.0"));
        assert_ne!(stem(b"sha1"), stem(b"sha2"));
        assert_ne!(stem(b"f.cold"), stem(b"f"));
        assert_ne!(stem(b"memcpy@GLIBC_2.14"), stem(b"memcpy@GLIBC_2.2.5"));
        assert_eq!(stem(b"_ZN5tally5weigh17h0123456789abcdefE"), stem(b"_ZN5tally5weigh17hfedcba9876543210E"));
        assert_eq!(stem(b"_RINvCs1234abcdE_1m1fNtB2_1ANtB2_1BBi_E"), stem(b"_RINvCs1234abcdEF_1m1fNtB2_1ANtB2_1BBj_E"));
        assert_ne!(stem(b"_RINvCs1234abcdE_1m1fNtB2_1ANtB2_1BBi_E"), stem(b"_RINvCs1234abcdE_1m1fNtB2_1ANtB2_1BBp_E"));
        assert_ne!(stem(b"_RNvCs1234abcdE_1m8USB1_irq"), stem(b"_RNvCs1234abcdE_1m8USB2_irq"));
        assert_eq!(file_stem(b"tally.0123456789abcdef-cgu.0"), file_stem(b"tally.fedcba9876543210-cgu.1"));
        assert_ne!(file_stem(b"table.1.c"), file_stem(b"table.2.c"));
    }
}
