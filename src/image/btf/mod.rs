//! BTF, the types that the Linux kernel and its BPF programs carry, as facts that no renumbering changes.
//!
//! Whatever is not understood whole stays an opaque section.

mod types;

use super::{Fact, Image, Reader, Role, Section};
use crate::arch::Arch;
use crate::model::Kind;
use crate::util::text::lossy;
use gimli::Reader as _;
use types::Types;

const MAGIC: u16 = 0xeb9f;

/// The parts that a header lists, which must be all that there is.
fn parts<const N: usize>(section: Reader) -> Option<[Reader; N]> {
    let mut header = section;
    (header.read_u16().ok()? == MAGIC && header.read_u8().ok()? == 1 && header.read_u8().ok()? == 0).then_some(())?;
    let length = header.read_u32().ok()? as usize;
    let (mut extents, mut rest) = (header.split(length.checked_sub(8)?).ok()?, header);
    let mut parts = [rest.range_to(..0); N];
    for part in &mut parts {
        let (Ok(offset), Ok(size)) = (extents.read_u32(), extents.read_u32()) else { break };
        (offset as usize == rest.offset_from(header)).then_some(())?;
        *part = rest.split(size as usize).ok()?;
    }
    extents.iter().chain(rest.iter()).all(|&byte| byte == 0).then_some(parts)
}

/// The relocations must be sorted.
pub(super) fn read(image: &mut Image) {
    // The kernel's own code holds the numbers of types there.
    let Some(section) = image.section_named(".BTF").filter(|_| image.section_named(".BTF_ids").is_none()) else {
        return;
    };
    let sections: Vec<_> = [section].into_iter().chain(image.section_named(".BTF.ext")).collect();
    let mut facts = Facts { image, facts: Vec::new(), relocations: 0, is_for_loader: image.arch == Arch::Other };
    let ranges: Vec<_> = sections.iter().map(|it| it.address..it.end()).collect();
    let relocations: usize = ranges.iter().map(|range| image.relocations_in(range.clone()).len()).sum();
    // A section that is loaded can be read by the program.
    let is_read = sections.iter().all(|it| it.role == Role::Opaque) && facts.read(&sections).is_some();
    if is_read && facts.relocations == relocations {
        let facts = facts.facts;
        image.facts.extend(facts);
        image.relocations.retain(|it| !ranges.iter().any(|range| range.contains(&it.at)));
        for section in image.sections.iter_mut().filter(|it| ranges.contains(&(it.address..it.end()))) {
            section.role = Role::Table;
        }
    }
}

struct Facts<'i> {
    image: &'i Image<'i>,
    facts: Vec<Fact>,
    /// How many relocations became places.
    relocations: usize,
    /// The loader of a BPF program makes its maps from the types, and fits its code to them.
    is_for_loader: bool,
}

impl<'i> Facts<'i> {
    fn read(&mut self, sections: &[&'i Section]) -> Option<()> {
        let mut types = Types::parse(Reader::new(&sections[0].data, self.image.endian))?;
        let used: foldhash::HashSet<u32> =
            types.all.iter().flat_map(|it| &it.rows).filter_map(|row| row.target).collect();
        for id in 1..types.all.len() as u32 {
            let title = types.title(id, 0)?;
            if !types.is_named(id) {
                // Those that others use are described there, and an enum may stand alone.
                if !used.contains(&id) {
                    self.add(Fact::semantic(Kind::Type, "types with no name in .BTF", title), None);
                }
                continue;
            }
            for index in 0..types.all[id as usize].rows.len() {
                let field = types.all[id as usize].rows[index].field;
                // The variables of a section have their own offsets.
                let rank = if field.is_some() { String::new() } else { format!("{index:3}: ") };
                let fact = Fact::semantic(Kind::Type, format!("{title} in .BTF"), rank + &types.row(id, index, 0)?);
                self.add(fact, field.map(|offset| sections[0].address + offset));
            }
        }
        sections[1..].iter().try_for_each(|section| self.extension(section, &mut types))
    }

    fn add(&mut self, fact: Fact, field: Option<u64>) {
        let place = field.and_then(|at| self.image.relocated(at));
        self.relocations += usize::from(place.is_some());
        let is_debug = fact.kind == Kind::LineTable || !self.is_for_loader;
        self.facts.push(if is_debug { fact.in_debug() } else { fact }.at(place));
    }

    /// For each section of code: its functions, its lines, and the instructions that a loader fits to the kernel's types.
    fn extension(&mut self, section: &'i Section, types: &mut Types) -> Option<()> {
        let whole = Reader::new(&section.data, self.image.endian);
        let tables = [("functions", "t"), ("lines", "ssn"), ("relocations", "tsn")];
        for (mut table, (what, shape)) in parts::<3>(whole)?.into_iter().zip(tables).filter(|it| !it.0.is_empty()) {
            (table.read_u32().ok()? as usize == 4 + 4 * shape.len()).then_some(())?;
            while !table.is_empty() {
                let subject = format!("{what} of {} in .BTF.ext", lossy(types.string(table.read_u32().ok()?)?));
                for rank in 0..table.read_u32().ok()? {
                    let field = section.address + table.offset_from(whole) as u64;
                    let mut words = vec![format!("{rank:4}: at {:#x}", table.read_u32().ok()?)];
                    for letter in shape.bytes() {
                        let word = table.read_u32().ok()?;
                        words.push(match letter {
                            b't' => types.title(word, 0)?,
                            b's' => format!("{:?}", lossy(types.string(word)?)),
                            _ => word.to_string(),
                        });
                    }
                    let kind = if what == "lines" { Kind::LineTable } else { Kind::Type };
                    self.add(Fact::semantic(kind, &subject, words.join(" ")), Some(field));
                }
            }
        }
        Some(())
    }
}
