//! Notes that the program reads in place.
//!
//! As facts, notes are compared in any order, and some as metadata, which does not do for such a program.

use super::Program;
use crate::image::{Image, Role, Section};
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind};
use crate::runtime::sections;
use crate::util::sequence::{Ties, pair_by};
use crate::util::text::{fingerprint, lossy};

/// The sections of notes that differ, but for the one with the build id.
pub fn changed<'a>(images: [&'a Image<'a>; 2]) -> Vec<[&'a Section<'a>; 2]> {
    let is_notes =
        |it: &&Section| it.role == Role::Table && it.name.starts_with(b".note") && !sections::holds_id(&it.name);
    let holds_id =
        |notes: &Section| images[0].links.id.is_some_and(|id| memchr::memmem::find(&notes.data, id).is_some());
    let mut notes = images.map(|image| image.sections.iter().filter(is_notes).collect::<Vec<_>>());
    let mut pairs = pair_by(&mut notes, Ties::InOrder, |_, it| Some(&it.name));
    pairs.retain(|[a, b]| a.data != b.data && !holds_id(a));
    pairs
}

pub fn compare(program: &Program) -> Vec<Draft> {
    let changed = changed(program.images());
    if changed.is_empty() {
        return Vec::new();
    }
    let this = &program.graphs[0];
    let targets = this.layout.references.iter();
    let used: foldhash::HashSet<_> = targets.filter_map(|it| Some(this.image.section_at(it.target)?.address)).collect();
    let draft = |sections @ [notes, _]: [&Section; 2]| {
        let subject = format!("notes in {}, which the program refers to", lossy(&notes.name));
        Draft::new(Class::Unknown, Kind::Note, subject, InProgram::Fact)
            .values(sections.map(|it| fingerprint(&it.data)))
    };
    changed.into_iter().filter(|[notes, _]| used.contains(&notes.address)).map(draft).collect()
}
