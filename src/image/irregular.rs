//! Fields that say nothing while they follow their format's rules.
//!
//! Tools disagree about a file that breaks one: some refuse it, and some read it another way. So each breach is a
//! fact, which is `unknown` unless the other file has it too.

use super::{Fact, Image};
use crate::model::{Class, Kind, Part};
use crate::runtime::names::stem;
use crate::runtime::sections::is_debug;
use crate::util::text::lossy;

impl Image<'_> {
    /// Records the breaches that hold of one part. Their words have no offsets, so that a move leaves them the same.
    pub(super) fn irregular<'w>(&mut self, what: &str, name: &[u8], checks: impl IntoIterator<Item = (bool, &'w str)>) {
        self.irregular_in(part_of(name), what, name, checks);
    }

    pub(super) fn irregular_in<'w>(
        &mut self,
        part: Part,
        what: &str,
        name: &[u8],
        checks: impl IntoIterator<Item = (bool, &'w str)>,
    ) {
        for (_, breach) in checks.into_iter().filter(|check| check.0) {
            let subject = format!("the malformed {what} {}", lossy(&stem(name)));
            let fact = Fact::new(Class::Unknown, Kind::Section, subject.trim_end(), breach);
            self.facts.push(Fact { part, ..fact });
        }
    }

    /// Whether a linker might put padding before an object's DWARF section, where a debugger expects the next unit.
    pub(super) fn pads_dwarf(&self, name: &str, align: u64) -> bool {
        let harmless = match name {
            ".debug_frame" => self.pointer_size.into(),
            ".debug_aranges" => 16,
            ".debug_names" | ".debug_cu_index" | ".debug_tu_index" => 8,
            _ => 1,
        };
        !self.is_linked() && align > harmless
    }
}

/// The part that a section belongs to, by its name in any format. Relocations go with what they apply to.
pub(super) fn part_of(name: &[u8]) -> Part {
    let prefixes = [&b".rela"[..], b".rel", b".crel", b"reloc."];
    let name = prefixes.iter().find_map(|prefix| name.strip_prefix(*prefix)).unwrap_or(name);
    if is_debug(name) { Part::Debug } else { Part::Program }
}

/// Whether a name of fixed width goes on after a NUL, where not every reader stops.
pub(super) fn has_tail(name: &[u8]) -> bool {
    name.iter().skip_while(|&&byte| byte != 0).any(|&byte| byte != 0)
}

/// Whether any two extents, each a start and a size, share a byte.
pub(super) fn overlap(extents: impl Iterator<Item = (u64, u64)>) -> bool {
    let mut extents: Vec<_> = extents.filter(|extent| extent.1 > 0).collect();
    extents.sort_unstable();
    extents.windows(2).any(|pair| pair[0].0.saturating_add(pair[0].1) > pair[1].0)
}
