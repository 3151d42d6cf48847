//! Drops consequences, and gives each finding that is left the reason for it.
//!
//! A reason only groups findings. It never lowers a class. It needs evidence in the files, since a wrong one costs
//! more than none.

mod builder;
mod dates;
mod fold;
mod go;
mod linker;
mod numbers;
mod opaque;
mod order;
mod paths;
mod processor;
mod streams;
mod texts;
mod times;
mod toolchain;
mod versions;

use crate::model::{Clue, Compiler, Draft, Kind, Options, Place, Reason};
use crate::program::Program;
use crate::util::sequence::both;
use std::collections::BTreeSet;
use std::sync::Arc;

pub use opaque::search;
pub use texts::sole_reason;

/// What the advice depends on.
#[derive(Default)]
pub struct Circumstances<'p, 'a> {
    /// Modules of LLVM IR have none.
    pub program: Option<&'p Program<'a>>,
    pub has_rust: bool,
    /// The debug files that an input names and that were not found.
    pub missing: Vec<String>,
}

impl<'p, 'a> Circumstances<'p, 'a> {
    pub fn of(program: &'p Program<'a>, missing: Vec<String>) -> Self {
        Circumstances { program: Some(program), has_rust: program.graphs[0].has_rust, missing }
    }

    fn is_linked(&self) -> bool {
        self.program.is_some_and(|program| program.images()[0].is_linked())
    }

    fn compilers(&self) -> BTreeSet<Compiler> {
        let image = self.program.map(|program| program.images()[0]);
        let holds = |bytes: &[u8], mark: &[u8]| memchr::memmem::find(bytes, mark).is_some();
        if image.is_some_and(crate::image::go::is_present) {
            return [Compiler::Go].into();
        }
        let has_assembly = image.is_some_and(|image| holds(image.debug.get(".debug_str"), b"GNU AS "));
        let compiler = if self.has_rust { Compiler::Rust } else { Compiler::C };
        [compiler].into_iter().chain(has_assembly.then_some(Compiler::Assembler)).collect()
    }
}

pub fn fold(mut drafts: Vec<Draft>, circumstances: &Circumstances) -> Vec<Draft> {
    fold::drop_consequences(&mut drafts);
    if circumstances.is_linked() {
        linker::fold(&mut drafts);
    }
    let evidence = Evidence::gather(&drafts, circumstances);
    for draft in drafts.iter_mut().filter(|draft| draft.reason.is_none()) {
        let reason = evidence.reason(draft).or_else(|| evidence.search(draft));
        draft.reason = reason.or_else(|| evidence.wider_reason(draft)).map(Arc::new);
    }
    drafts
}

/// The drafts whose details are wanted. Making those of all can take longer than the comparison.
pub fn detailed<'a>(drafts: &'a mut [Draft], options: &Options) -> Vec<&'a mut Draft> {
    const BRIEF: usize = 50;
    // An allowance can ask for a finding's source, and can waive the first findings.
    let needs_sources = options.gate.allowances.iter().any(|allowance| allowance.source.is_some());
    let most = if options.brief && !options.gate.waives() {
        Some(BRIEF)
    } else {
        options.most_detailed.filter(|_| !needs_sources)
    };
    let mut groups = foldhash::HashMap::<_, usize>::default();
    let is_wanted = |draft: &&mut Draft| {
        let rank = groups.entry((draft.class, draft.kind, draft.part, draft.reason.clone())).or_default();
        *rank += 1;
        most.is_none_or(|most| *rank <= most)
    };
    drafts.iter_mut().filter(is_wanted).collect()
}

/// What all findings together show.
struct Evidence<'e, 'p, 'a> {
    circumstances: &'e Circumstances<'p, 'a>,
    directories: paths::Directories,
    dependencies: versions::Dependencies,
    tools: toolchain::Tools,
    orders: order::Orders,
    coverage: Reason,
    shifts: numbers::Shifts,
    /// The reasons that shifted numbers have.
    shifting: foldhash::HashSet<Reason>,
    shifted_files: usize,
}

impl<'e, 'p, 'a> Evidence<'e, 'p, 'a> {
    fn gather(drafts: &[Draft], circumstances: &'e Circumstances<'p, 'a>) -> Self {
        let (mut variables, mut all_lost, mut all_gained, mut shifted_files) = (0, 0u64, 0u64, 0);
        for draft in drafts {
            match draft.clue {
                Some(Clue::Coverage { lost, gained }) => {
                    variables += 1;
                    (all_lost, all_gained) = (all_lost.saturating_add(lost), all_gained.saturating_add(gained));
                }
                Some(Clue::Shifted(_)) => shifted_files += 1,
                _ => {}
            }
        }
        let shifts = numbers::Shifts::gather(drafts);
        let mentions = || drafts.iter().flat_map(paths::Mention::of);
        Evidence {
            circumstances,
            shifting: shifts.explaining(drafts),
            shifts,
            directories: paths::Directories::infer(mentions(), || circumstances.compilers()),
            dependencies: versions::Dependencies::gather(mentions().map(|mention| mention.texts), drafts),
            tools: toolchain::Tools::gather(drafts, circumstances.program),
            orders: order::Orders::gather(drafts, circumstances.is_linked()),
            coverage: Reason::Coverage { variables, lost: all_lost, gained: all_gained },
            shifted_files,
        }
    }

    /// What a finding's own clue shows.
    fn reason(&self, draft: &Draft) -> Option<Reason> {
        let Circumstances { program, has_rust, ref missing } = *self.circumstances;
        match (draft.kind, &draft.clue) {
            (Kind::Producer, _) => self.tools.reason(),
            (Kind::Id, _) if program.is_some_and(|it| it.images()[0].go.is_some()) => Some(Reason::GoBuildId),
            (Kind::Id, _) => {
                let has_debug_info = program.is_some_and(|program| program.images()[0].debug.has_units());
                Some(Reason::IdAlone { id: draft.subject.clone(), has_debug_info, missing: missing.clone() })
            }
            (Kind::GeneratedName, _) => Some(texts::generated_name(draft, has_rust)),
            (Kind::Timestamp, Some(Clue::Stated { values, .. })) => {
                Some(Reason::DateInHeader(values.iter().flatten().take(2).cloned().collect()))
            }
            (_, Some(Clue::Stated { .. })) => self.stated(draft),
            (_, Some(Clue::Renumbered(numbers))) => self.shifts.reason(numbers),
            (_, Some(Clue::Layout { name, sizes, .. })) => {
                self.shifting.get(&Reason::TypeLayout { name: name.clone(), sizes: *sizes }).cloned()
            }
            (_, Some(Clue::Shifted(file))) if let Some(reason) = self.shifting.get(&numbers::lines_of(file)) => {
                Some(reason.clone())
            }
            (_, Some(Clue::Shifted(_))) if self.shifted_files > 2 => Some(Reason::ShiftedFiles(self.shifted_files)),
            (_, Some(Clue::Shifted(file))) => Some(Reason::ShiftedFile(file.clone())),
            _ => None,
        }
    }

    fn stated(&self, draft: &Draft) -> Option<Reason> {
        let reason = |paths::Mention { texts, .. }| match texts::reason(texts, &self.directories) {
            // The compiler's own headers and libraries lie in a directory with its version.
            own @ Some(Reason::Toolchain(_)) => self.tools.reason().or(own),
            None => builder::in_variable(draft.symbol.as_deref()?, texts),
            other => other,
        };
        texts::sole(paths::Mention::of(draft).map(reason))
    }

    /// Looks through bytes that say nothing by themselves, and shows in the finding what it found.
    fn search(&self, draft: &mut Draft) -> Option<Reason> {
        let is_stamp = draft.symbol.as_deref().is_some_and(times::names_time);
        let found = match (&draft.clue, &draft.listings[..]) {
            (Some(Clue::Bytes(bytes)), _) => search(bytes.each_ref().map(|bytes| &bytes[..])),
            (Some(Clue::Renumbered(numbers)), _) => times::in_operands(numbers).found(is_stamp),
            (None, [ranges]) if matches!(draft.kind, Kind::Data | Kind::Section) => {
                let graphs = &self.circumstances.program?.graphs;
                let bytes = both(|side| graphs[side].image.bytes(ranges[side].clone()));
                // Addresses differ wherever something moved.
                let pointers = || graphs[0].references_in(ranges[0].clone()).iter().any(|it| !it.is_tentative());
                match draft.kind {
                    _ if bytes.iter().any(|bytes| bytes.is_empty()) => return None,
                    Kind::Section => search(bytes),
                    _ if pointers() => return None,
                    _ => opaque::in_data(bytes, Place::OtherStrings, is_stamp),
                }
            }
            _ => return None,
        };
        draft.details.splice(0..0, found.lines);
        found.reason
    }

    /// What other findings show of one that has no reason of its own.
    fn wider_reason(&self, draft: &Draft) -> Option<Reason> {
        let coverage = || matches!(draft.clue, Some(Clue::Coverage { .. })).then(|| self.coverage.clone());
        (go::linked_value(draft)
            .or_else(|| self.dependencies.owning(draft))
            .or_else(|| self.tools.accounting_for(draft)))
        .or_else(|| self.orders.reason(draft))
        .or_else(coverage)
    }
}
