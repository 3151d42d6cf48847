//! The descriptors of types, which refer to names, methods and each other by 32-bit offsets.

use super::module::Module;
use super::{Reader, counted};
use crate::arch::{Reference, Usage, kind};
use crate::image::{Role, SymbolKind};
use std::collections::BTreeMap;
use std::ops::Range;

const ARRAY: u8 = 17;
const CHANNEL: u8 = 18;
const FUNCTION: u8 = 19;
const INTERFACE: u8 = 20;
const MAP: u8 = 21;
const POINTER: u8 = 22;
const SLICE: u8 = 23;
const STRUCT: u8 = 25;
const LAST_KIND: u8 = 26;

const HAS_METHODS: u8 = 1;
/// The name is that of the pointer to the type, so that the two share it.
const HAS_EXTRA_STAR: u8 = 2;
/// The offset of a method that the linker dropped.
pub const DROPPED: u64 = u32::MAX as u64;

/// The part that every descriptor begins with.
#[derive(Clone, Copy)]
struct Head<'d> {
    kind: u8,
    flags: u8,
    name: &'d [u8],
}

struct Types<'r, 'i, 'd> {
    reader: &'r mut Reader<'i, 'd>,
    range: Range<u64>,
    text: u64,
    /// The ends of the names by their starts.
    names: BTreeMap<u64, u64>,
}

impl Reader<'_, '_> {
    pub(super) fn types(&mut self, module: &Module) -> Option<()> {
        let (range, text, [listed, method_tables]) = (module.types(self)?, module.text(self)?, module.links(self)?);
        let mut types = Types { reader: self, range, text, names: BTreeMap::new() };
        // No table lists them all, so each is known by its shape.
        let mut at = types.range.start;
        while at < types.range.end {
            at = match types.head(at) {
                Some(head) => types.descriptor(at, head)?,
                None => at + types.reader.word,
            };
        }
        let mut last: &[u8] = b"";
        for index in 0..listed.length {
            let at = types.range.start + types.reader.offset(listed.start + 4 * index)?;
            let name = types.head(at)?.name;
            types.reader.found.breaches.extend((name < last).then_some("the list of types is out of order"));
            types.reader.attach(at, at);
            last = name;
        }
        types.reader.found.literals.extend(types.names.into_iter().map(|(start, end)| start..end));
        for index in 0..method_tables.length {
            self.method_table(self.field(method_tables.start, index)?)?;
        }
        self.table(listed.start, 4 * listed.length)?;
        self.table(method_tables.start, self.word * method_tables.length)
    }

    /// An interface, a type, a hash, and the type's methods. No relocation marks the one that stands for those dropped.
    fn method_table(&mut self, at: u64) -> Option<()> {
        self.attach(at, at);
        let count = self.field(self.field(at, 0)?.checked_add(16)?, 6)?.max(1);
        let slots =
            at + 3 * self.word..at + 3 * self.word + self.bytes(at, count.checked_mul(self.word)?)?.len() as u64;
        for slot in slots.clone().step_by(self.word as usize) {
            let method = self.field(slot, 0)?;
            let is_code = self.image.section_at(method).is_some_and(|it| it.role == Role::Code);
            if is_code && self.image.relocations_in(slot..slot + 1).is_empty() {
                let width = self.image.pointer_size;
                self.found.references.push(Reference::field(slot, width, method, kind::OFFSET, Usage::Access));
            }
        }
        // With pointers of four bytes, where the methods begin depends on the version.
        self.found.literals.extend((self.word == 8).then_some(at..slots.end));
        Some(())
    }
}

impl<'d> Types<'_, '_, 'd> {
    fn head(&self, at: u64) -> Option<Head<'d>> {
        let (reader, word) = (&*self.reader, self.reader.word);
        let &[flags, align, field_align, kind] = reader.bytes(at + 2 * word + 4, 4)? else { return None };
        let kind = kind & 31;
        if !(1..=LAST_KIND).contains(&kind) || !matches!(align, 1 | 2 | 4 | 8) || field_align != align {
            return None;
        }
        let (equal, mask) = (reader.field(at + 8, 2)?, reader.field(at + 8, 3)?);
        let is_data = |address: u64| reader.image.section_at(address).is_some_and(|it| it.role != Role::Code);
        let (&name_flags, mut rest) =
            reader.rest(self.range.start + reader.offset(at + 4 * word + 8)?)?.split_first()?;
        let name =
            counted(&mut rest).filter(|name| name_flags < 2 && name.first().is_some_and(u8::is_ascii_graphic))?;
        (reader.field(at, 1)? <= reader.field(at, 0)? && (equal == 0 || is_data(equal)) && is_data(mask))
            .then(|| Head { kind, flags, name: &name[usize::from(flags & HAS_EXTRA_STAR != 0)..] })
    }

    /// Gives the end of the descriptor.
    fn descriptor(&mut self, at: u64, head: Head<'d>) -> Option<u64> {
        let word = self.reader.word;
        let own = at + 4 * word + 16;
        self.reader.found.numbers.extend([at, at + word]);
        self.reader.mask(self.reader.field(at + 8, 3)?, self.reader.field(at, 1)?);
        self.name_offset(own - 8)?;
        self.type_offset(own - 4)?;
        let fixed = match head.kind {
            ARRAY => 3 * word,
            CHANNEL => 2 * word,
            FUNCTION | POINTER | SLICE => word,
            INTERFACE | STRUCT => 4 * word,
            // Go 1.24 replaced buckets by groups.
            MAP if self.head(self.reader.field(own, 2)?)?.name.starts_with(b"map.bucket[") => 4 * word + 8,
            MAP => 8 * word,
            _ => 0,
        };
        let rows = own + fixed + if head.flags & HAS_METHODS != 0 { 16 } else { 0 };
        let mut end = match head.kind {
            FUNCTION => {
                let [inputs, outputs] = [own, own + 2].map(|at| self.reader.image.word(at, 2));
                rows + word * (inputs? + (outputs? & 0x7fff))
            }
            INTERFACE | STRUCT => self.members(own, rows, head.kind)?,
            _ => rows,
        };
        if head.flags & HAS_METHODS != 0 {
            end = end.max(self.methods(own + fixed)?);
        }
        self.reader.name(head.name, at..end, SymbolKind::Internal);
        Some(end.next_multiple_of(word))
    }

    /// The fields of a struct or the methods of an interface, which begin at `rows`. Gives their end.
    fn members(&mut self, own: u64, rows: u64, kind: u8) -> Option<u64> {
        let size = if kind == STRUCT { 3 * self.reader.word } else { 8 };
        let length = self.reader.field(own, 2)?.checked_mul(size)?;
        self.reader.bytes(own, length.checked_add(rows - own)?)?;
        self.name(self.reader.field(own, 0)?)?;
        for row in (rows..rows + length).step_by(size as usize) {
            if kind == STRUCT {
                self.name(self.reader.field(row, 0)?)?;
            } else {
                self.name_offset(row)?;
                self.type_offset(row + 4)?;
            }
        }
        Some(rows + length)
    }

    fn methods(&mut self, at: u64) -> Option<u64> {
        self.name_offset(at)?;
        let first = at + self.reader.offset(at + 8)?;
        let end = first + 16 * self.reader.image.word(at + 4, 2)?;
        for method in (first..end).step_by(16) {
            self.name_offset(method)?;
            self.type_offset(method + 4)?;
            for at in [method + 8, method + 12] {
                let offset = self.reader.offset(at)?;
                self.refer(at, (offset != DROPPED).then_some(self.text + offset));
            }
        }
        Some(end)
    }

    fn refer(&mut self, at: u64, target: Option<u64>) {
        let reference = |target| Reference::field(at, 4, target, kind::OFFSET, Usage::Access);
        self.reader.found.references.extend(target.map(reference));
    }

    /// Gives the target, or 0 for none.
    fn type_offset(&mut self, at: u64) -> Option<u64> {
        let offset = self.reader.offset(at)?;
        let target = (offset != 0 && offset != DROPPED).then_some(self.range.start + offset);
        self.refer(at, target);
        Some(target.unwrap_or(0))
    }

    fn name_offset(&mut self, at: u64) -> Option<()> {
        let target = self.type_offset(at)?;
        self.name(target)
    }

    /// A name is its flags and its text, and then perhaps a tag and the offset of its package's name.
    fn name(&mut self, mut at: u64) -> Option<()> {
        const HAS_TAG: u8 = 2;
        const HAS_PACKAGE: u8 = 4;
        while at != 0 && !self.names.contains_key(&at) {
            let whole = self.reader.rest(at)?;
            let (&flags, mut rest) = whole.split_first()?;
            for _ in 0..=u8::from(flags & HAS_TAG != 0) {
                counted(&mut rest)?;
            }
            let end = at + (whole.len() - rest.len()) as u64;
            let has_package = flags & HAS_PACKAGE != 0;
            self.names.insert(at, end + 4 * u64::from(has_package));
            at = if has_package { self.type_offset(end)? } else { 0 };
        }
        Some(())
    }
}
