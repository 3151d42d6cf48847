//! Says why two files differ when all that they mean was shown to be the same.

use super::{Fate, Program};
use crate::image::Role;
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind, Part};
use crate::runtime::sections::{holds_id, is_debug};
use crate::util::sequence::both;
use crate::util::text::{lossy, some_of};

fn sorted_strings(bytes: &[u8]) -> Vec<&[u8]> {
    let mut strings: Vec<_> = bytes.split(|&byte| byte == 0).filter(|text| !text.is_empty()).collect();
    strings.sort_unstable();
    strings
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
        let draft = match () {
            _ if let Some(name) = self.changed_in_place() => {
                Draft::new(Class::Unknown, Kind::Code, name, InProgram::Unexplained)
            }
            _ if let Some((a, b)) = renamed.filter(|(a, b)| !is_debug(&a.0) && !is_debug(&b.0)) => {
                let difference = InProgram::GeneratedName { is_bound: false, stem: format!("section {}", lossy(&a.0)) };
                Draft::new(Class::Metadata, Kind::GeneratedName, lossy(&a.0), difference)
                    .values([lossy(&a.0), lossy(&b.0)])
            }
            _ if !is_needed && !has_permuted_strings => return None,
            _ if is_resized && !has_permuted_strings => {
                Draft::new(Class::Equivalent, Kind::Encoding, "tables", InProgram::Rewritten { sections })
            }
            _ if differing.is_empty() => {
                Draft::new(Class::Ordering, Kind::Layout, "padding", InProgram::Shifted { sections })
            }
            _ => Draft::new(Class::Ordering, Kind::Layout, "tables", InProgram::Shifted { sections }),
        };
        Some(draft.part(if in_debug { Part::Debug } else { Part::Program }))
    }

    /// The name of something whose bytes differ, though no section and nothing in one moved.
    fn changed_in_place(&self) -> Option<String> {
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
        Some(self.graphs[0].name(self.matches.iter().filter(|_| is_still).find(differs)?.atoms[0] as usize))
    }
}
