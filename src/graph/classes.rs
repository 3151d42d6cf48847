//! C++'s vtables and descriptions of types, whose form tells where they begin.

use crate::arch::Reference;
use crate::arch::{Usage, kind};
use crate::image::{Image, Role};
use crate::runtime::names::Special;
use crate::util::text::is_text;
use std::ops::Range;

/// In pointers.
const LONGEST_VTABLE: usize = 1024;
/// Of a base within its class, where that must be told from the entry of a jump table.
const LARGEST_OFFSET: i32 = 1024;
/// How many of a class's bases are searched for a virtual one.
const BASES: u32 = 64;

fn pointer_at(references: &[Reference], address: u64) -> Option<&Reference> {
    Reference::within(references, address..address.saturating_add(1)).first()
}

fn number_at(image: &Image, references: &[Reference], address: u64) -> Option<u64> {
    image.word(address, image.pointer_size).filter(|_| pointer_at(references, address).is_none())
}

/// Whether a pointer may lead to a virtual function.
fn is_slot(image: &Image, pointer: &Reference) -> bool {
    match image.symbol_at(pointer.target) {
        Some((symbol, _)) => !Special::Vtable.is(symbol.name) && !Special::TypeInfo.is(symbol.name),
        None => image.section_at(pointer.target).is_some_and(|it| it.role == Role::Code),
    }
}

/// The bytes from the mangled name of the class on, whose vtable an object's first pointer leads to.
fn class_of<'a>(image: &'a Image, references: &[Reference], pointer: &Reference) -> Option<&'a [u8]> {
    if let Some((symbol, _)) = image.symbol_at(pointer.target) {
        return Special::split(symbol.name).filter(|it| it.0 == Special::Vtable).map(|it| it.1);
    }
    let width = u64::from(image.pointer_size);
    let description = pointer_at(references, pointer.target.wrapping_sub(width))?;
    Some(image.bytes_from(pointer_at(references, description.target.wrapping_add(width))?.target))
}

/// Whether a `type_info` begins at an address: a pointer to its own class, then one to a mangled name.
pub fn is_type_info(image: &Image, references: &[Reference], address: u64) -> bool {
    if let Some((symbol, _)) = image.symbol_at(address) {
        return Special::TypeInfo.is(symbol.name);
    }
    let width = u64::from(image.pointer_size);
    let name = pointer_at(references, address.wrapping_add(width));
    let is_mangled = |name: &Reference| match image.symbol_at(name.target) {
        Some((symbol, _)) => Special::TypeName.is(symbol.name),
        None => matches!(image.bytes(name.target..name.target.saturating_add(3)),
            text @ ([b'1'..=b'9', _, _] | [b'*' | b'N', b'1'..=b'9' | b'N' | b'S', _] | [b'S', b'a'..=b'z', _]) if is_text(&text[..2])),
    };
    // Any other object with virtual functions may begin with a name too. A copy relocation leaves zeros for its vtable.
    let describes_types = |own: &Reference| match class_of(image, references, own) {
        Some(name) => name.split(|&byte| byte == 0).take(1).any(|it| memchr::memmem::find(it, b"type_info").is_some()),
        None => pointer_at(references, own.target).is_none(),
    };
    let is_class = |own: &Reference| match image.symbol_at(own.target) {
        Some((symbol, _)) => Special::Vtable.is(symbol.name),
        // lld and mold copy a library's constants to a section without bytes.
        None if image.section_at(own.target).is_some_and(|it| it.data.is_empty() && it.name.ends_with(b".rel.ro")) => {
            true
        }
        None => {
            image.word(own.target.wrapping_sub(2 * width), image.pointer_size) == Some(0)
                && own.target.is_multiple_of(4)
                && (pointer_at(references, own.target).is_some() || image.word(own.target, 4) == Some(0))
                && image.section_at(own.target).is_some_and(|section| section.role == Role::Constant)
        }
    };
    // The name of a fundamental type or a pointer is too short to tell by, but a static program names the class too.
    let is_of_abi =
        |own: &Reference| class_of(image, references, own).is_some_and(|it| it.starts_with(b"N10__cxxabiv1"));
    name.zip(pointer_at(references, address))
        .is_some_and(|(name, own)| is_class(own) && (is_mangled(name) && describes_types(own) || is_of_abi(own)))
}

/// Whether a vtable without functions may end at an address. Its class has it for the offset of a virtual base.
pub fn ends_bare_vtable(image: &Image, references: &[Reference], address: u64) -> bool {
    let width = u64::from(image.pointer_size);
    let before = |words: u64| address.wrapping_sub(words * width);
    image.is_linked()
        && address.is_multiple_of(width)
        && image.section_at(before(3)).is_some_and(|it| it.role == Role::Constant && !it.is_linker_made())
        && number_at(image, references, before(2)).is_some_and(|it| it == 0 || it >> (8 * width - 8) == 0xff)
        && number_at(image, references, before(3)).is_some()
        && pointer_at(references, before(1)).is_some_and(|it| is_type_info(image, references, it.target))
        && !pointer_at(references, address).is_some_and(|it| is_slot(image, it))
}

/// Whether one surely does, and no empty slot of a function lies there.
fn follows_bare_vtable(image: &Image, references: &[Reference], address: u64) -> bool {
    let next = pointer_at(references, address + u64::from(image.pointer_size));
    ends_bare_vtable(image, references, address)
        && (number_at(image, references, address) != Some(0) || next.is_some_and(|it| !is_slot(image, it)))
}

/// For each vtable that names its type, the addresses after its start at which nothing else begins.
pub fn vtables(image: &Image, references: &[Reference], is_nameless: impl Fn(u64) -> bool) -> Vec<Range<u64>> {
    let width = u64::from(image.pointer_size);
    let number_at = |address: u64| number_at(image, references, address);
    let constants = image.sections.iter().filter(|section| section.role == Role::Constant && !section.is_linker_made());
    let pointers = constants.flat_map(|section| Reference::within(references, section.address + width..section.end()));
    let descriptions = pointers.filter(|pointer| {
        is_nameless(pointer.at)
            && number_at(pointer.at - width) == Some(0)
            && is_type_info(image, references, pointer.target)
    });
    let header = |description: &Reference| {
        // The offsets of virtual bases come first.
        let ends_list_of_bases = |at: u64| {
            pointer_at(references, at.wrapping_sub(width)).is_some_and(|it| is_type_info(image, references, it.target))
                && number_at(at.wrapping_sub(2 * width)).is_some_and(|flags| flags != 0)
        };
        let has_offsets = has_virtual_base(image, references, description.target, &mut { BASES });
        let is_offset = |&at: &u64| {
            number_at(at).is_some_and(|it| (1..1 << 16).contains(&it) && has_offsets.unwrap_or(it.is_multiple_of(4)))
                && !ends_list_of_bases(at)
                || at + 2 * width == description.at && follows_bare_vtable(image, references, description.at + width)
        };
        let offsets = (2..16).map(|back| description.at.wrapping_sub(back * width)).take_while(is_offset);
        // The vtables for its other bases follow, each after a negative offset and the same type.
        let later = references[references.partition_point(|it| it.at <= description.at)..].iter();
        let mut last = description.at;
        for pointer in later.take(LONGEST_VTABLE).filter(|it| !is_slot(image, it) && !it.is_packed()) {
            let is_negative = number_at(pointer.at - width).is_some_and(|it| it >> (8 * width - 8) == 0xff);
            if pointer.target != description.target || !is_negative {
                break;
            }
            last = pointer.at;
        }
        let start = offsets.last().unwrap_or(description.at - width);
        start..if follows_bare_vtable(image, references, last + width) { last } else { last + width }
    };
    // A type with several bases lists each after a word that may be 0, and before its flags.
    // That of a pointer names the type pointed to in the same way.
    let is_followed_by_slot = |pointer: &&Reference| {
        let before = pointer.at.wrapping_sub(3 * width);
        number_at(pointer.at + width).is_none_or(|word| word == 0)
            && !(is_type_info(image, references, before) && type_info_size(image, references, before) > 3 * width)
            || ends_bare_vtable(image, references, pointer.at + width)
    };
    descriptions.filter(is_followed_by_slot).map(header).collect()
}

/// Where nameless `type_info`s begin and end, where VTTs begin, and where a pointer to other data ends a vtable.
pub fn edges(image: &Image, references: &[Reference], is_nameless: impl Fn(u64) -> bool) -> Vec<u64> {
    let width = u64::from(image.pointer_size);
    let constants = image.sections.iter().filter(|section| section.role == Role::Constant && !section.is_linker_made());
    let mut edges = Vec::new();
    let leads_to_vtable = |at: u64| {
        let description =
            pointer_at(references, at).and_then(|it| pointer_at(references, it.target.wrapping_sub(width)));
        description.is_some_and(|it| !is_slot(image, it) && is_type_info(image, references, it.target))
    };
    let begins_vtt = |it: &Reference| {
        leads_to_vtable(it.at) && leads_to_vtable(it.at + width) && !leads_to_vtable(it.at.wrapping_sub(width))
    };
    for pointers in constants.map(|section| Reference::within(references, section.address..section.end())) {
        let mut in_vtable = None;
        for pointer in pointers.iter().filter(|it| u64::from(it.width) == width && is_nameless(it.at)) {
            let follows_slot = in_vtable.take() == Some(pointer.at);
            if is_slot(image, pointer) {
                in_vtable = follows_slot.then_some(pointer.at + width);
            } else if is_type_info(image, references, pointer.at) {
                edges.extend([pointer.at, pointer.at + type_info_size(image, references, pointer.at)]);
            } else if follows_slot || begins_vtt(pointer) {
                edges.push(pointer.at);
            } else if is_type_info(image, references, pointer.target)
                && pointer_at(references, pointer.at.wrapping_sub(width)).is_none()
                && pointer_at(references, pointer.at + width).is_some()
            {
                in_vtable = Some(pointer.at + width);
            }
        }
    }
    edges
}

/// After its name, a `type_info` has nothing, one base, or flags and then a list of bases or the type pointed to.
fn type_info_size(image: &Image, references: &[Reference], address: u64) -> u64 {
    let width = u64::from(image.pointer_size);
    let names_type = |at: u64| pointer_at(references, at).is_some_and(|it| is_type_info(image, references, it.target));
    let rest = address + 2 * width;
    let is_pointer =
        pointer_at(references, address + width).is_some_and(|name| image.word(name.target, 1) == Some(b'P'.into()));
    2 * width
        + match (image.word(rest, 4), image.word(rest + 4, 4)) {
            _ if names_type(rest) => width,
            _ if pointer_at(references, rest).is_some() => 0,
            (Some(0..4), Some(bases @ 1..256)) if !is_pointer && names_type(rest + 8) => 8 + 2 * width * bases,
            (Some(0..128), _) if is_pointer && names_type(rest + width) => 2 * width,
            _ => 0,
        }
}

/// Where the `type_info` at an address ends, if its class is one of the ABI's, of which no source makes objects.
pub fn end_of_type_info(image: &Image, references: &[Reference], address: u64) -> Option<u64> {
    let class = class_of(image, references, pointer_at(references, address)?)?;
    class.starts_with(b"N10__cxxabiv1").then(|| address + type_info_size(image, references, address))
}

/// Gives nothing where a base is described in another file.
fn has_virtual_base(image: &Image, references: &[Reference], type_info: u64, budget: &mut u32) -> Option<bool> {
    const VIRTUAL: u64 = 1;
    *budget = budget.checked_sub(1)?;
    let width = u64::from(image.pointer_size);
    // A copy relocation leaves zeros in place of a description.
    pointer_at(references, type_info.wrapping_add(width)).filter(|_| image.symbol_at(type_info).is_none())?;
    let (rest, end) = (type_info + 2 * width, type_info + type_info_size(image, references, type_info));
    if end == rest {
        // What follows may be a base that was not recognized.
        let class = class_of(image, references, pointer_at(references, type_info)?)?;
        return class.starts_with(b"N10__cxxabiv117__class_type_info").then_some(false);
    }
    let has_flags = end > rest + width;
    let mut answer = Some(false);
    for at in (if has_flags { rest + 8 } else { rest }..end).step_by(2 * width as usize) {
        let is_virtual = has_flags && image.word(at + width, image.pointer_size)? & VIRTUAL != 0;
        match is_virtual
            .then_some(true)
            .or_else(|| has_virtual_base(image, references, pointer_at(references, at)?.target, budget))
        {
            Some(true) => return Some(true),
            found => answer = answer.and(found),
        }
    }
    answer
}

/// Whether a vtable or a `type_info` begins a piece.
pub fn is_class_data(image: &Image, references: &[Reference], piece: Range<u64>) -> bool {
    let (address, width) = (piece.start, u64::from(image.pointer_size));
    let first = Reference::within(references, address..piece.end.min(address.saturating_add(16 * width))).first();
    let is_description = |it: &Reference| {
        it.at > address
            && image.word(it.at - width, image.pointer_size) == Some(0)
            && is_type_info(image, references, it.target)
    };
    is_type_info(image, references, address) || first.is_some_and(is_description)
}

/// Where the vtable starts that an address points into. Objects point past its offset and its type's description.
pub fn plain_vtable_start(image: &Image, references: &[Reference], address: u64) -> Option<u64> {
    let width = u64::from(image.pointer_size);
    let start = address.checked_sub(2 * width).filter(|_| image.is_linked() && address.is_multiple_of(width))?;
    let holds_vtables =
        image.section_at(start).is_some_and(|section| section.role == Role::Constant && !section.is_linker_made());
    (holds_vtables && image.word(start, image.pointer_size) == Some(0)).then_some(())?;
    let [description, first] = Reference::within(references, start..address + 1) else { return None };
    let is_vtable = (description.at, first.at) == (start + width, address)
        && image.section_at(description.target).is_none_or(|it| it.role == Role::Constant)
        && is_slot(image, first);
    is_vtable.then_some(start)
}

/// Whether a relative vtable would be of a base so far into its object that the entries of a switch read so more often.
pub fn is_of_far_base(image: &Image, vtable: u64) -> bool {
    image.word(vtable.wrapping_sub(8), 4).is_some_and(|it| (it as i32) < -LARGEST_OFFSET)
}

/// Whether an address may be that which objects hold of a vtable of 32-bit offsets: the offsets of the object's start and
/// of the type come before it, and the offset of a function first.
pub fn is_relative_vtable(image: &Image, address: u64) -> bool {
    let leads_to_code = |offset: u64| {
        let target = address.wrapping_add_signed((offset as i32).into());
        image.section_at(target).is_some_and(|section| section.role == Role::Code)
    };
    image.is_linked()
        && address.is_multiple_of(4)
        && image.word(address.wrapping_sub(8), 4).is_some_and(|it| it as i32 <= 0 && it.is_multiple_of(4))
        && image.section_at(address).is_some_and(|section| section.role == Role::Constant)
        && image.word(address, 4).is_some_and(leads_to_code)
}

/// The relative vtables that data or symbols lead to, as the bases of tables.
pub fn relative_vtables(image: &Image, in_data: &[Reference]) -> Vec<Reference> {
    let named = image
        .symbols
        .iter()
        .filter(|symbol| Special::Vtable.is(symbol.name))
        .map(|symbol| symbol.address.wrapping_add(8));
    let addresses = in_data.iter().map(|pointer| pointer.target).chain(named);
    let vtables = addresses.filter(|&address| is_relative_vtable(image, address));
    vtables.map(|address| Reference::implied(address, address, kind::TABLE_ENTRY, Usage::Address)).collect()
}

/// The entry of a relative vtable that leads to a pointer to its type.
pub fn relative_description(image: &Image, address: u64) -> Option<Reference> {
    let offset =
        image.word(address.wrapping_sub(4), 4).filter(|&offset| offset != 0 && is_relative_vtable(image, address))?;
    let target = address.wrapping_add_signed((offset as i32).into());
    let holds_pointer = !image.relocations_in(target..target.saturating_add(1)).is_empty();
    holds_pointer.then(|| Reference::field(address - 4, 4, target, kind::TABLE_ENTRY, Usage::Maybe))
}

/// Where the name ends of a `type_info` that begins at an address.
pub fn end_of_name(image: &Image, references: &[Reference], address: u64) -> Option<u64> {
    (image.is_linked() && address.is_multiple_of(4) && is_type_info(image, references, address)).then_some(())?;
    let name = pointer_at(references, address.wrapping_add(image.pointer_size.into()))?.target;
    Some(name + memchr::memchr(0, image.bytes(name..name.saturating_add(1 << 16)))? as u64 + 1)
}
