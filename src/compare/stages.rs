//! Runs the stages on two images: the program, debug information, and causes.

use crate::debug::companion::Found;
use crate::debug::{self, Sources};
use crate::explain::{self, Circumstances};
use crate::image::Image;
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind, Line, Options, Report};
use crate::model::{Clue, Source};
use crate::program::Program;
use crate::util::Side;
use crate::util::sequence::both;
use rayon::prelude::*;

pub fn with_companions<'a>(
    mut images: [Image<'a>; 2],
    found: Found<'a>,
    options: &Options,
    release: &(dyn Fn() + Sync),
) -> Report {
    let (mut drafts, missing) = (found.drafts, found.sides[0].missing.clone());
    let mut sides = found.sides;
    let companions = both(|side| {
        let (companions, damaged) = std::mem::take(&mut sides[side]).attach(&mut images[side]);
        drafts.extend(damaged.iter().map(|name| {
            Draft::debug(Class::Unknown, Kind::Damage, name, InProgram::Unreadable)
                .details([Line::on(side, "it is damaged")])
        }));
        companions
    });

    release();
    let program = Program::new(images.each_ref(), options);
    release();
    let sources_of = |side: Side| Sources::new(program.graphs[side].image, &companions[side]);
    let of_program = || {
        let drafts = program.findings();
        // Indexing the units takes one thread, so it is done beside their comparison.
        let has_code = drafts.iter().any(|draft| draft.kind == Kind::Code && !draft.listings.is_empty());
        (drafts, [has_code.then(|| sources_of(Side::A)), None])
    };
    let ((in_program, mut sources), (in_dwarf, details, of_changes)) =
        rayon::join(of_program, || debug::compare(&program, &companions, options, release));
    let unexplained = in_program.iter().all(|draft| draft.class.is_calm()).then(|| program.changed_in_place());
    drafts.extend(in_program.into_iter().chain(unexplained.flatten()).chain(in_dwarf));
    if drafts.iter().all(|draft| draft.kind == Kind::Id) {
        drafts.extend(program.remainder(drafts.is_empty()));
    }
    let circumstances = Circumstances::of(&program, missing);
    let mut source_at = |side: Side, address| sources[side].get_or_insert_with(|| sources_of(side)).find(address);
    for draft in &mut drafts {
        if let Some(Clue::Renumbered(numbers)) = &mut draft.clue {
            for number in numbers {
                let [a, b] = both(|side| source_at(side, number.addresses[side]));
                number.sources = a.zip(b).map(|(a, b)| [a.0, b.0]);
            }
        }
    }
    let mut drafts = explain::fold(drafts, &circumstances);
    let all = drafts.len();
    let mut shown = explain::detailed(&mut drafts, options);
    let is_abridged = shown.len() < all && !options.brief;
    illustrate(&program, &details, source_at, &mut shown);
    debug::spell_values(program.images(), &companions[0], &mut shown);
    let mut report = Report::from_iter(drafts);
    if let Some(most) = options.most_detailed.filter(|_| is_abridged) {
        report.notes.push(format!(
            "only the first {most} findings of each class, kind and cause have details; --all gives them for all"
        ));
    }

    let is_measured = options.coverage || options.gate.max_coverage_loss.is_some();
    report.coverage.extend(if is_measured { debug::coverage::of_all(&program, &companions) } else { of_changes });
    if options.functions {
        report.functions = program.functions();
    }
    if !options.brief {
        let moves = program.moves().map(|(name, ranges, fate)| (name, ranges, fate.is_reported()));
        report.pictures.extend(crate::Picture::new(moves));
    }
    report
}

/// Disassembles for the findings that will be shown, and finds their source lines.
fn illustrate(
    program: &Program,
    details: &debug::Details,
    mut source_at: impl FnMut(Side, u64) -> Option<(Source, Option<Line>)>,
    shown: &mut [&mut Draft],
) {
    details.fill(shown.iter_mut().map(|draft| &mut **draft));
    let render = |draft: &mut &mut Draft| {
        let (lines, focus) = program.render(&draft.listings);
        draft.details.extend(lines);
        focus
    };
    let foci: Vec<_> = shown.par_iter_mut().map(render).collect();
    for (draft, focus) in shown.iter_mut().zip(foci) {
        if let Some((source, chain)) = focus.and_then(|(side, address)| source_at(side, address)) {
            draft.source = Some(source);
            draft.details.splice(0..0, chain);
        }
    }
}
