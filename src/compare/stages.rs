//! Runs the stages on two images: the program, debug information, and causes.

use crate::debug::companion::Found;
use crate::debug::{self, Sources};
use crate::explain::{self, Circumstances};
use crate::image::Image;
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind, Line, Options, Report};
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
        let has_code = drafts.iter().any(|draft| draft.kind == Kind::Code && draft.listing.is_some());
        (drafts, has_code.then(|| sources_of(Side::A)))
    };
    let ((in_program, sources), (in_dwarf, details)) =
        rayon::join(of_program, || debug::compare(&program, &companions, options, release));
    drafts.extend(in_program.into_iter().chain(in_dwarf));
    if drafts.iter().all(|draft| draft.kind == Kind::Id) {
        drafts.extend(program.remainder(drafts.is_empty()));
    }
    let circumstances = Circumstances {
        is_linked: images[0].is_linked(),
        has_rust: program.graphs[0].has_rust,
        has_debug_info: images[0].debug.has_units(),
        missing,
    };
    let mut drafts = explain::fold(drafts, &circumstances);
    illustrate(&program, &details, [sources, None], sources_of, &mut drafts, options);
    let mut report = Report::from_iter(drafts);

    if !options.brief {
        let moves = program.moves().map(|(name, ranges, fate)| (name, ranges, fate.is_reported()));
        report.pictures.extend(crate::Picture::new(moves));
    }
    report
}

/// Disassembles for the findings that will be shown, and finds their source lines.
fn illustrate<'a>(
    program: &Program,
    details: &debug::Details,
    mut sources: [Option<Sources<'a>>; 2],
    sources_of: impl Fn(Side) -> Sources<'a>,
    drafts: &mut [Draft],
    options: &Options,
) {
    let mut shown = explain::detailed(drafts, options);
    details.fill(shown.iter_mut().map(|draft| &mut **draft));
    let render = |draft: &mut &mut Draft| {
        let (lines, first) = program.render(draft.listing.as_ref()?);
        draft.details.extend(lines);
        Side::both().find_map(|side| Some((side, first[side]?)))
    };
    let addresses: Vec<_> = shown.par_iter_mut().map(render).collect();
    for (draft, (side, address)) in
        shown.into_iter().zip(addresses).filter_map(|(draft, address)| Some((draft, address?)))
    {
        if let Some((source, chain)) = sources[side].get_or_insert_with(|| sources_of(side)).find(address) {
            draft.source = Some(source);
            draft.details.splice(0..0, chain);
        }
    }
}
