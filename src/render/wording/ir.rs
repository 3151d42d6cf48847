//! Sentences about LLVM IR.

use crate::model::difference::{InIr, IrFault, IrSort, Renamed, Title};
use crate::util::text::count;

pub fn summary(difference: &InIr, subject: &str) -> String {
    match difference {
        InIr::Of(thing, IrFault::Lone) => title(thing),
        InIr::Of(thing, what) => format!("{} {}", title(thing), fault(*what)),
        InIr::BuildFact => format!("{subject} differs"),
        InIr::Unreadable => "the LLVM IR differs, and could not be read".into(),
        InIr::Incomplete => "llvm-dis may have left something out".into(),
        InIr::BitcodeAndText => "one is bitcode and one is text".into(),
        InIr::Writer => "another release of LLVM wrote the bitcode".into(),
        InIr::Unshown => format!("the {subject} differs in a way that llvm-dis does not show"),
        InIr::MetadataGivenUp => "the metadata differs so much in shape that its comparison was given up".into(),
        InIr::Renamed { what, count: number } => {
            let noun = match what {
                Renamed::Private => "private global",
                Renamed::Type => "type",
                Renamed::Internal => "internal global",
            };
            format!("the generated part of the name differs for {}", count(*number, noun))
        }
        InIr::Reordered { names } => format!("{subject} are in another order: {names}"),
        InIr::UseLists => "globals or constants have use lists in another order".into(),
        InIr::Origins => "diagnostics of the back end would point at other places in the source".into(),
        InIr::Summary => "the ThinLTO summary differs".into(),
        InIr::ModuleHash => "the module's path or hash in the summary differs".into(),
        InIr::ModuleId => "the module was read from another path".into(),
        InIr::Spacing => "only comments or spacing differ".into(),
        InIr::Unused => "only metadata or attribute groups that are unused or repeated differ".into(),
        InIr::Numbering => "values, metadata or attribute groups are numbered or listed in another order".into(),
    }
}

fn title(Title { sort, name, user }: &Title) -> String {
    let sort = match sort {
        IrSort::OfModule => "the module's",
        IrSort::OfProducer => "the producer's",
        IrSort::List => "the list",
        IrSort::Declaration => "the declaration of",
        IrSort::Function => "function",
        IrSort::Variable => "variable",
        IrSort::IrType => "IR type",
        IrSort::Comdat => "comdat",
        IrSort::Type => "type",
        IrSort::Macro => "macro",
        IrSort::Unit => "the",
    };
    format!("{sort} {name}") + &user.as_ref().map_or(String::new(), |user| format!(", which {user} uses,"))
}

fn fault(fault: IrFault) -> String {
    match fault {
        IrFault::Lone | IrFault::Content => "differs",
        IrFault::MappedPath => "differs only in a mapped path",
        IrFault::IntrinsicAttributes => "has other attributes, which LLVM resets as it reads a module",
        IrFault::SourceLocations => "has other source locations",
        IrFault::Records => "has other debug records",
        IrFault::Description => "has another description",
        IrFault::Order { blocks, instructions, phis } => {
            let all =
                [(blocks, "blocks"), (instructions, "independent instructions"), (phis, "incoming values of phis")];
            let moved: Vec<_> = all.into_iter().filter_map(|(is_moved, what)| is_moved.then_some(what)).collect();
            return format!("has its {} in another order", moved.join(" and "));
        }
        IrFault::Names => "has other names for its values or blocks",
        IrFault::UseLists => "has use lists in another order",
        IrFault::Metadata => "has other metadata",
        IrFault::SharedMetadata => "shares its metadata differently",
        IrFault::ScopeNames => "has other names for its alias scopes",
        IrFault::DebugOrder => "lists its debug information in another order",
        IrFault::DebugInformation => "has other debug information",
    }
    .to_owned()
}
