//! Drops consequences, and gives each finding that is left the reason for it.
//!
//! A reason only groups findings. It never lowers a class.

mod dates;
mod fold;
mod linker;
mod numbers;
mod paths;

mod toolchain;

use crate::model::{Clue, Draft, Kind, Options, Place, Reason};
use std::sync::Arc;

/// What the advice depends on.
#[derive(Default)]
pub struct Circumstances {
    pub is_linked: bool,
    pub has_rust: bool,
    pub has_debug_info: bool,
    /// The debug files that an input names and that were not found.
    pub missing: Vec<String>,
}

impl Circumstances {
    #[allow(dead_code)]
    pub fn of(program: &crate::program::Program, missing: Vec<String>) -> Self {
        let image = program.images()[0];
        let (is_linked, has_debug_info) = (image.is_linked(), image.debug.has_units());
        Circumstances { is_linked, has_rust: program.graphs[0].has_rust, has_debug_info, missing }
    }
}

pub fn fold(mut drafts: Vec<Draft>, circumstances: &Circumstances) -> Vec<Draft> {
    fold::drop_consequences(&mut drafts);
    if circumstances.is_linked {
        linker::fold(&mut drafts);
    }
    let evidence = Evidence::gather(&drafts, circumstances);
    for draft in drafts.iter_mut().filter(|draft| draft.reason.is_none()) {
        draft.reason = evidence.reason(draft).map(Arc::new);
    }
    drafts
}

/// The drafts whose details are wanted. Making those of all can take longer than the comparison.
pub fn detailed<'a>(drafts: &'a mut [Draft], options: &Options) -> Vec<&'a mut Draft> {
    const BRIEF: usize = 50;
    // An allowance can ask for a finding's source, and can waive the first findings.
    let is_brief = options.brief && !options.gate.waives();
    let mut groups = foldhash::HashMap::<_, usize>::default();
    let is_wanted = |draft: &&mut Draft| {
        let rank = groups.entry((draft.class, draft.kind, draft.part, draft.reason.clone())).or_default();
        *rank += 1;
        !is_brief || *rank <= BRIEF
    };
    drafts.iter_mut().filter(is_wanted).collect()
}

/// The one reason, such as a build directory, for all of these differing pieces of two texts.
pub fn sole_reason<'a>(pieces: impl IntoIterator<Item = [&'a str; 2]>, place: Place) -> Option<Reason> {
    let pieces: Vec<_> = pieces.into_iter().collect();
    let directories = paths::Directories::infer(pieces.iter().map(|&texts| paths::Mention::new(texts, place)));
    let mut reasons = pieces.iter().map(|&texts| directories.reason(texts, false).or_else(|| dates::in_text(texts)));
    let first = reasons.next()??;
    reasons.all(|reason| reason.as_ref() == Some(&first)).then_some(first)
}

/// What all findings together show.
struct Evidence<'a> {
    circumstances: &'a Circumstances,
    directories: paths::Directories,
    toolchain: Option<Reason>,
    link_order: Option<Reason>,
    coverage: Reason,
    shifts: numbers::Shifts,
    /// The reasons that shifted numbers have.
    shifting: foldhash::HashSet<Reason>,
    shifted_files: usize,
    /// Anything that grows or changes pushes its neighbours around, and that needs no cause of its own.
    has_changes: bool,
}

impl<'a> Evidence<'a> {
    fn gather(drafts: &[Draft], circumstances: &'a Circumstances) -> Self {
        let (mut variables, mut all_lost, mut all_gained, mut shifted_files) = (0, 0u64, 0u64, 0);
        let (mut is_relinked, mut reorders_constructors) = (false, false);
        for draft in drafts {
            match draft.clue {
                Some(Clue::Coverage { lost, gained }) => {
                    variables += 1;
                    (all_lost, all_gained) = (all_lost.saturating_add(lost), all_gained.saturating_add(gained));
                }
                Some(Clue::Shifted(_)) => shifted_files += 1,
                Some(Clue::InputsMoved(_)) => is_relinked = true,
                Some(Clue::Permuted) => reorders_constructors |= draft.kind == Kind::Constructors,
                _ => {}
            }
        }
        let shifts = numbers::Shifts::gather(drafts);
        Evidence {
            circumstances,
            shifting: shifts.explaining(drafts),
            shifts,
            directories: paths::Directories::infer(drafts.iter().filter_map(paths::Mention::of)),
            toolchain: toolchain::reason(
                drafts.iter().filter(|draft| draft.kind == Kind::Producer && draft.reason.is_none()),
            ),
            link_order: is_relinked.then_some(Reason::LinkOrder { reorders_constructors }),
            coverage: Reason::Coverage { variables, lost: all_lost, gained: all_gained },
            shifted_files,
            has_changes: drafts.iter().any(|draft| matches!(draft.kind, Kind::Code | Kind::Data)),
        }
    }

    fn reason(&self, draft: &Draft) -> Option<Reason> {
        let Circumstances { is_linked, has_rust, has_debug_info, ref missing } = *self.circumstances;
        match (draft.kind, &draft.clue) {
            (Kind::Producer, _) => self.toolchain.clone(),
            (Kind::Id, _) => {
                Some(Reason::IdAlone { id: draft.subject.clone(), has_debug_info, missing: missing.clone() })
            }
            (Kind::GeneratedName, _) => Some(Reason::GeneratedNames { is_rust: has_rust }),
            (Kind::Timestamp, Some(Clue::Stated { values, .. })) => {
                Some(Reason::DateInHeader(values.iter().flatten().take(2).cloned().collect()))
            }
            (Kind::LinkOrder, _) => self.link_order.clone(),
            (_, Some(Clue::Stated { .. })) => {
                let (texts, _) = draft.stated_texts()?;
                self.directories.reason(texts, has_rust).or_else(|| dates::in_text(texts))
            }
            (_, Some(Clue::Renumbered(numbers))) => self.shifts.reason(numbers),
            (_, Some(Clue::Layout { name, sizes, .. })) => {
                self.shifting.get(&Reason::TypeLayout { name: name.clone(), sizes: *sizes }).cloned()
            }
            (_, Some(Clue::Shifted(file))) if let Some(reason) = self.shifting.get(&numbers::lines_of(file)) => {
                Some(reason.clone())
            }
            (_, Some(Clue::Shifted(_))) if self.shifted_files > 2 => Some(Reason::ShiftedFiles(self.shifted_files)),
            (_, Some(Clue::Shifted(file))) => Some(Reason::ShiftedFile(file.clone())),
            (_, Some(Clue::Coverage { .. })) => Some(self.coverage.clone()),
            (Kind::Layout | Kind::Constructors, Some(Clue::Permuted)) if self.link_order.is_some() => {
                self.link_order.clone()
            }
            (Kind::Layout, Some(Clue::Permuted)) if self.has_changes => None,
            (Kind::Layout, Some(Clue::Permuted)) if is_linked => Some(Reason::LinkerLayout),
            (_, Some(Clue::Permuted)) => Some(Reason::CompilerOrder),
            _ => None,
        }
    }
}
