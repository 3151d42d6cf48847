//! What Go programs tell their runtime: how each function is traced, and how the program was built.

use super::{Fate, Match, Program};
use crate::arch::kind;
use crate::image::go::{DROPPED, GoTables, Setting, Traceback};
use crate::model::difference::InProgram;
use crate::model::{Class, Clue, Draft, Kind, Line, Origin, Place, Reason, diff_lines};
use crate::util::Side;
use crate::util::paths::same_under;
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::{lossy, some_of};
use std::collections::{BTreeMap, BTreeSet};

/// What a method table holds for a method that the linker dropped.
const UNREACHABLE: &[u8] = b"runtime.unreachableMethod";

pub fn compare(program: &Program) -> Vec<Draft> {
    let [Some(a), Some(b)] = program.images().map(|image| image.go.as_ref()) else { return Vec::new() };
    let mut drafts = tracebacks(program, [a, b]);
    drafts.extend(build([&a.build, &b.build]));
    if a.collected != b.collected {
        let subject = "the variables that Go's collector scans";
        drafts.push(Draft::new(Class::Semantic, Kind::Data, subject, InProgram::Fact).follows(Origin::Failure));
    }
    drafts
}

/// Whether two descriptors of a type, or two method tables, differ only in which methods the linker kept.
pub fn keep_other_methods(program: &Program, matched: &Match) -> bool {
    let (graphs, starts) = (&program.graphs, matched.starts());
    let size = matched.ranges[0].end - starts[0];
    let reference = |side: Side, offset: u64| {
        let at = starts[side] + offset;
        graphs[side].references_in(at..at + 1).iter().find(|it| it.width > 0)
    };
    let is_dropped = |side: Side, offset: u64| match reference(side, offset) {
        Some(slot) => {
            graphs[side].layout.index_at(slot.target).and_then(|it| graphs[side].identity(it)) == Some(UNREACHABLE)
        }
        None => graphs[side].image.word(starts[side] + offset, 4) == Some(DROPPED),
    };
    let is_method = |side: Side, offset: u64| reference(side, offset).is_some_and(|it| it.kind == kind::OFFSET);
    let is_linkers_choice =
        |offset: u64| Side::both().any(|side| is_dropped(side, offset) && is_method(side.other(), offset));
    let agrees = |offset: u64| match both(|side| reference(side, offset)) {
        [Some(a), Some(b)] if program.agree_exactly([a, b]) => true,
        [a, b] => {
            let [one, other] = both(|side| graphs[side].image.word(starts[side] + offset, 4));
            one == other && [a, b].iter().flatten().all(|it| it.is_tentative())
        }
    };
    let mut words = (0..size).step_by(4);
    graphs[0].image.go.is_some()
        && graphs[0].is_literal(matched.atoms[0] as usize)
        && size == matched.ranges[1].end - starts[1]
        && words.clone().any(is_linkers_choice)
        && words.all(|offset| is_linkers_choice(offset) || agrees(offset))
}

fn tracebacks(program: &Program, tables: [&GoTables; 2]) -> Vec<Draft> {
    let span = |side: Side, it: &Traceback| program.places[side].at(it.start);
    let is_kept = |side: Side, it: &Traceback| span(side, it).is_some_and(|span| span.fate == Fate::Same);
    let mut kept = both(|side| tables[side].tracebacks.iter().filter(|it| is_kept(side, it)).collect::<Vec<_>>());
    let pairs = pair_by(&mut kept, Ties::InOrder, |side, it| Some(span(side, it)?.locate(it.start)));
    let frame = |side: Side, it: &Traceback| {
        Draft::new(Class::Semantic, Kind::Unwind, program.graphs[side].place(it.start), InProgram::Unwind)
    };
    let mut drafts: Vec<_> =
        Side::both().flat_map(|side| kept[side].iter().map(move |it| frame(side, it).only_on(side))).collect();
    let edited: BTreeSet<_> = Side::both()
        .flat_map(|side| tables[side].tracebacks.iter().filter(move |it| !is_kept(side, it)))
        .flat_map(|it| &it.files)
        .collect();
    let (mut paths, mut shifted) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
    for [a, b] in pairs {
        if a.frame != b.frame {
            let note = Line::note("its name, frame, stack maps or inlined calls differ in .gopclntab");
            drafts.push(frame(Side::A, a).details([note]));
        } else if a.lines != b.lines || a.files.len() != b.files.len() {
            let follows_edit = a.files.iter().any(|file| edited.contains(file));
            shifted.entry((a.files.first().copied().unwrap_or_default(), follows_edit)).or_default().push(a.start);
        }
        for (&one, &other) in
            a.files.iter().zip(&b.files).filter(|(one, other)| one != other && a.files.len() == b.files.len())
        {
            // One finding stands for all the files under two directories.
            let shared = one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
            paths.entry([one, other].map(|path| &path[..path.len() - shared])).or_insert([one, other]);
        }
    }
    drafts.extend(paths.into_values().map(|paths| {
        let class = if same_under(&program.options.path_maps, paths) { Class::Metadata } else { Class::Semantic };
        Draft::new(class, Kind::Path, "source paths in .gopclntab", InProgram::Fact)
            .texts(paths.map(lossy), Place::Data)
    }));
    drafts.extend(shifted.into_iter().map(|((file, follows_edit), starts)| {
        let (file, names) = (lossy(file), some_of(starts.iter().map(|&start| program.graphs[0].place(start))));
        let draft =
            Draft::new(Class::Semantic, Kind::LineShift, format!("lines of {file} in .gopclntab"), InProgram::Fact);
        Draft {
            follows: follows_edit.then_some(Origin::Edit),
            ..draft.clue(Clue::Shifted(file)).details([Line::note(names)])
        }
    }));
    drafts
}

/// One finding for each cause: the release of Go, the checkout, each module, and the flags.
fn build(settings: [&[Setting]; 2]) -> Vec<Draft> {
    #[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
    enum Topic<'d> {
        Release,
        Checkout,
        Module(&'d [u8]),
        Flags,
        Other,
    }
    let mut topics = BTreeMap::<_, [Vec<String>; 2]>::new();
    for side in Side::both() {
        let is_stamped = settings[side].iter().any(|it| matches!(it, Setting::Build { key: b"vcs", .. }));
        let main = settings[side].iter().find(|it| matches!(it, Setting::Module { .. }));
        for setting in settings[side] {
            let (topic, text) = match *setting {
                Setting::Version(text) => (Topic::Release, lossy(text)),
                // Its version is made of the commit.
                Setting::Module { version, .. } if is_stamped && main == Some(setting) => {
                    (Topic::Checkout, lossy(version))
                }
                Setting::Module { path, version } => (Topic::Module(path), lossy(version)),
                Setting::Build { key, value } => (
                    if key.starts_with(b"vcs") { Topic::Checkout } else { Topic::Flags },
                    lossy(&[key, b"=", value].concat()),
                ),
                Setting::Other(text) => (Topic::Other, lossy(text)),
            };
            topics.entry(topic).or_default()[side].push(text.replace('\t', " ").trim_end().to_owned());
        }
    }
    let note = |subject: &str| {
        Draft::new(Class::Semantic, Kind::Note, format!("{subject} in Go's build information"), InProgram::Fact)
    };
    let draft = |(topic, lines): (Topic, [Vec<String>; 2])| {
        let own =
            both(|side| Vec::from_iter(lines[side].iter().filter(|it| !lines[side.other()].contains(it)).cloned()));
        let first_words =
            both(|side| own[side].first().and_then(|it| it.split(' ').next()).unwrap_or_default().to_owned());
        let draft = match topic {
            Topic::Release => {
                return Draft { kind: Kind::Producer, ..note("the release") }.texts(first_words, Place::Headers);
            }
            Topic::Checkout => note("the checkout").because(Reason::Checkout(own)),
            Topic::Module(path) if lines.iter().all(|it| !it.is_empty()) && first_words[0] != first_words[1] => {
                note(&lossy(path)).because(Reason::Dependency { name: lossy(path), versions: first_words })
            }
            Topic::Module(path) => note(&lossy(path)),
            Topic::Flags if own.iter().flatten().all(|it| it.starts_with("-ldflags=") && it.contains("-X")) => {
                note("the flags").because(Reason::LinkedValue)
            }
            Topic::Flags => note("the flags").because(Reason::Flags(own)),
            Topic::Other => note("the lines"),
        };
        draft.details(diff_lines(&lines[0], &lines[1]))
    };
    let mut drafts: Vec<_> = topics.into_iter().filter(|(_, [a, b])| a != b).map(draft).collect();
    drafts.extend((drafts.is_empty() && settings[0] != settings[1]).then(|| note("the order")));
    drafts
}
