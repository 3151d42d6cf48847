//! What 64-bit PowerPC adds to ELF: the TOC, the linker's table for lazy binding, and function descriptors.

use crate::arch::{Reference, Usage, kind};
use crate::image::{Fact, Home, Image, Purpose, SymbolKind};
use crate::model::Kind;
use crate::runtime::names::{demangle, stem};

/// The TOC pointer lies this far into the GOT, so that signed offsets reach all of 64 KiB.
const TOC_BIAS: u64 = 0x8000;
/// `bcl 20, 31, .+4`
const GETS_PC: u64 = 0x429f_0005;

/// `lazy_table` is the value of `DT_PPC64_GLINK`.
pub(super) fn read(image: &mut Image, flags: u32, lazy_table: Option<u64>) {
    if !image.is_linked() {
        return function_descriptors(image);
    }
    // Only the second ABI is followed.
    image.marks.global_pointer =
        image.section_named(".got").filter(|_| flags & 3 == 2).map(|got| got.address + TOC_BIAS);
    // The first slot holds the TOC pointer.
    if let Some(toc) = image.marks.global_pointer.filter(|&toc| image.word(toc - TOC_BIAS, 8) == Some(toc)) {
        image.relocations.push(Reference::field(toc - TOC_BIAS, 8, 0, kind::COMPUTED, Usage::Access));
    }
    let is_unread = image.marks.global_pointer.is_none();
    image.sections.iter_mut().for_each(|section| section.rigid |= is_unread);
    for symbol in image
        .symbols
        .iter_mut()
        .filter(|symbol| symbol.name == b".TOC." || symbol.size == 0 && is_stub_label(symbol.name))
    {
        symbol.kind = SymbolKind::Internal;
    }
    lazy_table.and_then(|table| resolver(image, table.checked_add(32)?));
}

/// GNU ld names its stubs after the number of an input section.
fn is_stub_label(name: &[u8]) -> bool {
    name.split_at_checked(8).is_some_and(|(number, rest)| {
        number.iter().all(u8::is_ascii_hexdigit)
            && [&b".plt_"[..], b".long_branch"].iter().any(|it| rest.starts_with(it))
    })
}

/// The resolver finds the PLT by a distance that lies beside it. A branch to it follows for each slot, and the loader
/// counts them, so all is one function.
fn resolver(image: &mut Image, branches: u64) -> Option<()> {
    let word = |at: u64| image.word(at, 4);
    let start = branches.wrapping_add_signed((word(branches)? as i32 & !3).wrapping_shl(6).wrapping_shr(6).into());
    let (call, pc) = (start.checked_add(4).filter(|&at| word(at) == Some(GETS_PC))?, start + 8);
    // `ld rN, offset(r11)`
    let load = (pc..branches).step_by(4).take(16).filter_map(word).find(|it| it & 0xfc1f_0003 == 0xe80b_0000)?;
    let distance = pc.wrapping_add_signed((load as i16).into());
    let (target, section) = (pc.wrapping_add(image.word(distance, 8)?), image.section_index(start)?);
    let end = (branches + 4 * image.marks.jump_slots.len() as u64).min(image.sections[section].end());
    image.relocations.push(Reference::field(distance, 8, target, kind::OFFSET, Usage::Access));
    image.relocations.push(Reference::field(call, 4, distance, kind::OFFSET, Usage::Access));
    let data = &mut image.marks.data_in_code;
    data.insert(data.partition_point(|run| run.start < distance), distance..distance + 8);
    image.functions.push(start.min(distance)..end);
    if *image.sections[section].name == *b".glink" {
        image.sections[section].purpose = Purpose::Pool;
    }
    Some(())
}

/// Under the first 64-bit PowerPC ABI a function's symbol has the size of its code, and the address
/// of its descriptor in `.opd`. This gives it the address of the code.
fn function_descriptors(image: &mut Image) {
    let Some(section) = image.section_named(".opd").filter(|section| section.size % 24 == 0) else { return };
    let (range, descriptors) = (section.address..section.end(), section.entries(24, false).collect::<Vec<_>>());
    image.literals.extend(descriptors);
    for index in 0..image.symbols.len() {
        let symbol = image.symbols[index];
        if (symbol.home, symbol.kind) == (Home::Section, SymbolKind::Function)
            && range.contains(&symbol.address)
            && let Some(code) = image.relocated(symbol.address)
        {
            let subject = format!("descriptor of {}", demangle(&stem(symbol.name)));
            image.symbols[index].address = image.definition(code);
            let places = [image.symbols[index].address, symbol.address];
            image.facts.push(Fact::semantic(Kind::Symbol, subject, "").at(places));
        }
    }
}
