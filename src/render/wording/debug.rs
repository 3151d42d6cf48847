//! Sentences about debug information.

use crate::model::difference::{Aspect, InDebug, Permuted};
use crate::util::text::count;

pub fn summary(difference: &InDebug, subject: &str) -> String {
    match difference {
        InDebug::Information | InDebug::Id => subject.to_owned(),
        InDebug::Unit => format!("unit {subject}"),
        InDebug::TypeUnit => format!("type unit {subject}"),
        InDebug::UnitName => format!("the name of unit {subject}"),
        InDebug::UnitCode => format!("the code that unit {subject} covers"),
        InDebug::UnreadableUnit => format!("unit {subject} cannot be read"),
        InDebug::UnreadableUnits => "units cannot be read".into(),
        InDebug::UnfollowedOffset => "an attribute that is not known holds an offset that cannot be followed".into(),
        InDebug::Format => "the DWARF format".into(),
        InDebug::Forms => "attributes have other forms".into(),
        InDebug::Cuts => format!("the ranges of {subject} are cut another way"),
        InDebug::Copies => "one side has more copies of equal DIEs".into(),
        InDebug::PartialUnits => "shared DIEs are in partial units, as dwz makes them".into(),
        InDebug::Producer => "the producer".into(),
        InDebug::Directory => "a directory in debug information".into(),
        InDebug::CodegenUnitNames => "names of codegen units".into(),
        InDebug::LinkageNames => "generated parts of linkage names".into(),
        InDebug::SourceChecksum => format!("checksum, size or time of {subject}"),
        InDebug::SourceFiles => format!("source files of {subject}"),
        InDebug::Entity { aspect, noun } => format!("{}{noun} {subject}", opening(*aspect)),
        InDebug::Permuted { what, count, names } => format!("{}: {names}", permuted(*what, *count)),
        InDebug::ForeignReference => format!("{subject} refers to something else in another unit"),
        InDebug::Survivor => format!("description of the surviving copy of {subject}"),
        InDebug::SurvivorsMoved(moved) => {
            format!("another unit describes the surviving copy of {}", count(*moved, "function"))
        }
        InDebug::LineTable => format!("the line table of {subject}"),
        InDebug::Rows => format!("line rows of {subject}"),
        InDebug::OrphanRows => "line tables that no unit names".into(),
        InDebug::UnreadableRows => "a line table that no unit names cannot be read".into(),
        InDebug::Sequences => "the same rows form other sequences".into(),
        InDebug::Line => format!("the line of {subject}"),
        InDebug::Shift(distance) => format!("lines of {subject} moved, first by {distance:+}"),
        InDebug::Macros => "information on macros".into(),
        InDebug::Macro => format!("macro {subject}"),
        InDebug::MacroOrder => format!("macros of {subject} come in another order"),
        InDebug::LookupTable => format!("look-up table {subject}"),
    }
}

fn opening(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Whole => "",
        Aspect::Description => "description of ",
        Aspect::Location => "location of ",
        Aspect::Ranges => "code ranges in ",
        Aspect::Order => "order that carries meaning in ",
    }
}

fn permuted(what: Permuted, number: usize) -> String {
    match what {
        Permuted::Dies => format!("{} moved among siblings in .debug_info", count(number, "DIE")),
        Permuted::Lists => format!("{} change places in their section", count(number, "location list")),
        Permuted::Locations => format!("entries change places in {}", count(number, "location list")),
        Permuted::Ranges => format!("entries change places in {}", count(number, "range list")),
    }
}
