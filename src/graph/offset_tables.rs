//! Tables whose entries are offsets from the table: those of switches, relative vtables and clang's look-up tables.

use super::Atom;
use crate::arch::{self, Reference, Usage, kind};
use crate::image::{Image, Linkage, Role};

/// How many entries are read to tell such a table from other data.
const FIRST_ENTRIES: u64 = 64;

/// Settles the references in data, and adds those of tables whose entries are offsets from the table.
pub fn in_tables(
    image: &Image,
    atoms: &[Atom],
    in_code: &[Reference],
    mut in_data: Vec<Reference>,
    cuts: &[u64],
) -> Vec<Reference> {
    let atom_from = |address: u64| atoms.get(atoms.partition_point(|atom| atom.end <= address));
    let is_base = |reference: &&Reference| {
        matches!(reference.usage, Usage::Address | Usage::Table)
            && image.section_at(reference.target).is_some_and(|section| section.role == Role::Constant)
    };
    // Numbers may read as such a vtable, but none leads into the middle of a function.
    let is_astray = |vtable: &Reference| {
        let offset = image.word(vtable.target, 4).map_or(0, |it| i64::from(it as i32));
        let target = arch::code_address(image.space(), vtable.target.wrapping_add_signed(offset));
        let function = atom_from(target).filter(|it| it.start <= target);
        image.section_at(target).is_some_and(|it| !it.is_linker_made())
            && match super::classes::is_of_far_base(image, vtable.target) {
                true => function.is_none_or(|it| it.start != target),
                false => function.is_some_and(|it| it.start < target && image.frames.end_at(it.end)),
            }
    };
    let mut vtables = super::classes::relative_vtables(image, &in_data);
    vtables.retain(|it| !is_astray(it));
    let mut bases: Vec<&Reference> = in_code.iter().filter(is_base).chain(&vtables).collect();
    bases.sort_by_key(|base| (base.target, base.usage != Usage::Table));
    bases.dedup_by_key(|base| base.target);
    in_data.sort_by_key(|reference| reference.at);

    let width: u8 = if image.arch == arch::Arch::S390 { 8 } else { 4 };
    let size = u64::from(width);
    let offsets_in = |range: std::ops::Range<u64>| {
        image.bytes(range).chunks_exact(width.into()).map(|it| arch::relocation::signed(image.endian, it))
    };
    // The entries of i386 count from the GOT, and those of RISC-V may be addresses of half the usual width.
    let origin_of = |base: &Reference| match (image.arch, image.marks.got) {
        (arch::Arch::X86, Some(got)) => got,
        (arch::Arch::RiscV, _)
            if image.linkage == Linkage::Fixed
                && image
                    .word(base.target, 4)
                    .is_some_and(|it| atom_from(base.at).is_some_and(|user| user.range().contains(&it))) =>
        {
            0
        }
        _ => base.target,
    };
    // Code may take the address of its jump table long before the jump, but the entries lead back into it.
    let is_switch = |base: &&Reference| {
        let user = atom_from(base.at).map_or(0..0, |user| user.start + 1..user.end);
        let offsets = offsets_in(base.target..base.target.saturating_add(size * FIRST_ENTRIES));
        let targets = offsets.map(|offset| origin_of(base).wrapping_add_signed(offset));
        let in_code = targets.take_while(|&it| image.section_at(it).is_some_and(|it| it.role == Role::Code));
        base.usage == Usage::Table || in_code.filter(|it| user.contains(it)).count() > 1
    };
    let switches: Vec<bool> = bases.iter().map(is_switch).collect();

    let mut entries = Vec::<Reference>::new();
    for (index, base) in bases.iter().enumerate() {
        let start = base.target;
        let holder = atom_from(start).map_or(u64::MAX, |atom| if atom.start <= start { atom.end } else { atom.start });
        let end = cuts.get(cuts.partition_point(|&cut| cut <= start)).map_or(holder, |&cut| holder.min(cut));
        if entries.last().is_some_and(|entry| entry.end() > start) {
            continue;
        }
        if !image.is_linked() {
            // `target - table` is written as a pc-relative relocation, with the entry's offset in its addend.
            let first = in_data.partition_point(|reference| reference.at < start);
            let table = in_data[first..].iter_mut().zip((start..end).step_by(4));
            for (entry, at) in table.take_while(|(entry, at)| entry.at == *at && entry.relative && entry.in_section) {
                entry.addend = entry.addend.wrapping_sub((at - start) as i32);
            }
            // Within one section it needs no relocation.
            let section = image.section_at(start).map_or(0..0, |it| it.address..it.end());
            let offsets =
                offsets_in(start..end).take_while(|&offset| offset < 0 || offset > 0 && base.usage == Usage::Table);
            let targets = offsets.map(|offset| start.wrapping_add_signed(offset)).zip((start..).step_by(width.into()));
            let is_entry = |&(target, at): &(u64, u64)| {
                section.contains(&target) && image.relocations_in(at..at + size).is_empty()
            };
            entries.extend(
                targets
                    .take_while(is_entry)
                    .map(|(target, at)| Reference::field(at, width, target, kind::TABLE_ENTRY, Usage::Maybe)),
            );
            continue;
        }
        let user = atom_from(base.at).map_or(0..0, Atom::range);
        let next = (index + 1..bases.len()).take(8).find(|&next| switches[next]);
        let room = next.map_or(holder, |next| holder.min(bases[next].target));
        let (offsets, origin) = (offsets_in(start..room), origin_of(base));
        let step = if arch::is_self_relative(image.space(), base) { 4 } else { 0 };
        let targets = offsets.zip(0..).map(|(offset, index)| (offset, start + size * index, origin + step * index));
        // No index reaches the first entry of a self-relative table, which is then 0.
        let targets = targets
            .skip_while(|&(offset, at, _)| offset == 0 && step > 0 && at == start)
            .take_while(|entry| entry.0 != 0);
        let targets = targets.map(|(offset, at, origin)| (at, origin.wrapping_add_signed(offset)));
        let description = super::classes::relative_description(image, start);
        entries.extend(description.filter(|it| entries.last().is_none_or(|last| last.end() <= it.at)));
        let first = offsets_in(start..start + size).next().map(|offset| origin.wrapping_add_signed(offset));
        let is_jump_table =
            first.and_then(|first| image.section_at(first)).is_some_and(|section| section.role == Role::Code);
        let is_look_up = base.usage == Usage::Table || {
            let offsets = offsets_in(start..end.min(room)).take_while(|&it| it != 0);
            leads_to_variables(image, atoms, start, offsets.map(|it| origin.wrapping_add_signed(it)))
        };
        let lands = |&target: &u64| match image.section_at(target).or_else(|| image.section_at(target.wrapping_sub(1)))
        {
            Some(section) => section.role == Role::Code || is_look_up && !is_jump_table,
            None => false,
        };
        // A cut may come from a number, or from another table's base. Entries that lead into the user outweigh it,
        // and so do those that lead into its cold part.
        let is_in_user = |target: u64| {
            let part = atom_from(target).map_or(0..0, Atom::range);
            let enters = |it: &Reference| it.usage == Usage::Branch && part.contains(&it.target);
            user.contains(&target)
                || first.is_some_and(|first| part.contains(&first))
                || Reference::within(in_code, user.clone()).iter().any(enters)
        };
        let is_entry =
            |&(at, target): &(u64, u64)| lands(&target) && (at + size <= end || switches[index] && is_in_user(target));
        for (at, target) in targets.take_while(is_entry) {
            let usage =
                if base.usage == Usage::Table && user.contains(&target) { Usage::Address } else { Usage::Maybe };
            entries.push(Reference::field(at, width, target, kind::TABLE_ENTRY, usage));
        }
    }
    let overlaps_entry = |reference: &Reference| {
        !Reference::within(&entries, reference.at.saturating_sub(size - 1)..reference.end()).is_empty()
    };
    in_data.retain(|reference| reference.usage != Usage::Maybe || !overlaps_entry(reference));
    for reference in &mut in_data {
        *reference = Reference { relative: false, ..reference.settled(image.space()) };
    }
    in_data.extend(entries);
    in_data.sort_by_key(|reference| reference.at);
    in_data
}

/// Whether nameless words all lead to variables or strings, and to the starts of two named ones. Code may add them to their
/// table in too many ways for its instructions to show that.
fn leads_to_variables(image: &Image, atoms: &[Atom], table: u64, targets: impl Iterator<Item = u64>) -> bool {
    let named = |address: u64| {
        let atom = atoms.get(atoms.partition_point(|atom| atom.end <= address));
        atom.filter(|it| it.named && !it.is_code() && it.start <= address)
    };
    let is_string = |address: u64| {
        image.section_at(address).is_some_and(|it| it.role == Role::Constant)
            && image.word(address, 1).is_some_and(|it| it == 0 || (it as u8).is_ascii())
    };
    let targets = targets.take(FIRST_ENTRIES as usize).take_while(|&it| named(it).is_some() || is_string(it));
    let mut starts = targets.filter(|&it| named(it).is_some_and(|atom| atom.start == it));
    named(table).is_none() && starts.next().is_some_and(|first| starts.any(|it| it != first))
}
