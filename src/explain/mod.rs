//! Folds consequences into causes, and says what would fix each.
//!
//! A cause only groups findings. It never lowers a class.

mod dates;
mod paths;
mod settle;
mod toolchain;

pub use settle::SHOWS_IN;

use crate::model::{Cause, CauseKind, Class, Clue, Draft, Kind, Part, Report};
use crate::util::text::count;

/// What the advice depends on.
#[derive(Default)]
pub struct Circumstances {
    pub is_linked: bool,
    pub has_rust: bool,
    pub has_debug_info: bool,
    /// The debug files that an input names and that were not found.
    pub missing: Vec<String>,
}

fn cause(kind: CauseKind, summary: impl Into<String>, fix: impl Into<String>) -> Cause {
    Cause { kind, class: Class::Identical, summary: summary.into(), fix: fix.into(), explains: 0 }
}

/// Drops what merely follows from other findings.
fn drop_consequences(drafts: &mut Vec<Draft>) {
    let any = |drafts: &[Draft], test: fn(&Draft) -> bool| drafts.iter().any(test);
    if any(drafts, |draft| draft.kind != Kind::Id) {
        drafts.retain(|draft| draft.kind != Kind::Id);
    }
    if any(drafts, Draft::fails) {
        drafts.retain(|draft| draft.kind != Kind::SourceChecksum);
    }
    // Units and file symbols tell the same order, and units tell more of it.
    let is_order = |draft: &Draft, part| matches!(draft.clue, Some(Clue::Relinked)) && draft.part == part;
    if let (Some(units), Some(symbols)) = (
        drafts.iter().position(|draft| is_order(draft, Part::Debug)),
        drafts.iter().position(|draft| is_order(draft, Part::Program)),
    ) {
        drafts.remove(if drafts[units].details.len() < drafts[symbols].details.len() { units } else { symbols });
    }
}

pub fn explain(mut drafts: Vec<Draft>, circumstances: &Circumstances) -> (Vec<Cause>, Vec<Draft>) {
    drop_consequences(&mut drafts);
    let directories = paths::Directories::infer(&drafts);
    let has = |kind| drafts.iter().any(|draft| draft.kind == kind);
    let is_relinked = drafts.iter().any(|draft| matches!(draft.clue, Some(Clue::Relinked)));
    let reorders_constructors =
        drafts.iter().any(|draft| draft.kind == Kind::Constructors && matches!(draft.clue, Some(Clue::Permuted)));
    let coverage = drafts.iter().fold((0, 0u64, 0u64), |(variables, all_lost, all_gained), draft| match draft.clue {
        Some(Clue::Coverage { lost, gained }) => {
            (variables + 1, all_lost.saturating_add(lost), all_gained.saturating_add(gained))
        }
        _ => (variables, all_lost, all_gained),
    });
    // Anything that grows or changes pushes its neighbours around, and that needs no cause of its own.
    let has_changes = has(Kind::Code) || has(Kind::Data);

    let toolchain = toolchain::cause(drafts.iter().filter(|finding| finding.kind == Kind::Producer));
    let shifted_files = drafts.iter().filter(|draft| matches!(draft.clue, Some(Clue::Shifted(_)))).count();
    let link_order = || {
        let constructors = if reorders_constructors {
            "which changes the order of constructors"
        } else {
            "and constructors keep their order"
        };
        cause(
            CauseKind::LinkOrder,
            format!("the inputs were linked in another order, {constructors}"),
            "sort the list of inputs; wildcards and directory listings are the usual source",
        )
    };
    let cause_of = |draft: &Draft| {
        match (draft.kind, &draft.clue) {
        (Kind::Producer, _) => toolchain.clone(),
        (Kind::Id, _) => Some(id_alone(&draft.subject, circumstances)),
        (Kind::GeneratedName, _) => Some(cause(CauseKind::GeneratedNames, "names that the compiler generates differ", generated_names_fix(circumstances))),
        (Kind::Timestamp, _) => Some(dates::in_header(draft)),
        (Kind::LinkOrder, _) => is_relinked.then(link_order),
        (_, Some(Clue::Texts { texts, .. })) => directories.cause(texts, circumstances).or_else(|| dates::in_text(texts)),
        (_, Some(Clue::Shifted(file))) => Some(cause(CauseKind::ShiftedLines, format!("lines were inserted in or removed from {}", if shifted_files > 2 { count(shifted_files, "file") } else { file.clone() }), "build both from the same text of that file; a generated one may hold a list or a date")),
        (_, Some(Clue::Coverage { .. })) => {
            let (variables, lost, gained) = coverage;
            let summary = format!("debug coverage of {} differs: {lost} bytes of code lose a location, and {gained} gain one", count(variables, "variable"));
            Some(cause(CauseKind::DebugCoverage, summary, "their code is the same, so look in the compiler's tracking of variables; `dwarfdiff hunt --bisect` finds the pass"))
        }
        (kind, Some(Clue::Permuted)) if is_relinked && matches!(kind, Kind::Layout | Kind::Constructors) => Some(link_order()),
        (Kind::Layout, Some(Clue::Permuted)) if circumstances.is_linked => {
            (!has_changes).then(|| cause(CauseKind::LinkOrder, "the linker laid out the same things in another order", "check the order of the inputs, and options that sort or shuffle sections"))
        }
        (_, Some(Clue::Permuted)) => (!has_changes || draft.kind != Kind::Layout).then(|| {
            let fix = "if both builds had one source, an unordered container in the compiler is the usual cause; `dwarfdiff hunt --bisect` finds the pass";
            cause(CauseKind::CompilerOrder, "the compiler wrote the same things in another order", fix)
        }),
        _ => None,
    }
    };
    let found: Vec<_> = drafts.iter().map(cause_of).collect();
    let mut causes = Vec::new();
    for (draft, cause) in drafts.iter_mut().zip(found) {
        draft.cause = cause.is_some().then_some(causes.len());
        causes.extend(cause);
    }
    (causes, drafts)
}

fn generated_names_fix(circumstances: &Circumstances) -> &'static str {
    match circumstances.has_rust {
        true => {
            "rustc hashes the crate's path, metadata and flags into names: build in one directory with the same flags, or pass the same -C metadata"
        }
        false => {
            "the counters follow the order of compilation, and the hashes follow paths and content: give each object a stable -frandom-seed, and build in one directory"
        }
    }
}

fn id_alone(id: &str, circumstances: &Circumstances) -> Cause {
    let fix = match &circumstances.missing[..] {
        [] if circumstances.has_debug_info => "the id was chosen at random or by hand, or covers something that was removed later; use --build-id=sha1".to_owned(),
        [] => "the id also covers debug information and symbols that were stripped: compare the unstripped files, or their .debug files with --debug-dir-a and --debug-dir-b".to_owned(),
        missing => format!("{} would explain it: put it beside the input, or pass --debug-dir-a and --debug-dir-b", missing.join(", ")),
    };
    cause(CauseKind::IdAlone, format!("the {id} differs, and nothing that it is computed from is seen to"), fix)
}

impl Report {
    pub(crate) fn explained(causes: Vec<Cause>, drafts: Vec<Draft>) -> Self {
        Report { causes, ..drafts.into_iter().collect() }
    }
}
