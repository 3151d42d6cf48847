//! What each reason is called, and what would remove it.

use crate::model::{Cause, CauseKind, Class, Compiler, Directories, Place, Reason};
use crate::util::text::{count, some_of};

impl From<&Reason> for Cause {
    fn from(reason: &Reason) -> Self {
        let directories = if let Reason::Directory(directories) = reason { Some(directories.clone()) } else { None };
        let (summary, fix) = (summary(reason), fix(reason));
        Cause { kind: kind(reason), class: Class::Identical, summary, fix, explains: 0, directories }
    }
}

fn kind(reason: &Reason) -> CauseKind {
    match reason {
        Reason::Toolchain(_) | Reason::Flags(_) => CauseKind::Toolchain,
        Reason::Directory(_) | Reason::MemberPaths => CauseKind::Path,
        Reason::Linker { .. } => CauseKind::Linker,
        Reason::LineNumbers { .. } => CauseKind::LineNumbers,
        Reason::TypeLayout { .. } => CauseKind::TypeLayout,
        Reason::Stripped(_) => CauseKind::Stripped,
        Reason::DateInData(_) | Reason::DateInHeader(_) | Reason::ArchiveTimes => CauseKind::Date,
        Reason::ShiftedFile(_) | Reason::ShiftedFiles(_) => CauseKind::ShiftedLines,
        Reason::Coverage { .. } => CauseKind::DebugCoverage,
        Reason::GeneratedNames { .. } | Reason::MemberPrefixes(_) => CauseKind::GeneratedNames,
        Reason::ArchiveOrder | Reason::LinkOrder { .. } | Reason::LinkerLayout => CauseKind::LinkOrder,
        Reason::CompilerOrder => CauseKind::CompilerOrder,
        Reason::IdAlone { .. } => CauseKind::IdAlone,
    }
}

fn summary(reason: &Reason) -> String {
    match reason {
        Reason::Toolchain(versions) => {
            let [a, b] = versions.each_ref().map(|it| if it.is_empty() { "nothing recorded" } else { it });
            format!("another toolchain: {a} against {b}")
        }
        Reason::Flags([a, b]) if a == b => "the same flags in another order, or for other units".into(),
        Reason::Flags(flags) => {
            let [a, b] = flags.clone().map(|it| if it.is_empty() { "nothing".into() } else { some_of(it.into_iter()) });
            format!("other flags: {a} against {b}")
        }
        Reason::Directory(Directories { paths: [a, b], places, .. }) => {
            let places: Vec<_> = places.iter().map(|&it| place(it)).collect();
            format!("built in {a} against {b}, which shows in {}", places.join(", "))
        }
        Reason::Linker { names, keeps_functions } => {
            let [a, b] =
                names.each_ref().map(|it| if it.is_empty() { "one that leaves no name, as GNU ld" } else { it });
            let kept = if *keeps_functions { "; none of the program's own functions changed" } else { "" };
            format!("another linker: {a} against {b}{kept}")
        }
        Reason::LineNumbers { file } => {
            format!(
                "lines moved in {}, which shifts constants that are __LINE__",
                file.as_deref().unwrap_or("the source")
            )
        }
        Reason::TypeLayout { name, sizes: [a, b] } if a == b => format!("the members of {name} lie at other offsets"),
        Reason::TypeLayout { name, sizes: [a, b] } => format!("{name} has {a} bytes against {b}, which shifts offsets"),
        Reason::Stripped(side) => format!("the {} file is stripped, and the other is not", ["first", "second"][*side]),
        Reason::DateInData([a, b]) => format!("the time of the build is in the program's data: {a} against {b}"),
        Reason::DateInHeader(times) => format!("the time of the build is in a header: {}", times.join(" against ")),
        Reason::ArchiveTimes => "an archive records when its members were made".into(),
        Reason::ArchiveOrder => "an archive's members were added in another order".into(),
        Reason::MemberPaths => "an archive names its members after the paths of their files".into(),
        Reason::MemberPrefixes([a, b]) => format!("an archive's members have a temporary prefix: {a} against {b}"),
        Reason::ShiftedFile(file) => format!("lines were inserted in or removed from {file}"),
        Reason::ShiftedFiles(files) => format!("lines were inserted in or removed from {}", count(*files, "file")),
        Reason::Coverage { variables, lost, gained } => format!(
            "debug coverage of {} differs: {lost} bytes of code lose a location, and {gained} gain one",
            count(*variables, "variable")
        ),
        Reason::GeneratedNames { .. } => "names that the compiler generates differ".into(),
        Reason::LinkOrder { reorders_constructors: true } => {
            "the inputs were linked in another order, which changes the order of constructors".into()
        }
        Reason::LinkOrder { .. } => "the inputs were linked in another order".into(),
        Reason::LinkerLayout => "the linker laid out the same things in another order".into(),
        Reason::CompilerOrder => "the compiler wrote the same things in another order".into(),
        Reason::IdAlone { id, .. } => format!("the {id} differs, and nothing that it is computed from is seen to"),
    }
}

fn fix(reason: &Reason) -> String {
    let fix = match reason {
        Reason::Toolchain(_) => "build both with one version of the compiler and linker",
        Reason::Flags(_) => {
            "pass the same flags; -gno-record-gcc-switches keeps those that do not matter out of the file"
        }
        Reason::Directory(directories) => &directory_fix(directories),
        Reason::Linker { .. } => "link both with one linker, which -fuse-ld chooses",
        Reason::LineNumbers { .. } => "keep the number of lines, or build both with -DNDEBUG to leave assertions out",
        Reason::TypeLayout { .. } => {
            "build both with one definition of the type; look at its header and the macros it tests"
        }
        Reason::Stripped(_) => "strip both or neither, or pass --ignore debug",
        Reason::DateInData(_) | Reason::DateInHeader(_) => "set SOURCE_DATE_EPOCH to one value for both builds",
        Reason::ArchiveTimes => "run `ar D` and `ranlib -D`, or set ZERO_AR_DATE=1 on macOS",
        Reason::MemberPaths => "run the archiver in the objects' directory, and give it relative paths",
        Reason::MemberPrefixes(_) => "give `dlltool` one prefix with --temp-prefix",
        Reason::ArchiveOrder => "sort the list of files given to `ar`",
        Reason::ShiftedFile(_) | Reason::ShiftedFiles(_) => {
            "build both from the same text of that file; a generated one may hold a list or a date"
        }
        Reason::Coverage { .. } => {
            "their code is the same, so look in the compiler's tracking of variables; \
             `dwarfdiff hunt --bisect` finds the pass"
        }
        Reason::GeneratedNames { is_rust: true } => {
            "rustc hashes the crate's path, metadata and flags into names: build in one directory with the same \
             flags, or pass the same -C metadata"
        }
        Reason::GeneratedNames { .. } => {
            "the counters follow the order of compilation, and the hashes follow paths and content: give each object \
             a stable -frandom-seed, and build in one directory"
        }
        Reason::LinkOrder { .. } => "sort the list of inputs; wildcards and directory listings are the usual source",
        Reason::LinkerLayout => "check the order of the inputs, and options that sort or shuffle sections",
        Reason::CompilerOrder => {
            "if both builds had one source, an unordered container in the compiler is the usual cause; \
             `dwarfdiff hunt --bisect` finds the pass"
        }
        Reason::IdAlone { missing, .. } if !missing.is_empty() => &format!(
            "{} would explain it: put it beside the input, or pass --debug-dir-a and --debug-dir-b",
            missing.join(", ")
        ),
        Reason::IdAlone { has_debug_info: true, .. } => {
            "the id was chosen at random or by hand, or covers something that was removed later; use --build-id=sha1"
        }
        Reason::IdAlone { .. } => {
            "the id also covers debug information and symbols that were stripped: compare the unstripped files, or \
             their .debug files with --debug-dir-a and --debug-dir-b"
        }
    };
    fix.to_owned()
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

fn directory_fix(Directories { paths: paths @ [a, b], places, compilers }: &Directories) -> String {
    let flag = if compilers.contains(&Compiler::Rust) { "--remap-path-prefix" } else { "-ffile-prefix-map" };
    let flags: Vec<_> = paths.iter().filter(|path| *path != ".").map(|path| format!("{flag}={path}=.")).collect();
    let shows_beyond = |these: &[Place]| places.iter().any(|place| !these.contains(place));
    let steps = [
        shows_beyond(&[Place::TextFiles]).then(|| format!("compile with {}", flags.join(" and "))),
        places.contains(&Place::SearchPaths).then(|| "write search paths with $ORIGIN".to_owned()),
        shows_beyond(&[Place::DebugInfo, Place::FileSymbols])
            .then(|| format!("to look past it, pass --map-path {a}={b}")),
    ];
    steps.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
