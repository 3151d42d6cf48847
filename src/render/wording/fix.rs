//! What would remove each reason. `tests/fixes.rs` applies these with real tools.

use crate::model::difference::{Clock, Entries};
use crate::model::{Compiler, Directories, Place, Reason};

const ONE_PROCESSOR: &str = "name one processor with -march; -march=native follows the machine that builds";

pub fn fix(reason: &Reason) -> String {
    let fix = match reason {
        Reason::Toolchain(_) => "build both with one version of the compiler and linker",
        Reason::Flags(flags) if flags.iter().flatten().any(|flag| flag.starts_with("-march=")) => ONE_PROCESSOR,
        Reason::Flags(_) => {
            "pass the same flags; -gno-record-gcc-switches keeps those that do not matter out of the file"
        }
        Reason::Processor(_) => ONE_PROCESSOR,
        Reason::Recompiled(tools) => &format!("{}. Until then, an edit can hide among these findings", fix(tools)),
        Reason::RecordedMaps(_) => "build in one directory, or with a compiler that does not record this flag",
        Reason::Directory(directories) => &for_directories(directories),
        Reason::Checkout(_) => "build both from one commit, with no stray or changed file; or pass -buildvcs=false",
        Reason::LinkedValue => "give -X one value in both builds; take a date from SOURCE_DATE_EPOCH",
        Reason::GoBuildId => {
            "it hashes all inputs, with their comments and paths: build with -trimpath, or drop it with -ldflags=-buildid="
        }
        Reason::PdbPath => "link with /pdbaltpath:%_PDB%",
        Reason::DebugMapPaths => "compile with -c to objects of fixed names, and link with -oso_prefix \"$PWD/\"",
        Reason::BlankedSearchPath => {
            "with CMake, set CMAKE_BUILD_RPATH_USE_ORIGIN=ON or CMAKE_SKIP_BUILD_RPATH=ON; or link with $ORIGIN"
        }
        Reason::Dependency { .. } => "build both with one version of it, as a lock file ensures",
        Reason::FoundProgram(_) => "give the build that program's path, so that it does not search PATH",
        Reason::Builder { has_date: false, .. } => "have the build write fixed names in place of these, or none",
        Reason::Builder { .. } => "have the build write fixed names, and the time in SOURCE_DATE_EPOCH",
        Reason::Kernel(_) => "have the build leave it out; CMake's CMAKE_SYSTEM and CMAKE_SYSTEM_VERSION hold it too",
        Reason::StrayAddresses => "have the program that writes this data clear its pointers first",
        Reason::Account => {
            "pack with fixed owners and modes, as with tar --owner=0 --group=0 --numeric-owner --mode=go=rX,u+rw"
        }
        Reason::MemberHashes => {
            "Rust's cc crate hashes the directory of each source: build in one directory, or give it relative paths"
        }
        Reason::Linker { .. } => "link both with one linker, which -fuse-ld chooses, and with the same options",
        Reason::LineNumbers { .. } => "keep the number of lines, or build both with -DNDEBUG to leave assertions out",
        Reason::TypeLayout { .. } => {
            "build both with one definition of the type; look at its header and the macros it tests"
        }
        Reason::Stripped(_) => "strip both or neither, or pass --ignore debug",
        Reason::DateInData { clock, .. } | Reason::Stamp(clock) => for_clock(*clock),
        Reason::DateInHeader(_) => for_clock(Clock::DateMacro),
        Reason::ArchiveTimes => "run `ar D` and `ranlib -D`, or set ZERO_AR_DATE=1 on macOS",
        Reason::MemberPaths => "run the archiver in the objects' directory, and give it relative paths",
        Reason::MemberPrefixes(_) => "give `dlltool` one prefix with --temp-prefix",
        Reason::ShiftedFile(_) | Reason::ShiftedFiles(_) => {
            "build both from the same text of that file; a generated one may hold a list or a date"
        }
        Reason::Coverage { .. } => {
            "their code is the same, so look in the compiler's tracking of variables; \
             `dwarfdiff hunt --bisect` finds the pass"
        }
        Reason::Recompressed => "compress both with one program, version and level",
        Reason::Lead(lead) => &format!("{}; then compare again", fix(lead)),
        Reason::CarriedHash => "they are probably computed from other files: mend those, and compare again",
        Reason::IdAlone { missing, has_debug_info, .. } => &for_id(missing, *has_debug_info),
        Reason::GeneratedNames { is_rust: true } => {
            "rustc hashes the crate's path, metadata and flags into names: build in one directory with the same \
             flags, or pass the same -C metadata"
        }
        Reason::GeneratedNames { .. } => {
            "the counters follow the order of compilation, and the hashes follow paths and content: give each object \
             a stable -frandom-seed, and build in one directory"
        }
        Reason::RandomSeed => "compile each object with a stable -frandom-seed, such as its own name",
        Reason::LtoUnitNames => "pass the same -ffile-prefix-map when compiling and linking, or build in one directory",
        Reason::TemporaryName { is_object: true } => {
            "compile with -c to an object of a fixed name, or begin the assembly with a .file directive"
        }
        Reason::TemporaryName { .. } => "give that file a fixed name; gcc does so with -save-temps",
        Reason::ArchiveOrder => "sort the list of files given to `ar`",
        Reason::LinkOrder { .. } => "sort the list of inputs; wildcards and directory listings are the usual source",
        Reason::EntryOrder(Entries::Libraries) => "sort the libraries on the link line",
        Reason::EntryOrder(Entries::Package) => "sort the list of files to pack, as with tar --sort=name",
        Reason::EntryOrder(_) => "if a program writes them, have it sort them: it may walk a hash map or a directory",
        Reason::SourceOrder(_) => "build both from the same text; if a program writes it, have that sort its output",
        Reason::IndexThreads => "run gdb with one thread, by -iex 'maint set worker-threads 0'",
        Reason::Layout => {
            "compare the objects. If they are the same, sort the linker's inputs, and check options that sort or \
             shuffle sections"
        }
        Reason::CompilerOrder => {
            "if both builds had one source, an unordered container in the compiler is the usual cause; \
             `dwarfdiff hunt --bisect` finds the pass"
        }
    };
    fix.to_owned()
}

fn for_id(missing: &[String], has_debug_info: bool) -> String {
    match (missing, has_debug_info) {
        ([_, ..], _) => format!(
            "{} would explain it: put it beside the input, or pass --debug-dir-a and --debug-dir-b",
            missing.join(", ")
        ),
        (_, true) => {
            "the id was chosen at random or by hand, or covers something that was removed later; use --build-id=sha1"
                .into()
        }
        _ => "the id also covers debug information and symbols that were stripped: compare the unstripped files, or \
             their .debug files with --debug-dir-a and --debug-dir-b"
            .into(),
    }
}

fn for_clock(clock: Clock) -> &'static str {
    match clock {
        Clock::DateMacro => "set SOURCE_DATE_EPOCH to one value for both builds",
        Clock::TimestampMacro => {
            "__TIMESTAMP__ is the source file's time: set it with touch -d @$SOURCE_DATE_EPOCH. \
             If a script writes it, have that read SOURCE_DATE_EPOCH"
        }
        Clock::Script => {
            "no compiler writes this form: have the script that does read SOURCE_DATE_EPOCH, \
             as with date -u -d @$SOURCE_DATE_EPOCH"
        }
        Clock::Number => {
            "have the program that writes it read SOURCE_DATE_EPOCH, or set the times of its input files with touch"
        }
        Clock::PeHeader => {
            "link with /Brepro (link.exe, lld-link), or set SOURCE_DATE_EPOCH for GNU ld, strip and objcopy"
        }
        Clock::CoffHeader => "compile with /Brepro (cl, clang-cl), or -mno-incremental-linker-compatible (clang)",
        Clock::ImportHeader => "pass /Brepro to lib.exe or link.exe, or write the library with llvm-dlltool",
        Clock::DebugMap => "link with ZERO_AR_DATE=1 in the environment",
        Clock::Entries => {
            "give the files one time: tar --mtime=@$SOURCE_DATE_EPOCH, or touch -d @$SOURCE_DATE_EPOCH before packing"
        }
        Clock::Package => "set SOURCE_DATE_EPOCH; for rpm, also define use_source_date_epoch_as_buildtime as 1",
        Clock::Bytecode => "set SOURCE_DATE_EPOCH, with which Python's compileall records a hash in its place",
        Clock::Gzip => "compress with gzip -n",
    }
}

fn for_directories(Directories { paths: paths @ [a, b], places, compilers }: &Directories) -> String {
    let flags = |flag: &str| {
        let flags: Vec<_> = paths.iter().filter(|path| *path != ".").map(|path| format!("{flag}={path}=.")).collect();
        flags.join(" and ")
    };
    let compile = |compiler: &Compiler| match compiler {
        Compiler::C => format!("compile with {}", flags("-ffile-prefix-map")),
        Compiler::Rust => format!("run rustc with {}", flags("--remap-path-prefix")),
        Compiler::Go => "build with -trimpath".to_owned(),
        Compiler::Assembler => "give the same to `as` as --debug-prefix-map".to_owned(),
    };
    let is_go = compilers.contains(&Compiler::Go);
    let step = |place: &Place| match place {
        Place::SearchPaths => Some("for the loader, write paths with $ORIGIN or @loader_path, and link by soname"),
        Place::OtherStrings if is_go => None,
        Place::OtherStrings => {
            Some("no prefix map reaches a string from -D, env! or a generated file: make that path relative")
        }
        Place::TextFiles => Some("have the build write relative paths into text files"),
        Place::OpaqueBytes => Some("build in one directory, or remap it in the tool that writes these bytes"),
        _ => None,
    };
    let is_compiled = places.iter().any(|place| step(place).is_none());
    let can_be_mapped =
        |place| matches!(place, Place::Data | Place::OtherStrings | Place::SearchPaths | Place::TextFiles);
    let mapping =
        places.iter().copied().any(can_be_mapped).then(|| format!("to look past it, pass --map-path {a}={b}"));
    let steps = compilers.iter().filter(|_| is_compiled).map(compile);
    steps.chain(places.iter().filter_map(step).map(str::to_owned)).chain(mapping).collect::<Vec<_>>().join("; ")
}
