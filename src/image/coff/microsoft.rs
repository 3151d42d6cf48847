//! The tables of Microsoft's C++ ABI. In a 64-bit image they are tied by offsets from its base, which no relocation lists.

use super::offsets::Offsets;
use crate::image::{Image, Role};
use foldhash::{HashMap, HashSet};

/// The versions of the table that `__CxxFrameHandler3` reads.
const FUNCTION_MAGIC: std::ops::RangeInclusive<u64> = 0x1993_0520..=0x1993_0522;

/// Declares a function's table of destructors, `try` blocks and states. Gives nothing if there is none at the address.
pub(super) fn function_table(offsets: &mut Offsets, start: u64) -> Option<()> {
    let magic = offsets.number(start).map(|word| word & 0x1fff_ffff).filter(|it| FUNCTION_MAGIC.contains(it))?;
    if offsets.is_declared(start) {
        return Some(());
    }
    let version = magic - FUNCTION_MAGIC.start();
    // No compiler fills in the list for an exception specification.
    (version == 0 || offsets.number(start + 32)? == 0).then_some(())?;
    offsets.record(start, 32 + 4 * version, &[8, 16, 24])?;
    let mut funclets: HashSet<_> =
        offsets.counted_array(start + 4, 8, &[4])?.into_iter().map(|it| offsets.target(it + 4)).collect();
    for block in offsets.counted_array(start + 12, 20, &[16])? {
        funclets.extend(offsets.counted_array(block + 12, 20, &[4, 12])?.into_iter().map(|it| offsets.target(it + 12)));
    }
    // A state begins with the function, with one of its funclets, or after a call, which may be the end of either.
    for change in offsets.counted_array(start + 20, 8, &[0])?.into_iter().skip(1) {
        if !funclets.contains(&offsets.target(change)) {
            offsets.tie_to_previous(change);
        }
    }
    Some(())
}

/// Declares what describes classes and thrown types. Gives nothing if something else may refer to a type.
pub(super) fn types(offsets: &mut Offsets) -> Option<()> {
    let descriptors = type_descriptors(offsets.image);
    // A plain struct can look like the descriptor of a built-in type, but not with the vtable of `type_info`.
    let vtable = |start: u64| offsets.image.word(start, offsets.image.pointer_size);
    let header = 2 * u64::from(offsets.image.pointer_size);
    let is_of_class =
        |start: &&u64| matches!(offsets.image.bytes_from(**start + header), [b'.', b'?', b'A', ..] | [b'r', ..]);
    let known: HashSet<_> = descriptors.iter().filter(is_of_class).map(|&start| vtable(start)).collect();
    let certain: Vec<_> = descriptors.iter().filter(|&&start| known.contains(&vtable(start))).collect();
    certain.into_iter().try_for_each(|&start| {
        let name = memchr::memchr(0, offsets.image.bytes_from(start + header))?;
        offsets.record(start, header + name as u64 + 1, &[])
    })?;
    let locators = vtables(offsets, &descriptors)?;
    if offsets.image.pointer_size == 4 {
        // Base relocations list these fields, so only the extents are wanted.
        let mut pointers = Offsets::new(offsets.image, 0);
        for locator in locators {
            pointers.record(locator, 20, &[])?;
            let bases = pointers.target(locator + 16)?;
            hierarchy(&mut pointers, bases, &descriptors)?;
        }
        pointers.finish_extents();
        return Some(());
    } else if descriptors.is_empty() {
        return Some(());
    }
    let users = Users::new(offsets);
    for &descriptor in &descriptors {
        for locator in users.of(descriptor).map(|field| field.wrapping_sub(12)) {
            if offsets.number(locator) == Some(1) && offsets.target(locator + 20) == Some(locator) {
                offsets.record(locator, 24, &[12, 16, 20])?;
                hierarchy(offsets, offsets.target(locator + 16)?, &descriptors)?;
            }
        }
    }
    let catchable: HashSet<u64> = (descriptors.iter().flat_map(|&descriptor| users.of(descriptor)))
        .filter(|&field| !offsets.is_followed(field))
        .map(|field| field.wrapping_sub(4))
        .collect();
    let mut lists = HashSet::default();
    for &one in &catchable {
        // Its flags, and that something lists it.
        offsets.number(one).filter(|&flags| flags < 32).and(users.of(one).next())?;
        offsets.record(one, 28, &[4, 24])?;
        for list in users.of(one).map(|field| field.wrapping_sub(4)) {
            let count = offsets.number(list).unwrap_or(0);
            if count > 0
                && (1..=count).all(|at| offsets.target(list + 4 * at).is_some_and(|it| catchable.contains(&it)))
            {
                offsets.record(list, 4 + 4 * count, &(1..=count).map(|at| 4 * at).collect::<Vec<_>>())?;
                lists.insert(list);
            }
        }
    }
    for thrown in lists.iter().flat_map(|&list| users.of(list)).map(|field| field.wrapping_sub(12)) {
        offsets.number(thrown).filter(|&flags| flags < 32)?;
        offsets.record(thrown, 16, &[4, 8, 12])?;
    }
    catchable.iter().flat_map(|&one| users.of(one)).all(|field| offsets.is_followed(field)).then_some(())
}

/// A vtable begins with a pointer to the locator of its class, just before the address that objects hold.
/// Gives the locators.
fn vtables(offsets: &mut Offsets, descriptors: &HashSet<u64>) -> Option<Vec<u64>> {
    let (image, width) = (&*offsets.image, u64::from(offsets.image.pointer_size));
    let is_locator = |start: u64| {
        let descriptor = if width == 8 { offsets.target(start + 12) } else { offsets.number(start + 12) };
        offsets.number(start) == Some(width / 8) && descriptor.is_some_and(|it| descriptors.contains(&it))
    };
    let is_method = |at: &u64| {
        let mut pointers = image.relocations_in(*at..at + 1).iter();
        pointers.any(|it| image.section_at(it.target).is_some_and(|section| section.role == Role::Code))
    };
    let size = |start: u64| width * (1 + (1..).map(|slot| start + slot * width).take_while(is_method).count() as u64);
    let starts = image.relocations.iter().filter(|it| it.width > 0 && is_locator(it.target));
    let tables: Vec<_> = starts.map(|it| (it.at, size(it.at), it.target)).filter(|it| it.1 > width).collect();
    tables.into_iter().map(|(start, size, locator)| offsets.record(start, size, &[]).map(|()| locator)).collect()
}

/// Declares a class's list of bases, and theirs.
fn hierarchy(offsets: &mut Offsets, first: u64, descriptors: &HashSet<u64>) -> Option<()> {
    const HAS_HIERARCHY: u64 = 0x40;
    let mut work = vec![first];
    while let Some(start) = work.pop() {
        if offsets.is_declared(start) {
            continue;
        }
        offsets.record(start, 16, &[12])?;
        for entry in offsets.counted_array(start + 8, 4, &[0])? {
            let base = offsets.target(entry)?;
            offsets.target(base).filter(|it| descriptors.contains(it))?;
            offsets.number(base + 20).filter(|flags| flags & HAS_HIERARCHY != 0)?;
            offsets.record(base, 28, &[0, 24])?;
            work.push(offsets.target(base + 24)?);
        }
    }
    Some(())
}

/// Each has a pointer to the vtable of `type_info`, a null pointer, and a decorated name. Rust's has a plain one.
fn type_descriptors(image: &Image) -> HashSet<u64> {
    let width = image.pointer_size;
    let is_descriptor = |&start: &u64| {
        let name = image.bytes_from(start + 2 * u64::from(width));
        image.word(start + u64::from(width), width) == Some(0)
            && name.iter().take_while(|&&byte| byte != 0).all(|&byte| byte > b' ')
            && (matches!(name, [b'.', b'?' | b'$' | b'_' | b'A'..=b'Z', ..]) || name.starts_with(b"rust_panic\0"))
    };
    image.relocations.iter().filter(|it| it.width == width).map(|it| it.at).filter(is_descriptor).collect()
}

/// For each address, the aligned words of data that may be offsets to it.
struct Users(HashMap<u64, Vec<u64>>);

impl Users {
    fn new(offsets: &Offsets) -> Self {
        let (image, mut users) = (&*offsets.image, HashMap::<_, Vec<_>>::default());
        let is_data = |role: Role| matches!(role, Role::Constant | Role::Variable);
        for section in image.sections.iter().filter(|it| is_data(it.role)) {
            for (word, at) in section.data.as_chunks().0.iter().zip((section.address..).step_by(4)) {
                let target = offsets.base + u64::from(u32::from_le_bytes(*word));
                let is_pointer = || !image.relocations_in(at..at + 1).is_empty();
                if target.is_multiple_of(4)
                    && image.section_at(target).is_some_and(|it| is_data(it.role))
                    && !is_pointer()
                    && !offsets.is_number(at)
                {
                    users.entry(target).or_default().push(at);
                }
            }
        }
        Users(users)
    }

    fn of(&self, address: u64) -> impl Iterator<Item = u64> {
        self.0.get(&address).into_iter().flatten().copied()
    }
}
