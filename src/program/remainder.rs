//! Says why two files differ when all that they mean was shown to be the same.

use super::{Fate, Program};
use crate::image::Role;
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind, Part, Place, Reason};
use crate::runtime::names::{names_lto_unit, stem};
use crate::runtime::sections::{holds_id, is_debug};
use crate::util::sequence::both;
use crate::util::text::{count, lossy, some_of};

const SHOWN_UNITS: usize = 20;

fn sorted_strings(bytes: &[u8]) -> Vec<&[u8]> {
    let mut strings: Vec<_> = bytes.split(|&byte| byte == 0).filter(|text| !text.is_empty()).collect();
    strings.sort_unstable();
    strings
}

fn generated_name(what: &str, names: [&[u8]; 2]) -> Draft {
    let difference = InProgram::GeneratedName { is_bound: false, stem: format!("{what} {}", lossy(names[0])) };
    Draft::new(Class::Metadata, Kind::GeneratedName, lossy(names[0]), difference)
        .texts(names.map(lossy), Place::Symbols)
}

/// Symbols in debug sections are only labels, and are not compared by name.
fn renamed_units(tables: [&[u8]; 2]) -> impl Iterator<Item = [&[u8]; 2]> {
    let [a, b] = tables.map(|table| table.split(|&byte| byte == 0).filter(|name| names_lto_unit(name)));
    a.zip(b).filter(|(a, b)| a != b && stem(a) == stem(b)).map(Into::into)
}

/// A linker leaves no zeros between the loader's strings. CMake and `chrpath` do, when they overwrite a path.
fn blanked(section: &[u8], tables: [&[u8]; 2]) -> Option<[usize; 2]> {
    let tables = (section == b".dynstr").then_some(tables)?;
    let zeros = tables.map(|table| table.windows(2).filter(|pair| *pair == [0, 0]).count());
    (zeros[0] != zeros[1] && sorted_strings(tables[0]) == sorted_strings(tables[1])).then_some(zeros)
}

impl Program<'_> {
    /// `is_needed` says that there is no other finding. Otherwise there are only ids, which may follow from this one.
    pub fn remainder(&self, is_needed: bool) -> Option<Draft> {
        let [one, other] = self.images().map(|image| &image.parts);
        let differing: Vec<_> =
            one.iter().zip(other).filter(|(a, b)| a != b && (is_needed || !holds_id(&a.0))).collect();
        let in_debug = !differing.is_empty() && differing.iter().all(|(a, _)| is_debug(&a.0));
        let sections = some_of(differing.iter().map(|(a, _)| lossy(&a.0)));
        let has_permuted_strings =
            differing.iter().any(|(a, b)| a.0.ends_with(b"str") && sorted_strings(a.1) == sorted_strings(b.1));
        let is_resized =
            one.len() != other.len() || differing.iter().any(|(a, b)| a.1.len() != b.1.len() && is_debug(&a.0));
        let renamed = differing.iter().find(|(a, b)| a.0 != b.0).filter(|_| one.len() == other.len());
        let mut units =
            differing.iter().filter(|(a, _)| *a.0 == *b".strtab").flat_map(|(a, b)| renamed_units([a.1, b.1]));
        let has_index = differing.iter().any(|(a, _)| *a.0 == *b".gdb_index");
        let draft = match () {
            _ if let Some((a, b)) = renamed.filter(|(a, b)| !is_debug(&a.0) && !is_debug(&b.0)) => {
                generated_name("section", [&a.0, &b.0])
            }
            _ if let Some(first) = units.next() => {
                let more = units.take(SHOWN_UNITS).map(|names| names.map(lossy));
                return Some(more.fold(generated_name("symbol", first), Draft::values).part(Part::Debug));
            }
            _ if let Some(zeros) = differing.iter().find_map(|(a, b)| blanked(&a.0, [a.1, b.1])) => {
                Draft::new(Class::Ordering, Kind::Layout, ".dynstr", InProgram::Blanked)
                    .values(zeros.map(|zeros| count(zeros, "zero")))
                    .because(Reason::BlankedSearchPath)
            }
            _ if !is_needed && !has_permuted_strings && !has_index => return None,
            _ if is_resized && !has_permuted_strings => {
                Draft::new(Class::Equivalent, Kind::Encoding, "tables", InProgram::Rewritten { sections })
            }
            _ if differing.is_empty() => {
                Draft::new(Class::Ordering, Kind::Layout, "padding", InProgram::Shifted { sections })
            }
            _ => Draft::new(Class::Ordering, Kind::Layout, "tables", InProgram::Shifted { sections }).because(
                differing
                    .iter()
                    .all(|(a, _)| *a.0 == *b".gdb_index" || holds_id(&a.0))
                    .then_some(Reason::IndexThreads)
                    .filter(|_| has_index),
            ),
        };
        Some(draft.part(if in_debug { Part::Debug } else { Part::Program }))
    }

    /// Finds code whose bytes differ, though no section and nothing in one moved.
    pub fn changed_in_place(&self) -> Option<Draft> {
        let [a, b] = self.images().map(|image| image.sections.iter().map(|it| (it.address, it.size)));
        let is_still =
            self.images()[0].is_linked() && a.eq(b) && self.matches.iter().all(|matched| matched.shift() == 0);
        let differs = |matched: &&super::Match| {
            let (this, atom) = (&self.graphs[0], matched.atoms[0] as usize);
            let [a, b] = both(|side| self.graphs[side].image.bytes(matched.ranges[side].clone()));
            // The loader overwrites a word that has a relocation, and a stub counts them.
            matched.fate == Fate::Same
                && this.section(atom).role == Role::Code
                && !this.section(atom).is_linker_made()
                && a != b
        };
        let name = self.graphs[0].name(self.matches.iter().filter(|_| is_still).find(differs)?.atoms[0] as usize);
        Some(Draft::new(Class::Unknown, Kind::Code, name, InProgram::Unexplained))
    }
}
