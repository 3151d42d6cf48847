//! Two directories, with their files paired by relative path.

use super::{Place, queue, renames};
use crate::input::tree::{ACTING_BITS, Entry, spelled, walk};
use crate::input::{Contents, Input, nature};
use crate::model::difference::InContainer;
use crate::model::{Class, Draft, Error, File, Kind, Line, Options, Pattern, Picture, Report, Share, Stage};
use crate::util::paths::same_under;
use crate::util::{SIDES, Side};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

struct Pair<'a> {
    path: &'a Path,
    name: String,
    entries: [Option<&'a Entry>; 2],
    /// For a file that only the second has, the one of the first that seems to be it under another name.
    formerly: Option<(&'a Path, &'a Entry)>,
}

pub fn compare(roots: [&Path; 2], options: &Options) -> Result<Report, Error> {
    let read = |root: &Path| {
        walk(root, |path| options.excludes(path)).map_err(|source| Error::Read { path: root.into(), source })
    };
    let trees = [read(roots[0])?, read(roots[1])?];
    let unreadable = |path: &Path| trees.iter().any(|tree| matches!(tree.get(path), Some(Entry::Unreadable(_))));
    let paths: BTreeSet<_> = trees.iter().flat_map(|tree| tree.keys()).collect();
    let packages: Vec<_> =
        options.include.iter().filter_map(parts).filter(|it| !it.1.is_negated()).map(|it| it.0).collect();
    let mut pairs: Vec<_> = paths
        .into_iter()
        // Nobody knows what an unreadable directory holds, so it is included whatever the patterns say.
        .filter(|path| options.includes(path) || unreadable(path) || packages.iter().any(|it| it.matches(path)))
        .filter(|path| !path.ancestors().skip(1).any(unreadable))
        .map(|path| Pair {
            path,
            name: spelled(path),
            entries: trees.each_ref().map(|tree| tree.get(path)),
            formerly: None,
        })
        .filter(|pair| !pair.is_only_a_container())
        .collect();
    if pairs.is_empty() {
        return Err(Error::NoFiles { paths: roots.map(Path::to_owned) });
    }

    find_renamed(&mut pairs, roots);

    let mut report = Report { notes: left_out(options), ..Report::default() };
    if let Some(shard) = options.shard {
        let mappings = options.path_maps.iter().flat_map(|(old, new)| [old, new]);
        report.shard = Some(Share::new(shard, pairs.iter().map(|pair| &pair.name).chain(mappings)));
        pairs.retain(|pair| shard.takes(&pair.name));
    }
    // Only a few pictures are kept, and those of all files would not fit in memory.
    let pictures = Mutex::new(Vec::new());
    let compare = |pair: &Pair| {
        let (mut report, stage) = pair.compare(roots, options);
        report.settle();
        report.within_file(File { path: pair.name.clone(), class: report.verdict, stage });
        let mut kept = pictures.lock().expect("no thread has panicked");
        kept.extend(std::mem::take(&mut report.pictures));
        Picture::select(&mut kept);
        report
    };
    for one in queue::map(&pairs, &options.progress, compare) {
        report.absorb(one);
    }
    report.pictures = pictures.into_inner().expect("no thread has panicked");
    Ok(report)
}

fn find_renamed(pairs: &mut [Pair], roots: [&Path; 2]) {
    let is_lone = |pair: &Pair, side: Side| {
        matches!(pair.entries[side], Some(Entry::File { .. })) && pair.entries[side.other()].is_none()
    };
    let mut lone = SIDES.map(|side| (0..pairs.len()).filter(|&at| is_lone(&pairs[at], side)).collect());
    let soname =
        |side: Side, at: usize| renames::soname(&Contents::open_regular(&roots[side].join(pairs[at].path)).ok()?);
    for [old, new] in renames::pair(&mut lone, |_, at| (&pairs[at].name, "file"), soname) {
        pairs[new].formerly = pairs[old].entries[0].map(|entry| (pairs[old].path, entry));
    }
}

/// The patterns for a package and for its entries, from one that is written `PACKAGE!/PATH`.
pub fn parts(pattern: &Pattern) -> Option<(Pattern, Pattern)> {
    let (sign, text) = pattern.as_str().split_at(usize::from(pattern.is_negated()));
    let (package, path) = text.split_once("!/")?;
    Some((package.parse().ok()?, format!("{sign}/{path}").parse().ok()?))
}

pub fn left_out(options: &Options) -> Vec<String> {
    let note = |(patterns, wording): (&[Pattern], &str)| {
        let patterns: Vec<_> = patterns.iter().map(Pattern::as_str).collect();
        (!patterns.is_empty()).then(|| format!("{wording}: {}", patterns.join(", ")))
    };
    [(&options.include[..], "only these files were compared"), (&options.exclude[..], "these files were not compared")]
        .into_iter()
        .filter_map(note)
        .collect()
}

impl Pair<'_> {
    /// Whether it is a directory that its entries speak for.
    fn is_only_a_container(&self) -> bool {
        use Entry::Directory;
        match self.entries {
            [Some(Directory { mode: a, .. }), Some(Directory { mode: b, .. })] => (a ^ b) & ACTING_BITS == 0,
            [Some(Directory { empty, .. }), None] | [None, Some(Directory { empty, .. })] => !empty,
            _ => false,
        }
    }

    fn compare(&self, roots: [&Path; 2], options: &Options) -> (Report, Stage) {
        let differs = |difference| Draft::new(Class::Semantic, Kind::File, &self.name, difference);
        let draft = match self.entries {
            [Some(Entry::Unreadable(why)), _] => Some(self.unreadable(Side::A, why)),
            [_, Some(Entry::Unreadable(why))] => Some(self.unreadable(Side::B, why)),
            [None, Some(entry)] if let Some((former, former_entry)) = self.formerly => {
                let renamed = Pair { entries: [Some(former_entry), Some(entry)], name: self.name.clone(), ..*self };
                let (mut report, _) = renamed.compare(roots, options);
                let note = Line::note(format!("it was compared with {}", spelled(former)));
                report.findings.insert(
                    0,
                    differs(InContainer::Lone(entry.noun().to_owned())).only_on(Side::B).details([note]).into(),
                );
                return (report, Stage::Other);
            }
            [Some(entry), None] | [None, Some(entry)] => Some(
                differs(InContainer::Lone(entry.noun().to_owned())).only_on(Side::second_if(self.entries[0].is_none())),
            ),
            [Some(&Entry::File { mode: a }), Some(&Entry::File { mode: b })] => {
                let (mut report, stage) = self.contents(roots, options);
                let values = [a, b].map(|mode| format!("mode {mode:04o}"));
                if (a ^ b) & ACTING_BITS != 0 {
                    report.findings.push(differs(InContainer::Mode).values(values).into());
                } else if a != b {
                    report
                        .notes
                        .push("the permissions of some files differ, which the umask of a build decides".into());
                }
                return (report, stage);
            }
            [Some(Entry::Directory { mode: a, .. }), Some(Entry::Directory { mode: b, .. })] => {
                Some(differs(InContainer::Mode).values([a, b].map(|mode| format!("mode {mode:04o}"))))
            }
            [Some(Entry::Link(a)), Some(Entry::Link(b))] if a.as_os_str() != b.as_os_str() => {
                let targets = [a, b].map(|target| target.display().to_string());
                let draft = match same_under(&options.path_maps, [a, b].map(|it| it.as_os_str().as_encoded_bytes())) {
                    true => Draft::new(Class::Metadata, Kind::Path, &self.name, InContainer::Link { is_mapped: true }),
                    false => differs(InContainer::Link { is_mapped: false }),
                };
                Some(draft.values(targets))
            }
            [Some(a), Some(b)] if a != b => {
                Some(differs(InContainer::EntryType).values([a, b].map(|entry| entry.noun().to_owned())))
            }
            _ => None,
        };
        (draft.into_iter().collect(), Stage::Other)
    }

    fn contents(&self, roots: [&Path; 2], options: &Options) -> (Report, Stage) {
        let paths = [roots[0].join(self.formerly.map_or(self.path, |it| it.0)), roots[1].join(self.path)];
        let (side, why) = match paths.each_ref().map(|path| Contents::open_regular(path)) {
            [Ok(a), Ok(b)] => {
                let inputs = [
                    Input { data: &a, path: Some(&paths[0]), map: Some(&a) },
                    Input { data: &b, path: Some(&paths[1]), map: Some(&b) },
                ];
                let stage = |data| nature::identify(data).map_or(Stage::Other, |(_, stage)| stage);
                return (super::outermost(inputs, Place::Installed, &[self.path], options), stage(&a).min(stage(&b)));
            }
            [Err(why), _] => (Side::A, why),
            [_, Err(why)] => (Side::B, why),
        };
        (Report::from_iter([self.unreadable(side, &why.to_string())]), Stage::Other)
    }

    fn unreadable(&self, side: Side, why: &str) -> Draft {
        Draft::new(Class::Unknown, Kind::Damage, &self.name, InContainer::Unreadable { side, why: why.to_owned() })
    }
}
