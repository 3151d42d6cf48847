//! The bytes of the files that two packages share.

use super::pairing::Pair;
use super::unreadable;
use crate::compare::{Nesting, Place, firmware, queue};
use crate::input::{Contents, Input, nature};
use crate::model::{Options, Picture, Report, Shard, Stage};
use crate::package::{Body, Package};
use crate::util::Side;
use crate::util::sequence::both;
use std::sync::Mutex;

struct Comparer<'p> {
    packages: &'p [Package<'p>; 2],
    /// The ELF files of each side, by path.
    programs: [foldhash::HashMap<&'p str, &'p [u8]>; 2],
    nesting: Nesting<'p>,
    options: &'p Options,
}

/// Also tells whether any differ, be it in another shard.
pub fn compare<'p>(
    packages: &'p [Package<'p>; 2],
    pairs: &[Pair<'p>],
    shard: Option<Shard>,
    nesting: Nesting<'p>,
    options: &'p Options,
) -> (Report, bool) {
    let may_have_firmware = pairs.iter().any(|pair| !firmware::names_of_original(&pair[0].path).is_empty());
    let programs = both(|side| {
        let files = packages[side].entries.iter().filter_map(|entry| Some((entry.path.as_str(), entry.data()?)));
        files.filter(|(_, data)| may_have_firmware && firmware::is_elf(data)).collect()
    });
    let comparer = Comparer { packages, programs, nesting, options };
    let files = pairs.iter().copied().filter(|pair| pair.iter().all(|entry| entry.is_file()));
    let (own, others): (Vec<_>, Vec<_>) = files.partition(|pair| shard.is_none_or(|shard| shard.takes(&pair[0].path)));
    // The links to one file are compared once.
    let (mut groups, mut known) = (Vec::<Vec<Pair>>::new(), foldhash::HashMap::default());
    for pair in own {
        let place = pair.map(|entry| entry.linked_to.as_ref().and(entry.data()).map(std::ptr::from_ref));
        let at = if place.contains(&None) { groups.len() } else { *known.entry(place).or_insert(groups.len()) };
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(pair);
    }
    // Only a few pictures are kept, and those of all files would not fit in memory.
    let pictures = Mutex::new(Vec::new());
    let compare = |links: &Vec<Pair>| {
        let (one, mut report) = (comparer.files(links[0]), Report::default());
        for (mut copy, pair) in std::iter::repeat_n(one, links.len()).zip(links) {
            copy.within_member(&pair[0].path);
            report.absorb(copy);
        }
        let mut kept = pictures.lock().expect("no thread has panicked");
        kept.append(&mut report.pictures);
        Picture::select(&mut kept);
        (!report.findings.is_empty() || !report.notes.is_empty() || !report.functions.is_empty())
            .then(|| Box::new(report))
    };
    let mut report = Report::default();
    queue::map(&groups, &options.progress, compare).into_iter().flatten().for_each(|one| report.absorb(*one));
    report.pictures = pictures.into_inner().expect("no thread has panicked");
    let differs = |[a, b]: &Pair| a.read(|a| b.read(|b| packages[0].store.are_equal([a, b]))) != Some(Some(true));
    let differ = !report.findings.is_empty() || others.iter().any(differs);
    (report, differ)
}

impl Comparer<'_> {
    fn files(&self, pair: Pair) -> Report {
        if self.nesting.budget.passed().is_some() || self.options.progress.is_cancelled() {
            return Report::default();
        }
        let opened = pair
            .map(|entry| if let Body::OnDisk(path) = &entry.body { Some(Contents::open_regular(path)) } else { None });
        let mut inputs = pair.map(|entry| Input { data: entry.data().unwrap_or_default(), path: None, map: None });
        for side in Side::both() {
            match &opened[side] {
                Some(Ok(data)) => inputs[side] = Input { data, path: None, map: Some(data) },
                Some(Err(why)) => return Report::from_iter([unreadable(side, why)]),
                None => {}
            }
        }
        let (files, store) = (inputs.map(|input| input.data), self.packages[0].store);
        // Equal programs may still have debug files that differ.
        if nature::identify(files[0]).is_none_or(|(_, stage)| stage == Stage::Other) && store.are_equal(files) {
            return Report::default();
        }
        let elves = both(|side| {
            let mut names = firmware::names_of_original(&pair[side].path).into_iter();
            let (path, data) = names.find_map(|name| self.programs[side].get_key_value(name.as_str()))?;
            Some((*path, Input { data, path: None, map: None }))
        });
        let mut report = firmware::compare(files, elves, self.options)
            .unwrap_or_else(|| crate::compare::files(inputs, Place::Installed, self.nesting, self.options));
        report.settle();
        store.has_read(files[0].len() + files[1].len());
        report
    }
}
