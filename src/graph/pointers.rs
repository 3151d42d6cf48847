//! References in data: relocations, and pointers that have none.

use super::Atom;
use crate::arch::{self, Arch, Reference, Usage, kind};
use crate::image::{Image, Linkage, Purpose, Role, Section};
use crate::util::bytes::read_word;

/// The relocations outside code, and the words that may be pointers.
pub fn in_data(image: &Image, atoms: &[Atom], gaps: &[Atom]) -> Vec<Reference> {
    let mut references = Vec::new();
    for atom in atoms.iter().chain(gaps).filter(|atom| !atom.is_code()) {
        references.extend(image.relocations_in(atom.range()));
    }
    let loaded = image.loaded();
    let holds_bare_pointers = |section: &&Section| match section.role {
        Role::Constant | Role::Variable => {
            image.linkage == Linkage::Fixed || image.is_linked() && section.is_linker_made()
        }
        _ => false,
    };
    let width = image.pointer_size;
    for section in image.sections.iter().filter(holds_bare_pointers) {
        let known = references.len();
        let skip = section.address.wrapping_neg() % u64::from(width);
        let words = section.data.get(skip as usize..).unwrap_or(&[]).chunks_exact(width.into());
        references.extend(words.enumerate().filter_map(|(index, word)| {
            let (at, value) = (section.address + skip + index as u64 * u64::from(width), read_word(image.endian, word));
            let target = match value {
                _ if section.is_linker_made()
                    && let Some(variable) = in_filled_pair(image, section, at) =>
                {
                    variable
                }
                // An address would have a relocation, but for that of a loader's table.
                _ if image.linkage == Linkage::Movable
                    && image.section_at(value).is_none_or(|it| it.address != value || it.role != Role::Table)
                    && let Some(variable) = arch::thread_variable(image.space(), value as i64) =>
                {
                    variable
                }
                _ if value != 0 && (loaded.start..=loaded.end).contains(&value) => {
                    arch::code_address(image.space(), value)
                }
                _ if section.is_linker_made() && arch::missing_thread_offset(image.space()) == Some(value) => 0,
                _ if section.is_linker_made() => arch::thread_variable(image.space(), value as i64)?,
                // It may be a pointer with a tag. Its bytes are still compared, since that is a guess.
                _ if loaded.contains(&arch::untagged(value)) && image.go.is_none() => {
                    return Some(Reference::implied(at, arch::untagged(value), kind::POINTER, Usage::Maybe));
                }
                _ => return None,
            };
            let nearby = image.relocations_in(at.saturating_sub(7)..at + u64::from(width));
            let is_free = nearby.iter().all(|it| it.end() <= at || it.kind == kind::RUNTIME_DATA)
                && !image.is_in_table(at)
                && image.go.as_ref().is_none_or(|go| go.numbers.binary_search(&at).is_err());
            let holder = atoms[..atoms.partition_point(|atom| atom.start <= at)].last();
            let is_whole = holder.is_none_or(|it| !(at + 1..at + u64::from(width)).contains(&it.end));
            (is_free && is_whole).then(|| Reference::field(at, width, target, kind::POINTER, Usage::Maybe))
        }));
        // Go has no packed structs.
        if image.linkage == Linkage::Fixed && !section.is_linker_made() && !image.is_pure_go() {
            let packed = in_packed_structs(image, section, atoms, &references[known..]);
            references.extend(packed);
        }
    }
    let is_list = |it: &&Section| {
        it.purpose == Purpose::List && matches!(it.role, Role::Constant | Role::Variable) && image.is_linked()
    };
    let mut lists = image.sections.iter().filter(is_list).peekable();
    if lists.peek().is_some() {
        references.sort_by_key(|reference| reference.at);
        let lists = lists.filter(|it| Reference::within(&references, it.address..it.end()).is_empty());
        let distances: Vec<_> = lists.flat_map(|it| distances_to_code(image, it)).collect();
        references.extend(distances);
    }
    references
}

/// The variable of a pair for `__tls_get_addr` that the linker filled in: the module 1, and an offset into its block.
fn in_filled_pair(image: &Image, got: &Section, at: u64) -> Option<u64> {
    /// Pairs for the variable at offset 1 read as further modules.
    const ONES: u64 = 8;
    let (tls, width) = (image.marks.tls?, image.pointer_size);
    let earlier = (1..=ONES).map_while(|it| at.checked_sub(it * u64::from(width)).filter(|&it| it >= got.address));
    let ones = earlier.take_while(|&it| image.word(it, width) == Some(1)).count();
    let offset = image.word(at, width).filter(|&it| it < tls.size && ones % 2 == 1)?;
    matches!(image.arch, Arch::X86_64 | Arch::X86 | Arch::Aarch64).then(|| image.marks.tls_address(offset))
}

/// A list without pointers may lead to code by distances from its own words, as those of XRay and the sanitizers do.
fn distances_to_code<'a>(image: &'a Image, list: &'a Section) -> impl Iterator<Item = Reference> + 'a {
    let words = list.data.chunks_exact(4).zip((list.address..).step_by(4));
    words.filter_map(|(word, at)| {
        let target = at.wrapping_add_signed(arch::relocation::signed(image.endian, word));
        (image.section_at(target)?.role == Role::Code)
            .then(|| Reference::field(at, 4, target, kind::OFFSET, Usage::Maybe))
    })
}

/// The words at other alignments that lead to the start of a thing. Any more would be mostly chance.
fn in_packed_structs(image: &Image, section: &Section, atoms: &[Atom], aligned: &[Reference]) -> Vec<Reference> {
    let (loaded, width) = (image.loaded(), image.pointer_size);
    let is_start = |target: u64| {
        let before = atoms[..atoms.partition_point(|atom| atom.start <= target)].last();
        if let Some(atom) = before.filter(|atom| target < atom.end) {
            return atom.start == target;
        }
        // Four bytes lie among the addresses too often, and so does the top of a round `double`.
        width == 8
            && !target.is_multiple_of(256)
            && image.section_at(target).is_some_and(|it| it.role != Role::Code)
            && (target.is_multiple_of(4) || image.word(target - 1, 1) == Some(0))
    };
    let words = section.data.windows(width.into()).map(|word| read_word(image.endian, word)).zip(section.address..);
    // Two bytes of zeros before a small number read as a very round address.
    let may_be_address = |value: u64| loaded.contains(&value) && !value.is_multiple_of(1 << 16);
    let words: Vec<_> =
        words.filter(|&(value, at)| may_be_address(value) && !at.is_multiple_of(width.into())).collect();
    let mut found = Vec::<Reference>::new();
    for (index, &(value, at)) in words.iter().enumerate() {
        // In a table of small numbers, each one reads as an address together with the zero before it.
        let mut neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|it| words.get(it));
        if value.is_multiple_of(256) && neighbours.any(|it| it.0.is_multiple_of(256) && it.1.abs_diff(at) <= 64) {
            continue;
        }
        let near = at.saturating_sub(u64::from(width) - 1)..at + u64::from(width);
        let target = arch::code_address(image.space(), value);
        if Reference::within(aligned, near.clone()).is_empty()
            && image.relocations_in(near).is_empty()
            && found.last().is_none_or(|last| last.end() <= at)
            && is_start(target)
            && atoms[..atoms.partition_point(|atom| atom.start < at + u64::from(width))]
                .last()
                .is_none_or(|it| it.end <= at || it.start <= at && at + u64::from(width) <= it.end)
        {
            found.push(Reference::field(at, width, target, kind::POINTER, Usage::Maybe));
        }
    }
    found
}
