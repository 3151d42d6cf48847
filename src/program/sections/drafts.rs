//! What the findings about sections share.

use crate::image::Section;
use crate::model::difference::{InProgram, SectionFault};
use crate::model::{Class, Draft, Kind, Part};
use crate::runtime::names::stem;
use crate::util::text::lossy;

pub fn draft(class: Class, section: &Section, fault: SectionFault) -> Draft {
    let part = if section.is_debug() { Part::Debug } else { Part::Program };
    Draft::new(class, Kind::Section, lossy(&section.name), InProgram::Section(fault))
        .part(part)
        .linker_made(fault == SectionFault::Attributes)
}

pub fn describe(section: &Section) -> String {
    let group =
        if section.group.is_empty() { String::new() } else { format!(", in group {}", lossy(&stem(section.group))) };
    format!("{}{group}", section.attributes)
}

pub fn of_sizes(sections: [&Section; 2], fault: SectionFault) -> Draft {
    draft(Class::Unknown, sections[0], fault).values(sections.map(|section| format!("{} bytes", section.size)))
}
