//! Finds a place for the nameless data that no reference leads to.
//!
//! A linker keeps what nothing uses, and a table may begin before the address that its user takes. Such data is glued
//! to another neighbour on each side. It is paired by content, in runs that are as long as possible.

use super::Walk;
use crate::graph::{AtomKind, Graph};
use crate::image::Purpose;
use crate::program::shape::{Likeness, Measured};
use crate::program::{Program, UNPAIRED};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::limits::{TILE_CANDIDATES, TILE_TRIALS, TILED_BYTES};
use crate::util::sequence::{both, both_in_parallel};
use std::collections::BTreeMap;
use std::ops::Range;

/// The stretches of one side that have no place yet, as their ends by their starts.
struct Leftovers(BTreeMap<u64, u64>);

impl Leftovers {
    fn new(program: &Program, side: Side) -> Self {
        let (this, spoken_for) = (&program.graphs[side], spoken_for(program, side));
        let mut runs = Vec::<(Range<u64>, u32)>::new();
        for (index, atom) in this.layout.atoms.iter().enumerate() {
            let section = this.section(index);
            let is_free = atom.kind == AtomKind::Piece && !atom.named && program.mates[side][index] == UNPAIRED;
            if !is_free || spoken_for[index] || section.data.is_empty() || section.purpose == Purpose::ExceptionTables {
                continue;
            }
            match runs.last_mut().filter(|(run, section)| (run.end, *section) == (atom.start, atom.section)) {
                Some((run, _)) => run.end = atom.end,
                None => runs.push((atom.range(), atom.section)),
            }
        }
        Leftovers(
            runs.into_iter()
                .filter(|(run, _)| !this.is_blank(run.clone()))
                .map(|(run, _)| (run.start, run.end))
                .collect(),
        )
    }

    fn around(&self, address: u64) -> Option<Range<u64>> {
        self.0.range(..=address).next_back().map(|(&start, &end)| start..end).filter(|run| run.contains(&address))
    }

    fn take(&mut self, range: Range<u64>) {
        let Some(run) = self.around(range.start) else { return };
        self.0.remove(&run.start);
        self.0.extend([(run.start, range.start), (range.end, run.end)].into_iter().filter(|(start, end)| start < end));
    }
}

/// The atoms that changed or lone code refers to. They belong to its finding, and cutting them up would hide theirs.
fn spoken_for(program: &Program, side: Side) -> Vec<bool> {
    let layout = &program.graphs[side].layout;
    let mut marks = vec![false; layout.atoms.len()];
    let is_changed = |atom: usize| program.mate(side, atom).is_none_or(|it| it.likeness == Likeness::Different);
    for atom in (0..layout.atoms.len()).filter(|&atom| layout.atoms[atom].is_code() && is_changed(atom)) {
        let references = layout.references_of(atom).iter().filter(|reference| !reference.is_tentative());
        references.filter_map(|reference| layout.index_at(reference.target)).for_each(|used| marks[used] = true);
    }
    marks
}

/// One of these is equal where the same content begins. A word may be an address or a number, and so has two.
fn keys(program: &Program, side: Side, range: Range<u64>) -> impl Iterator<Item = u64> + use<> {
    let this = &program.graphs[side];
    let start = range.start..range.end.min(range.start + 4);
    let references = this.references_in(start.clone());
    let end = references.iter().find(|reference| !reference.is_tentative()).map_or(start.end, |first| first.at);
    let of_bytes =
        (end > start.start).then(|| digest(this.image.bytes(start.start..end).split(|&byte| byte == 0).next()));
    let first = references.first().filter(|first| first.at == start.start);
    of_bytes.into_iter().chain(first.map(|first| digest(program.hint(side, first.target))))
}

/// Where the word or byte at an address ends.
fn end_of_word(this: &Graph, address: u64) -> u64 {
    this.references_in(address..address + 1).iter().fold(address + 1, |end, reference| end.max(reference.end()))
}

/// The addresses in a run at which content can begin.
fn beginnings<'g>(this: &'g Graph, run: Range<u64>) -> impl Iterator<Item = u64> + 'g {
    let mut at = run.start;
    std::iter::from_fn(move || {
        let start = this.first_filled(at..run.end)?;
        at = end_of_word(this, start);
        Some(start)
    })
}

struct Tiler<'p, 'a> {
    program: &'p Program<'a>,
    leftovers: [Leftovers; 2],
    /// Where the second side's leftovers have each key, last first.
    index: foldhash::HashMap<u64, Vec<u64>>,
    tiles: Vec<([u64; 2], u64)>,
    is_last: bool,
    /// How many places are tried for each key.
    candidates: usize,
}

impl Tiler<'_, '_> {
    /// How many bytes are the same from these addresses on, if that may be more than `least`.
    fn length(&self, starts: [u64; 2], least: u64) -> Option<u64> {
        let (program, graphs) = (self.program, &self.program.graphs);
        let runs = [self.leftovers[0].around(starts[0])?, self.leftovers[1].around(starts[1])?];
        let room = both(|side| runs[side].end - starts[side]);
        (room[0].min(room[1]) > least).then_some(())?;
        let atoms = [graphs[0].layout.index_at(starts[0])?, graphs[1].layout.index_at(starts[1])?];
        (graphs[0].section(atoms[0]).name == graphs[1].section(atoms[1]).name).then_some(())?;
        let common = program.common_shape(atoms, starts, room[0].min(room[1]), |pair| program.may_agree(pair));
        // A tile does not begin or end within a pointer.
        let splits = |side: Side, at: u64| {
            (1..8).any(|back| at >= runs[side].start + back && end_of_word(&graphs[side], at - back) > at)
        };
        if common <= least || splits(Side::B, starts[1]) {
            return None;
        }
        let common = (0..=common).rev().find(|&length| !splits(Side::A, starts[0] + length))?;
        let is_whole = |side: Side| graphs[side].is_blank(starts[side] + common..runs[side].end);
        // Two strings that only begin alike are not one.
        let bytes = graphs[0].image.bytes(starts[0]..starts[0] + common);
        let last = memchr::memrchr(0, bytes).map_or(0, |nul| nul as u64 + 1);
        let cuts_text = !Side::both().any(is_whole) && !graphs[0].has_rust && graphs[0].starts_text(starts[0] + last);
        Some(if cuts_text { last } else { common }).filter(|&length| length > least)
    }

    fn place(&mut self, run: Range<u64>) {
        let (program, this) = (self.program, &self.program.graphs[0]);
        let shift_at = |address: u64| Some(program.mate(Side::A, this.layout.index_at(address)?)?.shift());
        let mut shifts = [shift_at(run.start.wrapping_sub(1)), shift_at(run.end), None];
        let mut at = run.start;
        while let Some(start) = this.first_filled(at..run.end) {
            let is_unknown = |pointer: &crate::arch::Reference| {
                program.hint(Side::A, pointer.target) == crate::program::hints::UNKNOWN
            };
            if !self.is_last && this.references_in(start..start + 1).iter().any(is_unknown) {
                return;
            }
            let mut candidates: Vec<_> = shifts.iter().flatten().map(|&shift| start.wrapping_add(shift)).collect();
            for key in keys(program, Side::A, start..run.end) {
                let listed = self.index.entry(key).or_default();
                while listed.pop_if(|address| self.leftovers[1].around(*address).is_none()).is_some() {}
                candidates.extend(listed.iter().rev().take(self.candidates));
            }
            let longer = |best: Option<(u64, u64)>, other: u64| {
                self.length([start, other], best.map_or(0, |best| best.0)).map(|length| (length, other)).or(best)
            };
            let Some((length, other)) = candidates.into_iter().fold(None, longer) else {
                at = end_of_word(this, start).max(start + this.string_at(start).map_or(0, <[u8]>::len) as u64);
                continue;
            };
            let starts = [start, other];
            Side::both().for_each(|side| self.leftovers[side].take(starts[side]..starts[side] + length));
            self.tiles.push((starts, length));
            (at, shifts[2]) = (start + length, Some(other.wrapping_sub(start)));
        }
    }
}

impl Walk<'_, '_> {
    /// Unless `is_last`, no tile begins with a pointer to what has no mate yet.
    pub(super) fn tile_leftovers(&mut self, is_last: bool) {
        self.recut();
        let program = &*self.program;
        // Between two releases, most of what is left has changed, and a search would only cut it up.
        if program.is_rewritten_throughout() {
            return;
        }
        let leftovers = both_in_parallel(|side| Leftovers::new(program, side));
        let size = |side: Side| leftovers[side].0.iter().map(|(start, end)| end - start).sum::<u64>();
        if Side::both().any(|side| !(1..=TILED_BYTES).contains(&size(side))) {
            return;
        }
        let candidates = (TILE_TRIALS / size(Side::A)).clamp(1, TILE_CANDIDATES) as usize;
        let mut index = foldhash::HashMap::<u64, Vec<u64>>::default();
        for (&start, &end) in &leftovers[1].0 {
            for address in beginnings(&program.graphs[1], start..end) {
                keys(program, Side::B, address..end).for_each(|key| index.entry(key).or_default().push(address));
            }
        }
        index.values_mut().for_each(|addresses| addresses.reverse());
        let runs = both(|side| Leftovers(leftovers[side].0.clone()));
        let mut tiler = Tiler { program, leftovers, index, tiles: Vec::new(), is_last, candidates };
        for (&start, &end) in &runs[0].0 {
            tiler.place(start..end);
        }
        let tiles = without_exchanges(program, &tiler.tiles, &runs);
        for &(starts, length) in &tiles {
            Side::both().for_each(|side| self.cuts[side].extend([starts[side], starts[side] + length]));
        }
        self.recut();
        for (starts, length) in tiles {
            let [Some(a), Some(b)] = both(|side| self.program.graphs[side].layout.index_at(starts[side])) else {
                continue;
            };
            let ranges = starts.map(|start| start..start + length);
            self.add([a, b], Measured { ranges, likeness: Likeness::Same(length), split: None }, None);
        }
        self.follow();
    }
}

/// Leaves out the tiles that only change places within one run, as the rows of an edited table do.
fn without_exchanges(program: &Program, tiles: &[([u64; 2], u64)], runs: &[Leftovers; 2]) -> Vec<([u64; 2], u64)> {
    let mut reached = foldhash::HashMap::default();
    let keeps_order = |&(starts, _): &([u64; 2], u64)| {
        let [a, b] = both(|side| runs[side].around(starts[side]).unwrap_or_default());
        // A linker orders strings by their hashes, but a table keeps its size.
        let is_pool = program.graphs[0].starts_text(starts[0]) && a.end - a.start != b.end - b.start;
        reached.insert([a.start, b.start], starts[1]).is_none_or(|last| last < starts[1]) || is_pool
    };
    tiles.iter().copied().filter(keeps_order).collect()
}
