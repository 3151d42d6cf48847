//! Another compiler, or other flags, and how much of the difference they account for.

use super::processor;
use crate::graph::AtomKind;
use crate::model::{Change, Clue, Draft, Kind, Part, Reason, Topic};
use crate::program::Program;
use crate::runtime::names::{is_compiler_helper, maps_paths, only_names};
use crate::util::SIDES;

/// Other tools change a good share of the functions, and an edit seldom does: one in so many, or so many in all.
const SHARE: usize = 5;
const MANY: usize = 100;

pub struct Tools {
    /// What the files record, or else what their instructions show.
    difference: Option<Reason>,
    /// The difference is of a sort that changes what a compiler writes.
    acts: bool,
    changed_functions: usize,
    is_widespread: bool,
}

impl Tools {
    pub fn gather(drafts: &[Draft], program: Option<&Program>) -> Self {
        let changed: Vec<_> = drafts.iter().filter(|draft| is_recompiled(draft)).collect();
        // Lines that moved show an edit, to which any change may belong.
        let is_edited = drafts.iter().any(|draft| draft.kind == Kind::LineShift);
        let is_widespread = program.filter(|_| !changed.is_empty() && !is_edited).is_some_and(|program| {
            let functions = program.graphs[0].layout.atoms.iter().filter(|atom| atom.kind == AtomKind::Function);
            changed.len() >= MANY || changed.len() * SHARE >= functions.count()
        });
        let recorded = recorded(drafts.iter().filter(|draft| draft.kind == Kind::Producer && draft.reason.is_none()));
        let acts = match &recorded {
            Some(Reason::Flags(flags)) => flags.iter().flatten().any(|flag| changes_code(flag)),
            other => matches!(other, Some(Reason::Toolchain(_))),
        };
        let shown = program.filter(|_| recorded.is_none() && !is_edited).and_then(|it| processor::reason(it, &changed));
        Tools {
            acts: acts || shown.is_some(),
            is_widespread: is_widespread || shown.is_some(),
            difference: recorded.or(shown),
            changed_functions: changed.len(),
        }
    }

    /// The reason of a finding about a producer.
    pub fn reason(&self) -> Option<Reason> {
        let difference = self.difference.clone()?;
        Some(if self.acts && self.is_widespread { Reason::Recompiled(difference.into()) } else { difference })
    }

    pub fn accounting_for(&self, draft: &Draft) -> Option<Reason> {
        let is_accounted = match draft.clue {
            _ if !self.acts => false,
            // A linker lists file symbols in the order of their sections, which another compiler chooses anew.
            Some(Clue::InputsMoved(_)) => self.is_widespread,
            Some(Clue::Permuted) if draft.kind == Kind::Layout => self.is_widespread,
            Some(Clue::Permuted | Clue::Coverage { .. }) => draft.kind != Kind::Constructors,
            _ if self.is_widespread => is_compilers_choice(draft),
            _ => self.changed_functions == 0 && draft.class.is_calm() && draft.kind == Kind::Encoding,
        };
        // Under its own kind, so that a policy which allows another producer does not allow these too.
        let reason = |difference: Reason| match draft.fails() || self.is_widespread {
            true => Reason::Recompiled(difference.into()),
            false => difference,
        };
        self.difference.clone().filter(|_| is_accounted).map(reason)
    }
}

/// Whether a flag of gcc or clang may change the code or the debug information that one source gives.
fn changes_code(flag: &str) -> bool {
    let starts = |starts: &[&str]| starts.iter().any(|start| flag.starts_with(start));
    starts(&["-O", "-m", "-f", "-g", "-std=", "--param"])
        && !(only_names(flag) || starts(&["-fuse-ld=", "-fdiagnostics-", "-fmessage-length", "-grecord-"]))
}

fn is_recompiled(draft: &Draft) -> bool {
    let is_edit = matches!(draft.clue, Some(Clue::Renumbered(_)));
    draft.kind == Kind::Code && draft.fails() && draft.change == Change::Changed && !draft.is_linker_made && !is_edit
}

/// Whether two compilers may differ so over one source. New strings, exports and values of variables are the source's.
fn is_compilers_choice(draft: &Draft) -> bool {
    let brings_nothing = draft.highlights.iter().all(|it| it.topic == Topic::Import && is_compiler_helper(&it.text));
    brings_nothing
        && matches!(draft.clue, None | Some(Clue::Repeats(_)))
        && match draft.kind {
            Kind::Code | Kind::Unwind | Kind::ExceptionTable | Kind::Layout | Kind::Encoding => true,
            Kind::Data => draft.change != Change::Changed,
            Kind::Symbol => draft.part == Part::Debug || !draft.highlights.is_empty(),
            Kind::Type | Kind::Declaration | Kind::DieOrder | Kind::LocationList | Kind::RangeList => true,
            Kind::LineTable | Kind::LookupTable => draft.part == Part::Debug,
            _ => false,
        }
}

/// One reason for all findings about producers. Each unit may have flags of its own, and most share the difference.
fn recorded<'f>(drafts: impl Iterator<Item = &'f Draft>) -> Option<Reason> {
    let stated = |draft: &Draft| match &draft.clue {
        Some(Clue::Stated { values, .. }) => values.each_ref().map(|values| values.join("; ")),
        _ => Default::default(),
    };
    let producers: Vec<_> = drafts.map(stated).collect();
    let split: Vec<_> = producers
        .iter()
        .map(|texts| texts.each_ref().map(|text| text.split_at(text.find(" -").unwrap_or(text.len()))))
        .collect();
    let versions = split.iter().filter(|[a, b]| a.0 != b.0);
    if let Some(parts) = versions.min_by_key(|parts| parts.iter().any(|(version, _)| version.is_empty())) {
        return Some(Reason::Toolchain(parts.map(|(version, _)| version.to_owned())));
    }
    let own: [Vec<_>; 2] = SIDES.map(|side| {
        let mut seen = foldhash::HashSet::default();
        let flags = split.iter().flat_map(|parts| {
            let others: foldhash::HashSet<_> = parts[side.other()].1.split_whitespace().collect();
            parts[side].1.split_whitespace().filter(move |flag| !others.contains(flag))
        });
        let mut flags: Vec<_> = flags.filter(|flag| seen.insert(*flag)).map(str::to_owned).collect();
        // gcc spells -march=native out in dozens of flags.
        flags.sort_by_key(|flag| !flag.starts_with("-march="));
        flags
    });
    match own.iter().all(|flags| !flags.is_empty() && flags.iter().all(|flag| maps_paths(flag))) {
        true => Some(Reason::RecordedMaps(own.map(|flags| flags[0].clone()))),
        false => (!producers.is_empty()).then_some(Reason::Flags(own)),
    }
}
