//! Two objects or linked files, with the debug files that they name.

use crate::Options;
use crate::cause::{self, Circumstances};
use crate::dwarf::{self, Sources};
use crate::image::{self, Image};
use crate::input::Input;
use crate::input::companion::{self, Found};
use crate::names::lossy;
use crate::program::Program;
use crate::report::{Class, Draft, Kind, Line, Part, Report, SHOWN_PER_GROUP, some_of};
use crate::sequence::{both, both_in_parallel};
use rayon::prelude::*;

/// Gives `None` unless both are in a format that is understood.
pub fn compare(inputs: [Input; 2], options: &Options) -> Option<Report> {
    let same_bytes = inputs[0].data.len() == inputs[1].data.len()
        && inputs[0].data.par_chunks(1 << 22).zip(inputs[1].data.par_chunks(1 << 22)).all(|(a, b)| a == b);
    if same_bytes && !image::may_name_companions(inputs[0].data) {
        return Some(Report::default());
    }
    let store = companion::Store::default();
    let images = match both_in_parallel(|side| image::load(inputs[side].data)) {
        [Some(Ok(a)), Some(Ok(b))] => [a, b],
        _ if same_bytes => return Some(Report::default()),
        [None, _] | [_, None] => return None,
        loaded => {
            let reasons =
                (0..2).filter_map(|side| Some(Line::on(side, loaded[side].as_ref()?.as_ref().err()?.to_string())));
            return Some(
                [Draft::new(Class::Unknown, Kind::Damage, "headers", "the file's headers cannot be read")
                    .details(reasons)]
                .into_iter()
                .collect(),
            );
        }
    };
    let found = companion::find(inputs, images.each_ref(), options, &store);
    let notes = found.notes();
    let mut report = match same_bytes && found.same_bytes() {
        true => found.drafts.into_iter().collect(),
        false => with_companions(images, found, options, &|| {
            inputs.iter().filter_map(|input| input.map).chain(store.iter()).for_each(|map| map.release())
        }),
    };
    report.notes.extend(notes);
    Some(report)
}

fn with_companions<'a>(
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
            Draft::debug(Class::Unknown, Kind::Damage, name, format!("{name} cannot be read"))
                .details([Line::on(side, "it is damaged")])
        }));
        companions
    });

    release();
    let program = Program::new(images.each_ref(), options);
    release();
    let sources_of = |side: usize| Sources::new(program.sides[side].image, &companions[side]);
    let of_program = || {
        let drafts = program.findings();
        // Indexing the units takes one thread, so it is done beside their comparison.
        let has_code = drafts.iter().any(|draft| draft.finding.kind == Kind::Code && draft.listing.is_some());
        (drafts, has_code.then(|| sources_of(0)))
    };
    let ((in_program, sources), in_dwarf) =
        rayon::join(of_program, || dwarf::compare(&program, &companions, options, release));
    drafts.extend(in_program.into_iter().chain(in_dwarf.drafts));
    if !drafts.iter().any(Draft::fails) {
        drafts.extend(in_dwarf.echoes);
    }
    if drafts.iter().all(|draft| draft.finding.kind == Kind::Id) {
        drafts.extend(unexplained(images.each_ref(), drafts.is_empty()));
    }
    let circumstances = Circumstances {
        is_linked: images[0].is_linked(),
        has_rust: program.sides[0].has_rust,
        has_debug_info: images[0].debug.has_units(),
        missing,
    };
    let (causes, mut drafts) = cause::explain(drafts, &circumstances);
    illustrate(&program, [sources, None], sources_of, &mut drafts, options);
    let mut report = Report::explained(causes, drafts);
    report.notes.extend(program.notes());
    if !options.brief {
        let moves = program.moves().map(|(name, ranges, fate)| (name, ranges, fate.is_reported()));
        report.pictures.extend(crate::Picture::new(moves));
    }
    report
}

/// Says where the bytes differ when everything that they mean was shown to be the same.
fn unexplained(images: [&Image; 2], is_needed: bool) -> Option<Draft> {
    let holds_id = |name: &[u8]| {
        !is_needed
            && [&b"build-id"[..], b"link", b"group", b"buildid"]
                .iter()
                .any(|part| memchr::memmem::find(name, part).is_some())
    };
    let differing: Vec<_> =
        images[0].parts.iter().zip(&images[1].parts).filter(|(a, b)| a != b && !holds_id(&a.0)).collect();
    let sorted = |bytes: &[u8]| {
        let mut strings: Vec<_> =
            bytes.split(|&byte| byte == 0).filter(|text| !text.is_empty()).map(<[u8]>::to_vec).collect();
        strings.sort_unstable();
        strings
    };
    let is_debug = |name: &[u8]| memchr::memmem::find(name, b"debug").is_some();
    let part = if !differing.is_empty() && differing.iter().all(|(a, _)| is_debug(&a.0)) {
        Part::Debug
    } else {
        Part::Program
    };
    let names = some_of(differing.iter().map(|(a, _)| lossy(&a.0)));
    let has_permuted_strings = differing.iter().any(|(a, b)| a.0.ends_with(b"str") && sorted(a.1) == sorted(b.1));
    let is_resized = images[0].parts.len() != images[1].parts.len()
        || differing.iter().any(|(a, b)| a.1.len() != b.1.len() && is_debug(&a.0));
    let draft = match () {
        _ if !is_needed && !has_permuted_strings => return None,
        _ if is_resized && !has_permuted_strings => Draft::new(
            Class::Equivalent,
            Kind::Encoding,
            "tables",
            format!(
                "the same content is written another way in {}",
                if names.is_empty() { "the section table" } else { &names }
            ),
        ),
        _ if differing.is_empty() => Draft::new(
            Class::Ordering,
            Kind::Layout,
            "padding",
            "the same sections lie at other offsets or addresses, or with other padding",
        ),
        _ => Draft::new(
            Class::Ordering,
            Kind::Layout,
            "tables",
            format!("entries, addresses or padding change places in {names}"),
        ),
    };
    Some(draft.part(part))
}

/// Disassembles for the findings that will be shown, and finds their source lines.
fn illustrate<'a>(
    program: &Program,
    mut sources: [Option<Sources<'a>>; 2],
    sources_of: impl Fn(usize) -> Sources<'a>,
    drafts: &mut [Draft],
    options: &Options,
) {
    let mut seen = foldhash::HashMap::<_, usize>::default();
    let is_shown = |draft: &&mut Draft| {
        let earlier = seen.entry((draft.finding.class, draft.finding.kind, draft.finding.cause.is_some())).or_default();
        *earlier += 1;
        draft.listing.is_some() && (!options.brief || *earlier <= SHOWN_PER_GROUP)
    };
    let mut shown: Vec<_> = drafts.iter_mut().filter(is_shown).collect();
    let render = |draft: &mut &mut Draft| {
        let (lines, first) = program.render(draft.listing.as_ref()?);
        draft.finding.details.extend(lines);
        (0..2).find_map(|side| Some((side, first[side]?)))
    };
    let addresses: Vec<_> = shown.par_iter_mut().map(render).collect();
    for (draft, (side, address)) in
        shown.into_iter().zip(addresses).filter_map(|(draft, address)| Some((draft, address?)))
    {
        if let Some((source, chain)) = sources[side].get_or_insert_with(|| sources_of(side)).find(address) {
            draft.finding.source = Some(source);
            draft.finding.details.splice(0..0, chain);
        }
    }
}
