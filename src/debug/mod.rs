//! Canonical DIEs, locations, lines and macros, and their comparison.
//!
//! Units are paired, and each pair is compared on its own, in parallel. What crosses units is settled
//! afterwards: references, and functions of which another unit describes the surviving copy.

mod across;
mod attributes;
mod describe;
mod differences;
mod entities;
mod expression;
mod files;
mod indexes;
mod lines;
pub mod listing;
mod locations;
mod macros;
mod matching;
mod outcome;
mod permutations;
mod ranges;
mod rewritten;
mod shifts;
mod source;
mod spotlight;
mod stride;
mod tags;
mod tree;
mod unit_pair;
mod unit_pairing;
mod units;

pub use source::Sources;
pub use units::{Companions, Skeleton, skeletons, split_ids};

use crate::model::{Class, Draft, Kind, Line, Options};
use crate::program::Program;
use crate::util::sequence::{both, both_in_parallel};
use crate::util::text::lossy;
use crate::util::{SIDES, Side};
use attributes::Debug;
use outcome::Outcome;
use rayon::prelude::*;
use spotlight::Spotlight;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use unit_pairing::Summary;
use units::Units;

#[derive(Default)]
pub struct Findings {
    pub drafts: Vec<Draft>,
    /// Findings that count only if nothing else fails, since any change may bring them about.
    pub echoes: Vec<Draft>,
}

/// Both sides' units, and what comparing each pair gave.
struct Compared<'c, 'a> {
    program: &'c Program<'a>,
    /// To be called before a unit is read.
    reading: &'c (dyn Fn(&Debug, usize) + Sync),
    debugs: [Debug<'a>; 2],
    texts: stride::EqualTexts,
    spotlight: Spotlight,
    summaries: [Vec<Summary<'a>>; 2],
    pairs: Vec<[usize; 2]>,
    outcomes: Vec<Outcome>,
}

/// `release` gives back the inputs' pages, and is called now and then.
pub fn compare<'a>(
    program: &'a Program<'a>,
    companions: &'a [Companions; 2],
    options: &Options,
    release: &(dyn Fn() + Sync),
) -> Findings {
    let images = program.images();
    let files = both(|side| {
        [images[side]].into_iter().chain(&companions[side].alternate).chain(&companions[side].split).collect::<Vec<_>>()
    });
    let same_bytes = || {
        files[0].len() == files[1].len()
            && files[0].iter().zip(&files[1]).all(|(a, b)| a.debug.iter().eq(b.debug.iter()))
    };
    if program.is_unmoved() && same_bytes() {
        return Findings::default();
    }
    if images[0].debug.has_units() != images[1].debug.has_units() {
        let draft = Draft::debug(Class::Semantic, Kind::Unit, "debug information", "debug information")
            .only_on(Side::second_if(images[1].debug.has_units()));
        return Findings { drafts: vec![draft], echoes: Vec::new() };
    }
    let mut debugs = both_in_parallel(|side| Debug {
        image: images[side],
        places: &program.places[side],
        units: Units::new(images[side], &companions[side]),
        partial: Vec::new(),
    });
    let (read, stretch) = (AtomicUsize::new(0), (images[0].debug.get(".debug_info").len() / 8).max(1 << 20));
    let reading = |debug: &Debug, unit: usize| {
        let size = debug.units.entries[unit].header.unit_length();
        if read.fetch_add(size, Relaxed) % stretch + size >= stretch {
            release();
        }
    };
    let summaries = both_in_parallel(|side| {
        (0..debugs[side].units.entries.len())
            .into_par_iter()
            .inspect(|&unit| reading(&debugs[side], unit))
            .map(|unit| unit_pairing::summarize(&debugs[side], unit))
            .collect::<Vec<_>>()
    });
    for side in SIDES {
        debugs[side].partial = summaries[side].iter().map(|summary| summary.is_partial).collect();
    }
    let mut compared = Compared {
        program,
        reading: &reading,
        texts: stride::EqualTexts::new(images.map(|image| image.debug.get(".debug_str"))),
        spotlight: Spotlight::new(options.brief),
        debugs,
        summaries,
        pairs: Vec::new(),
        outcomes: Vec::new(),
    };
    let mut findings = Findings::default();
    compared.units(compared.select(|side, unit| !compared.summaries[side][unit].is_partial), options, &mut findings);
    let imported = both(|side| {
        compared.outcomes.iter().flat_map(|outcome| &outcome.imports[side]).copied().collect::<foldhash::HashSet<_>>()
    });
    compared.units(
        compared.select(|side, unit| compared.summaries[side][unit].is_partial && !imported[side].contains(&unit)),
        options,
        &mut findings,
    );
    if imported[0].len() != imported[1].len() {
        let counts = imported.each_ref().map(|units| crate::util::text::count(units.len(), "partial unit"));
        findings.drafts.push(
            Draft::debug(
                Class::Equivalent,
                Kind::Encoding,
                "partial units",
                "shared DIEs are in partial units, as dwz makes them",
            )
            .values(counts),
        );
    }
    across::settle(&mut compared, &mut findings);

    // A macro in a header, or a flag of the compiler, differs in every unit alike.
    let mut told = foldhash::HashSet::default();
    findings.drafts.retain(|draft| {
        told.insert(crate::util::digest::digest((&draft.subject, &draft.difference, draft.change, &draft.details)))
    });
    let entities = compared.outcomes.into_iter().flat_map(|outcome| outcome.entities);
    findings.drafts.splice(0..0, compared.spotlight.select(entities));
    findings
}

impl Compared<'_, '_> {
    fn select(&self, wanted: impl Fn(Side, usize) -> bool) -> [Vec<usize>; 2] {
        both(|side| {
            (0..self.summaries[side].len())
                .filter(|&unit| !self.debugs[side].units.entries[unit].is_alternate && wanted(side, unit))
                .collect()
        })
    }

    fn units(&mut self, mut rest: [Vec<usize>; 2], options: &Options, findings: &mut Findings) {
        let pairs = unit_pairing::pair(self.program, &self.debugs, &self.summaries, &mut rest);
        options.progress.expect(pairs.len());
        let compare = |(number, &pair): (usize, &[usize; 2])| {
            (self.reading)(&self.debugs[0], pair[0]);
            let (mut outcome, turn) = (Outcome::default(), self.spotlight.turn(self.pairs.len() + number));
            if let Err(error) = unit_pair::compare(self.program, &self.debugs, &self.texts, pair, turn, &mut outcome) {
                let name = self.unit_name(Side::A, pair[0]);
                let reason = match error.downcast_ref() {
                    Some(gimli::Error::TooManyIterations) => {
                        format!(
                            "an expression nests deeper than the limit of {}",
                            crate::util::limits::EXPRESSION_NESTING
                        )
                    }
                    _ => error.to_string(),
                };
                outcome = Outcome::default();
                outcome.drafts.push(
                    Draft::debug(Class::Unknown, Kind::Damage, &name, format!("unit {name} cannot be read"))
                        .details([Line::note(reason)]),
                );
            }
            options.progress.step();
            outcome
        };
        let outcomes: Vec<_> = pairs.par_iter().enumerate().with_max_len(4).map(compare).collect();
        self.outcomes.extend(outcomes);
        self.pairs.extend(pairs);
        for (side, units) in Side::both().zip(rest.iter()) {
            for &unit in units {
                let (name, is_type) =
                    (self.unit_name(side, unit), self.debugs[side].units.entries[unit].signature().is_some());
                let draft = Draft::debug(
                    Class::Semantic,
                    if is_type { Kind::Type } else { Kind::Unit },
                    &name,
                    format!("{}unit {name}", if is_type { "type " } else { "" }),
                )
                .only_on(side);
                if is_type { findings.echoes.push(draft) } else { findings.drafts.push(draft) }
            }
        }
    }

    fn unit_name(&self, side: Side, unit: usize) -> String {
        match self.summaries[side][unit].name {
            b"" => format!("at {:#x}", self.debugs[side].units.entries[unit].header.offset().0),
            name => lossy(name),
        }
    }
}

/// Whether two addresses in expressions agree. Changed code and data own whatever points into them.
fn same_address(program: &Program, addresses: [u64; 2], is_home: bool) -> bool {
    let is_owned = |side: Side| {
        let places = &program.places[side];
        places
            .index_at(addresses[side])
            .is_some_and(|at| places.spans[at].fate.is_reported() && places.is_accounted(at))
    };
    is_owned(Side::A) && is_owned(Side::B)
        || if is_home { program.same_home(addresses) } else { program.same_value(addresses) }
}
