//! Sentences about debug information.

use crate::model::difference::{Aspect, Dialect, InDebug, Permuted, Shortfall};
use crate::util::Side;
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
        InDebug::SkeletonTables => {
            format!("the addresses or source files that {subject} refers to differ, and that file was not found")
        }
        InDebug::Format([a, b]) => format!("the DWARF format: {} against {}", dialect(*a, *b), dialect(*b, *a)),
        InDebug::Shortfall(what, side, number) => shortfall(*what, *side, *number),
        InDebug::Coverage([lost, gained]) => format!(
            "in changed functions, {} lost every location, and {gained} gained a first one",
            count(*lost, "variable")
        ),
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

/// Names what sets a dialect apart from the other.
fn dialect(own: Dialect, other: Dialect) -> String {
    let features = [
        (own.offset_size != other.offset_size, format!("{}-bit offsets", 8 * own.offset_size)),
        (own.address_size != other.address_size, format!("{}-byte addresses", own.address_size)),
        (own.has_type_units, "type units".to_owned()),
        (own.has_simple_names, "simple template names".to_owned()),
    ];
    let features: Vec<_> = features.into_iter().filter(|feature| feature.0).map(|feature| feature.1).collect();
    let with = if features.is_empty() { "" } else { " with " };
    format!("{}DWARF {}{with}{}", if own.is_split { "split " } else { "" }, own.version, features.join(" and "))
}

fn shortfall(what: Shortfall, side: Side, number: usize) -> String {
    let lacks = match what {
        Shortfall::Atomics => format!("does not say that {} are _Atomic", count(number, "type")),
        Shortfall::Conversions => {
            format!("has no DW_OP_convert, so a debugger can show {} differently", count(number, "variable"))
        }
        Shortfall::ImplicitPointers => format!("loses what {} point at", count(number, "optimised pointer")),
        Shortfall::Parameters => format!("declares {} without parameters", count(number, "member template")),
        Shortfall::Unused => format!("leaves out {}", count(number, "unused declaration")),
        Shortfall::ReturnAddresses => {
            format!(
                "marks the tail calls of {} by their start, and gdb reads only their end",
                count(number, "function")
            )
        }
        Shortfall::Hints => format!("leaves attributes that no debugger shows out of {}", count(number, "declaration")),
    };
    format!("the {} input's DWARF format {lacks}", ["first", "second"][side])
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
