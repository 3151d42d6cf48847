//! What a section is for, as linkers and runtimes tell it from its name.
//!
//! A linker script, `__start_NAME` or a `$` group can make a table of any section, and the file does not show it.
//! So only the names listed here are pools, and every other section keeps its order.

use super::names::{is_c_identifier, stem};
use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Purpose {
    /// Things that are reached only by their own addresses, as in `.text` and `.data`.
    Pool,
    /// A pool whose entries the linker merges with equal ones.
    Merged,
    /// A pool of thread-local variables.
    ThreadLocal,
    /// A pool of what unwinding reads: landing pads, caught types, Windows's unwind codes.
    ExceptionTables,
    /// Stubs or slots that the linker made.
    LinkerMade,
    /// Functions that run, in this order, before or after `main`.
    Constructors,
    /// Tells of another calling convention, or of offsets within functions, so it is true of one schedule only.
    CodeMap,
    /// Mach-O's compact unwind, which names the registers that each function saves.
    CompactUnwind,
    /// Debug information other than the DWARF that is read.
    Debug,
    /// Is not loaded, and is read by tools as a whole.
    Annotation,
    /// A file may lack it without differing in meaning.
    Dispensable,
    /// Anything else. A program may walk it from end to end.
    #[default]
    List,
}

/// What follows a family's name in that of one of its sections: `.hot` of `.text.hot`, or nothing.
pub fn suffix_in<'n>(name: &'n [u8], family: &str) -> Option<&'n [u8]> {
    name.strip_prefix(family.as_bytes()).filter(|rest| matches!(rest.first(), None | Some(b'.')))
}

fn is_among(name: &[u8], names: &str) -> bool {
    names.split(' ').any(|known| known.as_bytes() == name)
}

/// The families of the ABIs, and then those of Linux.
const POOLS: &str = ".text .rodata .data .bss .sdata .sdata2 .sbss .sbss2 .srodata .ltext .lrodata .ldata .lbss \
    .rodata1 .data1 .common .lit4 .lit8 .opd .toc .got2 .dynbss .copyrel .gnu.linkonce .init.text .init.rodata .init.data \
    .exit.text .exit.data .sched.text .noinstr.text .ref.text .ref.data .spinlock.text .kprobes.text";

/// Whether a linker's own script makes a section of that name for a program's data.
pub fn is_main_pool(name: &[u8]) -> bool {
    is_among(name, ".rodata .data .bss .data.rel.ro .sdata .sdata2 .sbss .sbss2 .srodata .lrodata .ldata .lbss")
}

/// What follows the family, if the name is that of a pool.
pub fn pool_suffix(name: &[u8]) -> Option<&[u8]> {
    // Two dots mark a section for a linker script, as in `.data..percpu`, unless the second begins a label.
    let is_for_script = |rest: &[u8]| rest.starts_with(b"..") && !rest.starts_with(b"..L");
    POOLS.split(' ').find_map(|family| suffix_in(name, family)).filter(|rest| !is_for_script(rest))
}

/// The suffix of a data pool's name, unless compilers and linkers make it up. It is a symbol's name, or a person's choice.
pub fn free_suffix(name: &[u8]) -> Option<&[u8]> {
    let suffix = [".rodata", ".data", ".bss"].into_iter().find_map(|family| suffix_in(name, family))?;
    let kinds = [".rel", ".ro", ".local", ".hot", ".unlikely"];
    let suffix = kinds.into_iter().fold(suffix, |rest, kind| suffix_in(rest, kind).unwrap_or(rest));
    let is_merged = |part: &[u8]| {
        part.split_at_checked(3)
            .is_some_and(|(kind, size)| is_among(kind, "str cst") && size.iter().all(u8::is_ascii_digit))
    };
    let is_made_up =
        suffix.split(|&byte| byte == b'.').any(is_merged) || memchr::memmem::find(suffix, b"..L").is_some();
    suffix.get(1..).filter(|_| !is_made_up)
}

/// Whether `-fdata-sections` can have made a suffix from a variable's name, which may have been numbered since.
pub fn names_variable(suffix: &[u8], variable: &[u8]) -> bool {
    variable.strip_prefix(suffix).is_some_and(|number| matches!(number, [] | [b'.', ..]))
        || suffix.strip_suffix(variable).is_some_and(|kind| kind.ends_with(b"."))
}

pub fn is_debug(name: &[u8]) -> bool {
    const PREFIXES: &str = ".debug .zdebug .gnu.debuglto_ .BTF .ctf .stab .gnu_debug .gdb_index .apple_ __debug_";
    PREFIXES.split(' ').any(|prefix| name.starts_with(prefix.as_bytes()))
}

/// Whether a linker sorts, merges or consumes what its inputs add to a section, whatever their order.
pub fn is_rebuilt_by_linker(name: &[u8]) -> bool {
    const FAMILIES: &str = ".eh_frame __eh_frame .ARM.exidx .MIPS .reginfo .drectve .llvm_addrsig .idata .gfids .voltbl \
        .chks64 __objc_imageinfo __objc_classlist .tm_clone_table";
    FAMILIES.split(' ').any(|family| name.starts_with(family.as_bytes()))
}

/// Whether what the inputs add to a section stays in their order, and that can be noticed.
pub fn keeps_input_order(name: &[u8], purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Constructors | Purpose::List) && !is_rebuilt_by_linker(name)
        || purpose == Purpose::CodeMap && super::names::is_c_identifier(name)
}

/// The list that a section of ELF adds to. A linker script can gather all of a family.
pub fn list_of_elf(name: &[u8]) -> Option<Cow<'_, [u8]>> {
    let (family, purpose) = (family(name), of_elf(name, true));
    let number = str::from_utf8(&name[family.len()..]).ok().and_then(|it| it.strip_prefix('.')?.parse::<u16>().ok());
    // The old lists run backwards, and so count their priorities from the other end.
    let (list, priority) = match family {
        b".ctors" => (".init_array".as_bytes(), number.map(|it| u16::MAX - it)),
        b".dtors" => (".fini_array".as_bytes(), number.map(|it| u16::MAX - it)),
        _ if purpose == Purpose::Constructors => (family, number),
        _ => (gathering(name).unwrap_or(family), None),
    };
    let list: Cow<[u8]> = priority
        .filter(|&it| it != u16::MAX)
        .map_or(list.into(), |it| [list, format!(".{it}").as_bytes()].concat().into());
    keeps_input_order(name, purpose).then_some(list)
}

/// Whether a section of notes is one that compilers write into any object.
pub fn is_compilers_note(name: &[u8]) -> bool {
    [".note.gnu.", ".note.ABI-tag", ".note.stapsdt"].iter().any(|it| name.starts_with(it.as_bytes()))
}

/// Whether a section holds an id that is computed from other content.
pub fn holds_id(name: &[u8]) -> bool {
    is_among(name, ".note.gnu.build-id .note.go.buildid .buildid .gnu_debuglink .gnu_debugaltlink .group")
}

fn is_code_map(name: &[u8]) -> bool {
    const MAPS: &str = ".gopclntab .data.rel.ro.gopclntab .sframe .orc_unwind .orc_unwind_ip .llvm_stackmaps \
        .llvm_bb_addr_map .pseudo_probe .pseudo_probe_desc __ex_table __bug_table __jump_table .altinstructions \
        .altinstr_replacement .altinstr_aux .swift1_autolink_entries";
    MAPS.split(' ').any(|family| suffix_in(name, family).is_some()) || name.starts_with(b"swift5_")
}

/// The purpose of a section of ELF, or of a data segment of WebAssembly, where its type and flags do not tell.
pub fn of_elf(name: &[u8], is_loaded: bool) -> Purpose {
    let is_in = |families: &str| families.split(' ').any(|family| suffix_in(name, family).is_some());
    match name {
        _ if is_code_map(name) => Purpose::CodeMap,
        _ if pool_suffix(name).is_some() => Purpose::Pool,
        _ if is_in(".tdata .tbss") => Purpose::ThreadLocal,
        _ if is_in(".gcc_except_table .ARM.extab") => Purpose::ExceptionTables,
        _ if is_in(".ctors .dtors .init_array .fini_array .preinit_array") => Purpose::Constructors,
        b".note.gnu.build-id" | b".relro_padding" => Purpose::Dispensable,
        _ if is_debug(name) && (!is_loaded || name == b".debug_gdb_scripts" || name.starts_with(b".BTF")) => {
            Purpose::Debug
        }
        _ if !is_loaded && !is_c_identifier(name) => Purpose::Annotation,
        _ => Purpose::List,
    }
}

/// The linker joins sections by what precedes a `$`, and sorts them by what follows it.
pub fn coff_group(name: &[u8]) -> (&[u8], &[u8]) {
    name.split_at(memchr::memchr(b'$', name).unwrap_or(name.len()))
}

/// The options in `.drectve`.
pub fn coff_options(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut is_quoted = false;
    let options = text.split(move |&byte| {
        is_quoted ^= byte == b'"';
        !is_quoted && matches!(byte, b' ' | 0)
    });
    options.filter(|option| !option.is_empty())
}

/// The name and the text of each option that has a value.
pub fn coff_settings(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    coff_options(text).filter_map(|it| memchr::memchr(b':', &it[1..]).map(|colon| (&it[1..=colon], &it[colon + 2..])))
}

/// The values of the linker's options of one name, such as `export`, without their quotes and attributes.
pub fn coff_values<'a>(text: &'a [u8], option: &'static str) -> impl Iterator<Item = &'a [u8]> {
    coff_arguments(text, option).filter_map(|mut it| it.next())
}

/// For each option of one name, its value and then its attributes.
pub fn coff_arguments<'a>(
    text: &'a [u8],
    option: &'static str,
) -> impl Iterator<Item = impl Iterator<Item = &'a [u8]>> {
    let own = coff_settings(text).filter(move |(name, _)| name.eq_ignore_ascii_case(option.as_bytes()));
    own.map(|(_, value)| value.split(|it| b"\"=,".contains(it)).filter(|it| !it.is_empty()))
}

pub fn of_coff(name: &[u8], is_comdat: bool) -> Purpose {
    let (family, suffix) = coff_group(name);
    let is_in = |families: &str| families.split(' ').any(|known| suffix_in(family, known).is_some());
    // Microsoft's and MinGW's compilers use these groups as pools.
    let pools = ".text$mn .text$x .text$di .text$yd .text$s .rdata$r .rdata$zzz .data$r .data$rs";
    let is_free = matches!(suffix, b"" | b"$") || is_comdat || is_among(name, pools);
    // lld sorts `.rdata.table_a` before `.rdata.table_z`, as it does the groups.
    let is_data = is_among(family, ".data .rdata .bss");
    match family {
        _ if is_debug(name) => Purpose::Debug,
        _ if is_in(".pdata") || family.starts_with(b".sw5") => Purpose::CodeMap,
        _ if is_in(".xdata .gcc_except_table") => Purpose::ExceptionTables,
        _ if is_in(".ctors .dtors .CRT") => Purpose::Constructors,
        b".tls" if is_free => Purpose::ThreadLocal,
        b".idata" | b".edata" | b".buildid" if suffix.is_empty() => Purpose::Pool,
        _ if (is_in(".text") || is_data) && is_free => Purpose::Pool,
        _ => Purpose::List,
    }
}

/// Any section but these can be walked from `section$start`.
pub fn of_macho(segment: &[u8], name: &[u8]) -> Purpose {
    const POOLS: &str = "__text __const __data __bss __common __cstring __ustring __literal4 __literal8 __literal16 \
        __literals __StaticInit __text_cold __thread_vars __thread_ptrs __cfstring __got __la_symbol_ptr __nl_symbol_ptr __stubs \
        __stub_helper __objc_const __objc_data __objc_ivar __objc_methname __objc_methtype __objc_classname \
        __objc_selrefs __objc_classrefs __objc_superrefs __oslogstring";
    match name {
        _ if segment == b"__DWARF" => Purpose::Debug,
        b"__compact_unwind" | b"__unwind_info" => Purpose::CompactUnwind,
        b"__gopclntab" | b"__llvm_stackmaps" => Purpose::CodeMap,
        _ if name.starts_with(b"__swift") => Purpose::CodeMap,
        _ if !is_among(segment, "__TEXT __TEXT_EXEC __DATA __DATA_CONST __DATA_DIRTY") => Purpose::List,
        b"__thread_data" | b"__thread_bss" => Purpose::ThreadLocal,
        b"__gcc_except_tab" => Purpose::ExceptionTables,
        b"__mod_init_func" | b"__mod_term_func" | b"__init_offsets" => Purpose::Constructors,
        _ if is_among(name, POOLS) => Purpose::Pool,
        _ => Purpose::List,
    }
}

/// The part of a name by which a linker script places a section: `.rodata` of `.rodata.str1.1`.
pub fn family(name: &[u8]) -> &[u8] {
    // A vendor's prefix, as in `.MIPS.abiflags`, is not a family yet.
    let has_vendor = name.get(1).is_some_and(u8::is_ascii_uppercase);
    let mut ends = (1..name.len()).filter(|&at| matches!(name[at], b'.' | b'$'));
    &name[..ends.nth(has_vendor.into()).unwrap_or(name.len())]
}

/// The start of a name by which a script's wildcard may gather sections: `.cmds` of `.cmds.help`, `.cmds_help` and `.cmds2`.
/// Without a dot, only a number at its end may vary, since the C library has many lists with one prefix.
pub fn gathering(name: &[u8]) -> Option<&[u8]> {
    let (family, has_dot) = (family(name), name.contains(&b'.'));
    let end = (2..family.len()).find(|&at| has_dot && family[at] == b'_').unwrap_or(family.len());
    let digits = family[..end].iter().skip(2).rev().take_while(|it| it.is_ascii_digit()).count();
    (has_dot || digits > 0).then(|| &family[..end - digits])
}

/// The same for a name that source chose within a pool: `.rodata.hooks` of `.rodata.hooks.uart` and of `.rodata.hooks_uart`.
pub fn gathering_in_pool(name: &[u8]) -> Option<&[u8]> {
    let chosen = name.len() - free_suffix(name)?.len();
    Some(&name[..(chosen + 1..name.len()).find(|&at| matches!(name[at], b'.' | b'_')).unwrap_or(name.len())])
}

/// A section's name without what a compiler numbered or hashed. A number that a person chose, as in `.sram.2` or
/// `.init_array.101`, stays: so the generated part must come from a label, or from one of the file's symbols.
pub fn section_stem<'n>(name: &'n [u8], is_symbol: impl Fn(&[u8]) -> bool) -> Cow<'n, [u8]> {
    if let Some(stream) = lto_stream(name) {
        return stem(stream);
    }
    if let Some(label) = memchr::memmem::find(name, b"..L") {
        return name[..=label].into();
    }
    let plain = stem(name);
    // gcc ends the name of a function's strings in `.str1.1`.
    let owner = memchr::memmem::rfind(name, b".str").map_or(name, |at| &name[..at]);
    let names_symbol = |name: &[u8]| {
        let mut starts = memchr::memchr2_iter(b'.', b'$', name).take(8);
        starts.any(|at| is_symbol(&name[at + 1..]))
    };
    if plain.len() < name.len() && (names_symbol(name) || names_symbol(owner)) { plain } else { name.into() }
}

/// gcc ends the name of each stream of LTO bytecode in an id that `-frandom-seed` decides.
fn lto_stream(name: &[u8]) -> Option<&[u8]> {
    let (stream, id) = name.split_at(memchr::memrchr(b'.', name)?);
    (stream.starts_with(b".gnu.lto_") && id[1..].iter().all(u8::is_ascii_hexdigit)).then_some(stream)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_names_are_pools() {
        for pool in [".text", ".text.swift_sort", ".text.debug_print", ".data.rel.ro", ".rodata..L.str.3"] {
            assert_eq!(of_elf(pool.as_bytes(), true), Purpose::Pool, "{pool}");
        }
        for list in [".initcall6.init", ".data..percpu", ".textual", "commands", ".isr_vector"] {
            assert_eq!(of_elf(list.as_bytes(), true), Purpose::List, "{list}");
        }
        assert_eq!(of_coff(b".rdata$commands_m", false), Purpose::List);
        assert_eq!(of_coff(b".rdata$_ZTV5Shape", true), Purpose::Pool);
        assert_eq!(of_macho(b"__PLUGINS", b"__const"), Purpose::List);
    }

    #[test]
    fn a_section_loses_only_the_number_of_its_symbol() {
        let stem = |name: &'static str| section_stem(name.as_bytes(), |symbol| symbol == b"count.2");
        assert_eq!(*stem(".bss.count.2"), *b".bss.count");
        assert_eq!(stem(".rodata..L.str.3"), stem(".rodata..L.str.14"));
        assert_eq!(stem(".gnu.lto_main.0.9f3"), stem(".gnu.lto_main.1.52c0ffee52c0ffee"));
        for chosen in [".bss.bank.2", ".sram.1", ".init_array.00101"] {
            assert_eq!(*stem(chosen), *chosen.as_bytes());
        }
    }
}
