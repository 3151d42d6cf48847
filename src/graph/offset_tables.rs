//! Tables whose entries are offsets from the table: those of switches, relative vtables and clang's look-up tables.

use super::{Atom, classes};
use crate::arch::{self, Arch, Reference, Usage, kind};
use crate::image::{Image, Linkage, Role};
use crate::runtime::names::stem;
use crate::util::limits::BASE_DISTANCE;
use crate::util::text::is_text;
use std::cell::LazyCell;
use std::ops::Range;

/// How many entries are read to tell such a table from other data.
const FIRST_ENTRIES: u64 = 64;
/// How many bytes are read to tell a string from other data.
const LETTERS: u64 = 16;

/// How the entries of a table are read.
#[derive(Clone, Copy)]
struct Form {
    width: u8,
    origin: u64,
    /// They may lead to data.
    is_look_up: bool,
    /// They may as well be numbers, so their bytes are compared too, and they can only raise a doubt.
    is_guess: bool,
}

/// An address that code or data takes, and that may be that of such a table.
struct Table<'r> {
    base: &'r Reference,
    form: Form,
    is_switch: bool,
}

/// What is known of an image before its tables are.
struct Reader<'r> {
    image: &'r Image<'r>,
    atoms: &'r [Atom],
    in_code: &'r [Reference],
    cuts: &'r [u64],
}

/// Settles the references in data, and adds those of tables whose entries are offsets from the table.
pub fn in_tables(
    image: &Image,
    atoms: &[Atom],
    in_code: &[Reference],
    mut in_data: Vec<Reference>,
    cuts: &[u64],
) -> Vec<Reference> {
    let reader = Reader { image, atoms, in_code, cuts };
    let mut vtables = classes::relative_vtables(image, &in_data);
    vtables.retain(|it| !reader.is_astray(it.target));
    let tables = reader.tables(&vtables);
    in_data.sort_by_key(|reference| reference.at);

    let mut entries = Vec::<Reference>::new();
    for (index, table) in tables.iter().enumerate() {
        let start = table.base.target;
        if entries.last().is_some_and(|entry| entry.end() > start) {
            continue;
        }
        if image.is_linked() {
            let next_switch = tables[index + 1..].iter().take(8).find(|it| it.is_switch);
            reader.add_entries(table, next_switch.map_or(u64::MAX, |it| it.base.target), &mut entries);
        } else {
            entries.extend(in_object(image, table, reader.end_of(start), &mut in_data));
        }
    }
    let overlaps_entry = |reference: &Reference| {
        Reference::within(&entries, reference.at.saturating_sub(7)..reference.end())
            .iter()
            .any(|it| reference.at < it.end())
    };
    in_data.retain(|reference| reference.usage != Usage::Maybe || !overlaps_entry(reference));
    for reference in &mut in_data {
        *reference = Reference { relative: false, ..reference.settled(image.space()) };
    }
    in_data.extend(entries);
    in_data.sort_by_key(|reference| reference.at);
    in_data
}

impl<'r> Reader<'r> {
    /// The atom that holds an address, or else the next.
    fn atom_from(&self, address: u64) -> Option<&Atom> {
        self.atoms.get(self.atoms.partition_point(|atom| atom.end <= address))
    }

    fn has_role(&self, address: u64, role: Role) -> bool {
        self.image.section_at(address).is_some_and(|section| section.role == role)
    }

    fn offsets_in(&self, range: Range<u64>, width: u8) -> impl Iterator<Item = i64> + Clone {
        self.image.bytes(range).chunks_exact(width.into()).map(|it| arch::relocation::signed(self.image.endian, it))
    }

    fn holder_end(&self, start: u64) -> u64 {
        self.atom_from(start).map_or(u64::MAX, |it| if it.start <= start { it.end } else { it.start })
    }

    fn end_of(&self, start: u64) -> u64 {
        let next_cut = self.cuts.get(self.cuts.partition_point(|&cut| cut <= start));
        next_cut.map_or(u64::MAX, |&it| it).min(self.holder_end(start))
    }

    /// Numbers may read as a relative vtable, but none leads into the middle of a function.
    fn is_astray(&self, vtable: u64) -> bool {
        let image = self.image;
        let offset = image.word(vtable, 4).map_or(0, |it| i64::from(it as i32));
        let target = arch::code_address(image.space(), vtable.wrapping_add_signed(offset));
        let function = self.atom_from(target).filter(|it| it.start <= target);
        image.section_at(target).is_some_and(|it| !it.is_linker_made())
            && match classes::is_of_far_base(image, vtable) {
                true => function.is_none_or(|it| it.start != target),
                false => function.is_some_and(|it| it.start < target && image.frames.end_at(it.end)),
            }
    }

    /// Sorted by address.
    fn tables(&self, vtables: &'r [Reference]) -> Vec<Table<'r>> {
        let is_base = |it: &&Reference| {
            matches!(it.usage, Usage::Address | Usage::Table) && self.has_role(it.target, Role::Constant)
        };
        let mut bases: Vec<_> = self.in_code.iter().filter(is_base).chain(vtables).collect();
        bases.sort_by_key(|base| (base.target, base.usage != Usage::Table));
        bases.dedup_by_key(|base| base.target);
        let table = |base| {
            let form = self.form_of(base);
            Table { base, form, is_switch: self.is_switch(base, form) }
        };
        bases.into_iter().map(table).collect()
    }

    fn form_of(&self, base: &Reference) -> Form {
        let (image, start, is_seen) = (self.image, base.target, base.usage == Usage::Table);
        let is_look_up = LazyCell::new(|| {
            let words = self.offsets_in(start..self.end_of(start), 4).take_while(|&it| it != 0);
            self.atom_from(start).is_some_and(|it| it.start == start && is_named_look_up(image, it))
                || leads_to_data(image, self.atoms, start, words)
        });
        let is_vtable =
            || base.kind == kind::TABLE_ENTRY || classes::is_relative_vtable(image, start) && !self.is_astray(start);
        let leads_into_user = |it: u64| self.atom_from(base.at).is_some_and(|user| user.range().contains(&it));
        // A switch of i386 counts from the GOT, and one of RISC-V may hold addresses of half the usual width.
        let (width, origin) = match (image.arch, image.marks.got) {
            (Arch::X86 | Arch::S390, _) if *is_look_up || !is_seen && is_vtable() => (4, start),
            (Arch::S390, _) => (8, start),
            (Arch::X86, Some(got)) => (4, got),
            (Arch::RiscV, _)
                if image.linkage == Linkage::Fixed && image.word(start, 4).is_some_and(leads_into_user) =>
            {
                (4, 0)
            }
            _ => (4, start),
        };
        Form { width, origin, is_look_up: is_seen || *is_look_up, is_guess: !is_seen && *is_look_up }
    }

    /// Code may take the address of its jump table long before the jump, but the entries lead back into it.
    fn is_switch(&self, base: &Reference, Form { width, origin, .. }: Form) -> bool {
        let user = self.atom_from(base.at).map_or(0..0, |user| user.start + 1..user.end);
        let offsets = self.offsets_in(base.target..base.target.saturating_add(u64::from(width) * FIRST_ENTRIES), width);
        let targets = offsets.map(|offset| origin.wrapping_add_signed(offset));
        let in_code = targets.take_while(|&it| self.has_role(it, Role::Code));
        base.usage == Usage::Table || in_code.filter(|it| user.contains(it)).count() > 1
    }

    /// Reads a table of a linked file, up to a limit.
    fn add_entries(&self, table: &Table, limit: u64, entries: &mut Vec<Reference>) {
        let (image, &Table { base, form: Form { width, origin, is_look_up, is_guess }, is_switch }) =
            (self.image, table);
        let (start, size) = (base.target, u64::from(width));
        let (end, user) = (self.end_of(start), self.atom_from(base.at).map_or(0..0, Atom::range));
        let offsets = self.offsets_in(start..self.holder_end(start).min(limit), width);
        let step = if arch::is_self_relative(image.space(), base) { 4 } else { 0 };
        let targets = offsets.zip(0..).map(|(offset, index)| (offset, start + size * index, origin + step * index));
        // No index reaches the first entry of a self-relative table, which is then 0.
        let targets = targets
            .skip_while(|&(offset, at, _)| offset == 0 && step > 0 && at == start)
            .take_while(|entry| entry.0 != 0);
        let targets = targets.map(|(offset, at, origin)| (at, origin.wrapping_add_signed(offset)));
        let description = classes::relative_description(image, start);
        entries.extend(description.filter(|it| entries.last().is_none_or(|last| last.end() <= it.at)));
        let first = self.offsets_in(start..start + size, width).next().map(|offset| origin.wrapping_add_signed(offset));
        let is_jump_table = first.is_some_and(|it| self.has_role(it, Role::Code));
        let lands = |target: u64| {
            let section = image.section_at(target).or_else(|| image.section_at(target.wrapping_sub(1)));
            section.is_some_and(|it| it.role == Role::Code || is_look_up && !is_jump_table)
        };
        // A cut may come from a number, or from another table's base. Entries that lead into the user outweigh it,
        // and so do those that lead into its cold part.
        let is_in_user = |target: u64| {
            let part = self.atom_from(target).map_or(0..0, Atom::range);
            let enters = |it: &Reference| it.usage == Usage::Branch && part.contains(&it.target);
            user.contains(&target)
                || first.is_some_and(|first| part.contains(&first))
                || Reference::within(self.in_code, user.clone()).iter().any(enters)
        };
        let is_entry =
            |&(at, target): &(u64, u64)| lands(target) && (at + size <= end || is_switch && is_in_user(target));
        for (at, target) in targets.take_while(is_entry) {
            let usage =
                if base.usage == Usage::Table && user.contains(&target) { Usage::Address } else { Usage::Maybe };
            entries.push(Reference::field(at, if is_guess { 0 } else { width }, target, kind::TABLE_ENTRY, usage));
        }
    }
}

/// clang names the table that it makes of an array of pointers after that array. A static array `rel` gets such a name too.
fn is_named_look_up(image: &Image, table: &Atom) -> bool {
    let name = table.symbol().map_or(&[][..], |it| image.symbol(it).name);
    table.named && (stem(name).ends_with(b".rel") || name.starts_with(b"reltable."))
}

/// Gives the entries of an object's table that lead into its own section, and so need no relocation. Corrects the others.
fn in_object(image: &Image, table: &Table, end: u64, relocations: &mut [Reference]) -> Vec<Reference> {
    let (base, start) = (table.base, table.base.target);
    let section = image.section_at(start).map_or(0..0, |it| it.address..it.end());
    let (mut entries, mut is_sure) = (Vec::new(), base.usage == Usage::Table);
    for at in (start..end.saturating_sub(3)).step_by(4) {
        let count = image.relocations_in(at..at + 4).len();
        let next = relocations.partition_point(|it| it.at < at);
        // `target - table` is a pair of relocations on RISC-V. Elsewhere it is pc-relative, with its own offset in the addend.
        if let Some(entry) = relocations.get_mut(next).filter(|it| it.at == at && (it.relative || count == 2)) {
            if entry.relative && entry.in_section {
                entry.addend = entry.addend.wrapping_sub((at - start) as i32);
            }
            is_sure = true;
            continue;
        }
        let offset = image.word(at, 4).map_or(0, |it| i64::from(it as i32));
        let target = start.wrapping_add_signed(offset);
        let is_guess = offset > 0 && !is_sure;
        if count > 0 || offset == 0 || is_guess && !table.form.is_guess || !section.contains(&target) {
            break;
        }
        entries.push(Reference::field(at, if is_guess { 0 } else { 4 }, target, kind::TABLE_ENTRY, Usage::Maybe));
    }
    entries
}

/// Whether the first words of a nameless table may be distances to named variables or strings, as in clang's look-up tables.
/// Code may add them to their table in too many ways for its instructions to show that.
fn leads_to_data(image: &Image, atoms: &[Atom], table: u64, words: impl Iterator<Item = i64> + Clone) -> bool {
    let named = |address: u64| {
        let atom = atoms.get(atoms.partition_point(|atom| atom.end <= address));
        atom.filter(|it| it.named && !it.is_code() && it.start <= address).map(|it| it.start)
    };
    let is_in_string = |address: u64| {
        let bytes = image.bytes(address..address.saturating_add(LETTERS));
        image.section_at(address).is_some_and(|it| it.role == Role::Constant)
            && bytes.split(|&it| it == 0).next().is_some_and(|it| it.is_empty() || is_text(it))
    };
    let starts_string =
        |address: u64| image.word(address.wrapping_sub(1), 1) == Some(0) && image.word(address, 1) > Some(0);
    let targets = words.take(FIRST_ENTRIES as usize).map(|it| table.wrapping_add_signed(it));
    let thing = |address: u64| named(address).or((starts_string(address) && is_in_string(address)).then_some(address));
    // Small numbers lead into the neighbours of their table, and now and then to the start of one.
    let is_near = |address: u64| address.wrapping_sub(table) < BASE_DISTANCE;
    let may_be_numbers = || targets.clone().any(|it| is_near(it) && thing(it).is_none());
    let is_constant = |address: u64| image.section_at(address).is_some_and(|it| it.role == Role::Constant);
    let entries = targets.clone().take_while(|&it| named(it).is_some() || is_constant(it));
    let mut signs = entries.filter_map(|it| thing(it).map(|start| if is_near(it) { start } else { it }));
    named(table).is_none() && signs.next().is_some_and(|first| signs.any(|it| it != first)) && !may_be_numbers()
}
