//! Debug information: DIEs, locations, lines and macros, and their comparison.
//!
//! `read` finds the units, and `canonical` says what their DIEs mean. Each pair of units is compared on its own, in
//! parallel: by `lockstep` where that proves them equal, or else by `matching`, after `bridge` has levelled their
//! dialects. What crosses units, and the `tables` beside them, is settled afterwards. `describe` names things as people
//! know them, and `coverage` counts what a debugger can show where the code differs.

mod bridge;
mod canonical;
pub mod companion;
pub mod coverage;
mod describe;
mod lockstep;
mod matching;
mod read;
mod tables;

pub use describe::details::Details;
pub use describe::listing::{Topic, listing};
pub use describe::source::Sources;
pub use describe::values::spell_values;
pub use read::units::{Companions, Skeleton, skeletons, split_ids};

use crate::model::difference::InDebug;
use crate::model::{Class, Coverage, Draft, Kind, Line, Options, Origin, Reason, Thing};
use crate::program::Program;
use crate::util::digest::digest;
use crate::util::sequence::{both, both_in_parallel};
use crate::util::text::{count, lossy};
use crate::util::{SIDES, Side, Trouble, limits};
use bridge::type_units::TypeUnits;
use canonical::attributes::Debug;
use matching::entities::Firsts;
use matching::outcome::Outcome;
use matching::units::{Summary, summarize};
use rayon::prelude::*;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Both sides' units, and what comparing each pair gave.
struct Compared<'a> {
    program: &'a Program<'a>,
    debugs: [Debug<'a>; 2],
    texts: lockstep::EqualTexts,
    firsts: Firsts,
    summaries: [Vec<Summary<'a>>; 2],
    pairs: Vec<[usize; 2]>,
    outcomes: Vec<Outcome>,
}

/// To be called before a unit is read.
type Reading<'r> = &'r (dyn Fn(&Debug, usize) + Sync);

/// `release` gives back the inputs' pages, and is called now and then.
pub fn compare<'a>(
    program: &'a Program<'a>,
    companions: &'a [Companions; 2],
    options: &Options,
    release: &(dyn Fn() + Sync),
) -> (Vec<Draft>, Details<'a>, Option<Coverage>) {
    let images = program.images();
    let sections = |side: Side| {
        let files = [images[side]].into_iter().chain(&companions[side].alternate).chain(&companions[side].split);
        files.map(|file| file.debug.iter().collect::<Vec<_>>())
    };
    // What seems to differ without one of the sections would be a guess.
    if images.iter().any(|image| image.lacks_dwarf) || program.is_unmoved() && sections(Side::A).eq(sections(Side::B)) {
        return Default::default();
    }
    if images[0].debug.has_units() != images[1].debug.has_units() {
        let draft = Draft::debug(Class::Semantic, Kind::Unit, "debug information", InDebug::Information)
            .only_on(Side::second_if(images[1].debug.has_units()));
        let bare = Side::second_if(images[0].debug.has_units());
        let has_symbols = images.map(|image| image.symbols.iter().any(|symbol| !symbol.dynamic));
        let is_stripped = !has_symbols[bare] && has_symbols[bare.other()];
        let draft = if is_stripped { draft.because(Reason::Stripped(bare)).about(Thing::stripped()) } else { draft };
        return (vec![draft], Details::default(), None);
    }
    let (read, stretch) = (AtomicUsize::new(0), (images[0].debug.get(".debug_info").len() / 8).max(1 << 20));
    let reading = |debug: &Debug, unit: usize| {
        let size = debug.units.entries[unit].header.unit_length();
        if read.fetch_add(size, Relaxed) % stretch + size >= stretch {
            release();
        }
    };
    let mut compared = Compared::new(program, companions, &reading);
    let mut drafts = compared.all_units(options, &reading);
    drafts.extend(compared.outcomes.iter_mut().flat_map(|outcome| std::mem::take(&mut outcome.drafts)));
    drafts.extend(bridge::summary::findings(&compared));
    matching::between_units::compare(&compared, &mut drafts);
    drafts.extend(matching::survivors::compare_callees(program, companions));
    // A macro in a header, or a flag of the compiler, differs in every unit alike.
    let mut told = foldhash::HashSet::default();
    drafts.retain(|draft| told.insert(digest((&draft.subject, &draft.difference, draft.change, &draft.details))));

    let (mut entities, mut pending) = (Vec::new(), Vec::new());
    for outcome in &mut compared.outcomes {
        for (draft, own) in std::mem::take(&mut outcome.entities) {
            entities.push(Draft { deferred: Some(pending.len()), ..draft });
            pending.push((outcome.number, own));
        }
        *outcome = Outcome { rules: std::mem::take(&mut outcome.rules), ..Outcome::default() };
    }
    entities.append(&mut drafts);
    let changes = coverage::of_changes(&compared.debugs, |side, unit| {
        compared.summaries[side][compared.debugs[side].units.entries[unit].skeleton.unwrap_or(unit)].has_change
    });
    entities.extend(changes.as_ref().and_then(coverage::finding));
    (entities, Details { compared: Some(compared), pending }, changes)
}

impl<'a> Compared<'a> {
    fn new(program: &'a Program<'a>, companions: &'a [Companions; 2], reading: Reading) -> Self {
        let images = program.images();
        let mut debugs = both_in_parallel(|side| Debug::new(images[side], &program.places[side], &companions[side]));
        let mut summaries = both_in_parallel(|side| {
            let units = (0..debugs[side].units.entries.len()).into_par_iter();
            units
                .inspect(|&unit| reading(&debugs[side], unit))
                .map(|unit| summarize(&debugs[side], unit))
                .collect::<Vec<_>>()
        });
        for side in SIDES {
            debugs[side].partial = summaries[side].iter().map(|summary| summary.is_partial).collect();
            matching::units::mark_skeletons(&debugs[side], &mut summaries[side]);
            if !debugs[side].units.signatures.is_empty() && debugs[side.other()].units.signatures.is_empty() {
                let tables: Vec<_> = summaries[side].iter().map(|summary| summary.line_table).collect();
                debugs[side].type_units = Some(TypeUnits::new(program, &debugs[side], side, &tables));
            }
        }
        let texts = lockstep::EqualTexts::new(images.map(|image| image.debug.get(".debug_str")));
        Compared {
            program,
            debugs,
            texts,
            firsts: Firsts::default(),
            summaries,
            pairs: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    /// Compares the full units, and then the partial ones that none of those imports.
    fn all_units(&mut self, options: &Options, reading: Reading) -> Vec<Draft> {
        let is_full = |side: Side, unit: usize| {
            let debug = &self.debugs[side];
            !debug.partial[unit] && (debug.type_units.is_none() || debug.units.entries[unit].signature().is_none())
        };
        let mut drafts = self.units(self.select(is_full), options, reading);
        let imported = both(|side| {
            self.outcomes.iter().flat_map(|outcome| &outcome.imports[side]).copied().collect::<foldhash::HashSet<_>>()
        });
        let rest = self.select(|side, unit| self.debugs[side].partial[unit] && !imported[side].contains(&unit));
        drafts.extend(self.units(rest, options, reading));
        if imported[0].len() != imported[1].len() {
            let draft = Draft::debug(Class::Equivalent, Kind::Encoding, "partial units", InDebug::PartialUnits);
            drafts.push(draft.values(imported.each_ref().map(|units| count(units.len(), "partial unit"))));
        }
        drafts
    }

    fn select(&self, wanted: impl Fn(Side, usize) -> bool) -> [Vec<usize>; 2] {
        both(|side| {
            (0..self.summaries[side].len())
                .filter(|&unit| !self.debugs[side].units.entries[unit].is_alternate && wanted(side, unit))
                .collect()
        })
    }

    /// Pairs and compares some units, and gives the findings for those that have no partner.
    fn units(&mut self, mut rest: [Vec<usize>; 2], options: &Options, reading: Reading) -> Vec<Draft> {
        let mut pairs = matching::units::pair(self.program, &self.debugs, &self.summaries, &mut rest);
        let joined = both(|side| {
            matching::units::join_skeletons(&self.debugs[side], &mut self.summaries[side], &mut rest[side])
        });
        if joined.contains(&true) {
            pairs.extend(matching::units::pair(self.program, &self.debugs, &self.summaries, &mut rest));
            pairs.sort_unstable();
        }
        options.progress.expect(pairs.len());
        let compare = |(number, &pair): (usize, &[usize; 2])| {
            reading(&self.debugs[0], pair[0]);
            let mut outcome = Outcome { number: self.pairs.len() + number, ..Outcome::default() };
            if let Err(trouble) = matching::unit_pair::compare(self, pair, &mut outcome) {
                outcome = Outcome { drafts: vec![self.unreadable(Side::A, pair[0], &trouble)], ..Outcome::default() };
            }
            options.progress.step();
            outcome
        };
        let outcomes: Vec<_> = pairs.par_iter().enumerate().with_max_len(4).map(compare).collect();
        self.outcomes.extend(outcomes);
        self.pairs.extend(pairs);
        let lone = |side: Side, unit: usize| {
            let draft = |kind, difference: InDebug| {
                Draft::debug(Class::Semantic, kind, self.unit_name(side, unit), difference).only_on(side)
            };
            match self.debugs[side].units.entries[unit].signature() {
                Some(_) => draft(Kind::Type, InDebug::TypeUnit).follows(Origin::Failure),
                None => draft(Kind::Unit, InDebug::Unit),
            }
        };
        Side::both().flat_map(|side| rest[side].iter().map(move |&unit| lone(side, unit))).collect()
    }

    fn unreadable(&self, side: Side, unit: usize, trouble: &Trouble) -> Draft {
        let reason = match trouble.downcast_ref() {
            Some(gimli::Error::TooManyIterations) => {
                format!("an expression nests deeper than the limit of {}", limits::EXPRESSION_NESTING)
            }
            _ => trouble.to_string(),
        };
        Draft::debug(Class::Unknown, Kind::Damage, self.unit_name(side, unit), InDebug::UnreadableUnit)
            .details([Line::note(reason)])
    }

    fn unit_name(&self, side: Side, unit: usize) -> String {
        match self.summaries[side][unit].name {
            b"" => format!("at {:#x}", self.debugs[side].units.entries[unit].header.offset().0),
            name => lossy(name),
        }
    }
}
