//! What each reason is called.

use super::fix::fix;
use crate::model::difference::{Clock, Entries};
use crate::model::{Cause, CauseKind, Class, Directories, Place, Reason};
use crate::util::text::{count, some_of};

impl From<&Reason> for Cause {
    fn from(reason: &Reason) -> Self {
        let directories = if let Reason::Directory(directories) = reason { Some(directories.clone()) } else { None };
        let (summary, fix) = (summary(reason), fix(reason));
        Cause { kind: kind(reason), class: Class::Identical, summary, fix, explains: 0, directories }
    }
}

fn kind(reason: &Reason) -> CauseKind {
    use Reason::*;
    match reason {
        Toolchain(_) | Flags(_) | RecordedMaps(_) | Processor(_) | Recompressed | LinkedValue => CauseKind::Toolchain,
        Recompiled(_) => CauseKind::CodeGeneration,
        Directory(_) | MemberPaths | PdbPath | DebugMapPaths | BlankedSearchPath => CauseKind::Path,
        Dependency { .. } => CauseKind::Dependency,
        Builder { .. } | Kernel(_) | StrayAddresses | Account | FoundProgram(_) | IndexThreads => CauseKind::Builder,
        Linker { .. } => CauseKind::Linker,
        LineNumbers { .. } => CauseKind::LineNumbers,
        TypeLayout { .. } => CauseKind::TypeLayout,
        Stripped(_) => CauseKind::Stripped,
        DateInData { .. } | DateInHeader(_) | Stamp(_) | ArchiveTimes => CauseKind::Date,
        ShiftedFile(_) | ShiftedFiles(_) => CauseKind::ShiftedLines,
        Coverage { .. } => CauseKind::DebugCoverage,
        GeneratedNames { .. } | MemberPrefixes(_) | MemberHashes | RandomSeed | LtoUnitNames | TemporaryName { .. } => {
            CauseKind::GeneratedNames
        }
        ArchiveOrder | LinkOrder { .. } => CauseKind::LinkOrder,
        EntryOrder(_) => CauseKind::EntryOrder,
        SourceOrder(_) => CauseKind::SourceOrder,
        Layout => CauseKind::Layout,
        CompilerOrder => CauseKind::CompilerOrder,
        Lead(_) => CauseKind::Lead,
        CarriedHash => CauseKind::CarriedHash,
        IdAlone { .. } | GoBuildId => CauseKind::IdAlone,
        Checkout(_) => CauseKind::Checkout,
    }
}

fn summary(reason: &Reason) -> String {
    let summary = match reason {
        Reason::Toolchain(versions) => &format!("another toolchain: {}", against(versions, "nothing recorded")),
        Reason::Flags([a, b]) if a == b => "the same flags in another order, or for other units",
        Reason::Flags(flags) => {
            &format!("other flags: {}", against(&flags.clone().map(|it| some_of(it.into_iter())), "nothing"))
        }
        Reason::Processor(extensions) => &of_processors(extensions),
        Reason::Recompiled(tools) => &summary(tools),
        Reason::RecordedMaps([a, b]) => &format!("the flag that hides the directory is recorded: {a} against {b}"),
        Reason::Directory(directories) => &of_directories(directories),
        Reason::Checkout(states) => &format!(
            "Go records the state of the checkout: {}",
            against(&states.clone().map(|it| it.join(" ")), "nothing")
        ),
        Reason::LinkedValue => "the linker's -X gives a variable another value",
        Reason::GoBuildId => "the Go build id differs, and nothing else does",
        Reason::PdbPath => "the path of the PDB file is recorded",
        Reason::DebugMapPaths => "the debug map records the paths of the objects",
        Reason::BlankedSearchPath => {
            "an RPATH was blanked or replaced after linking, and the room that it took remains"
        }
        Reason::Dependency { name, versions: [a, b] } => &format!("another version of {name}: {a} against {b}"),
        Reason::FoundProgram([a, b]) => &format!("the build found a program at another path: {a} against {b}"),
        Reason::Builder { names: [a, b], has_date } => {
            let date = if *has_date { ", with the time" } else { "" };
            &format!("the machine or user of the build is recorded{date}: {a} against {b}")
        }
        Reason::Kernel([a, b]) => {
            &format!("a text holds the release of a kernel, as uname -r gives it: {a} against {b}")
        }
        Reason::StrayAddresses => "data holds addresses from the process that wrote it, which Linux chooses at random",
        Reason::Account => "a package records the account or the umask of its builder",
        Reason::MemberHashes => "the names of an archive's members begin with a hash",
        Reason::Linker { names, keeps_functions } => &of_linkers(names, *keeps_functions),
        Reason::LineNumbers { file } => {
            let file = file.as_deref().unwrap_or("the source");
            &format!("lines moved in {file}, which shifts constants that are __LINE__")
        }
        Reason::TypeLayout { name, sizes: [a, b] } if a == b => &format!("the members of {name} lie at other offsets"),
        Reason::TypeLayout { name, sizes: [a, b] } => {
            &format!("{name} has {a} bytes against {b}, which shifts offsets")
        }
        Reason::Stripped(side) => &format!("the {} file is stripped, and the other is not", ["first", "second"][*side]),
        Reason::DateInData { times: [a, b], clock } => &format!("{}: {a} against {b}", of_clock(*clock)),
        Reason::DateInHeader(times) => &format!("the time of the build is in a header: {}", times.join(" against ")),
        Reason::Stamp(clock) => of_clock(*clock),
        Reason::ArchiveTimes => "an archive records when its members were made",
        Reason::ArchiveOrder => "an archive's members were added in another order",
        Reason::MemberPaths => "an archive names its members after the paths of their files",
        Reason::MemberPrefixes([a, b]) => &format!("an archive's members have a temporary prefix: {a} against {b}"),
        Reason::ShiftedFile(file) => &format!("lines were inserted in or removed from {file}"),
        Reason::ShiftedFiles(files) => &format!("lines were inserted in or removed from {}", count(*files, "file")),
        Reason::Coverage { variables, lost, gained } => &format!(
            "debug coverage of {} differs: {lost} bytes of code lose a location, and {gained} gain one",
            count(*variables, "variable")
        ),
        Reason::GeneratedNames { .. } => "names that the compiler generates differ",
        Reason::RandomSeed => "gcc ends the names of its LTO sections in a random number",
        Reason::LtoUnitNames => "with LTO, gcc names each unit after a hash of its debug information, paths included",
        Reason::TemporaryName { .. } => "the name of a temporary file is recorded",
        Reason::LinkOrder { reorders_constructors: true } => {
            "the inputs were linked in another order, which changes the order of constructors"
        }
        Reason::LinkOrder { .. } => "the inputs were linked in another order",
        Reason::EntryOrder(Entries::Libraries) => "the same libraries are needed in another order",
        Reason::EntryOrder(Entries::Table) => "a table has the same entries in another order",
        Reason::EntryOrder(Entries::Text) => "a text has the same words or lines in another order",
        Reason::EntryOrder(Entries::Bytes) => "the same runs of bytes come in another order",
        Reason::EntryOrder(Entries::Package) => "a package has the same entries in another order",
        Reason::SourceOrder(files) => &format!("definitions changed places in {}", some_of(files.iter().cloned())),
        Reason::IndexThreads => "gdb's index is in another order, which follows its number of threads",
        Reason::Layout => "the same things lie in another order, and the files do not show which tool ordered them",
        Reason::CompilerOrder => "the compiler wrote the same things in another order",
        Reason::Recompressed => "the same bytes are compressed another way",
        Reason::Lead(lead) => &format!("in part, {}", summary(lead)),
        Reason::CarriedHash => "only runs of bytes differ that look like hashes",
        Reason::IdAlone { id, .. } => &format!("the {id} differs, and nothing that it is computed from is seen to"),
    };
    summary.to_owned()
}

fn against(texts: &[String; 2], absent: &str) -> String {
    texts.each_ref().map(|text| if text.is_empty() { absent } else { text }).join(" against ")
}

fn of_processors(extensions: &[Vec<&str>; 2]) -> String {
    let sides = ["first", "second"].iter().zip(extensions).filter(|(_, own)| !own.is_empty());
    let uses: Vec<_> = sides.map(|(side, own)| format!("only the {side} uses {}", own.join(", "))).collect();
    format!("compiled for another processor: {}", uses.join("; "))
}

fn of_linkers(names: &[String; 2], keeps_functions: bool) -> String {
    let kept = if keeps_functions { "; none of the program's own functions changed" } else { "" };
    match names.iter().all(String::is_empty) {
        true => format!("another linker, or other options for it{kept}"),
        false => format!("another linker: {}{kept}", against(names, "one that leaves no name, as GNU ld")),
    }
}

fn of_clock(clock: Clock) -> &'static str {
    match clock {
        Clock::DateMacro => "the time of the build is in the program's data",
        Clock::TimestampMacro | Clock::Script => "a text holds another time",
        Clock::Number => "a time is stored as a number",
        Clock::PeHeader => "the time of the link is in the PE headers",
        Clock::CoffHeader => "the time of the build is in the COFF header",
        Clock::ImportHeader => "the time of the build is in the headers of imports",
        Clock::DebugMap => "the debug map records when each object was written",
        Clock::Entries => "a package records when its files were written",
        Clock::Package => "a package records when it was built",
        Clock::Bytecode => "Python's bytecode records the time of its source",
        Clock::Gzip => "gzip's header holds the time of the file that it packed",
    }
}

fn of_directories(Directories { paths: [a, b], places, .. }: &Directories) -> String {
    let is_builds = |place| matches!(place, Place::DebugInfo | Place::FileSymbols | Place::Data | Place::Units);
    let opening = if places.iter().copied().any(is_builds) { "built in" } else { "another directory:" };
    let places: Vec<_> = places.iter().map(|&it| place(it)).collect();
    format!("{opening} {a} against {b}, which shows in {}", places.join(", "))
}

fn place(place: Place) -> &'static str {
    match place {
        Place::DebugInfo => "debug information",
        Place::FileSymbols => "file symbols",
        Place::Headers => "headers",
        Place::SearchPaths => "search paths",
        Place::Symbols => "symbols",
        Place::TextFiles => "text files",
        Place::Data => "the program's data",
        Place::Units => "units",
        Place::OtherStrings => "strings that name no source file",
        Place::OpaqueBytes => "bytes that are not interpreted",
    }
}
