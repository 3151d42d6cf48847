//! Finds a place for the nameless data that no reference leads to.
//!
//! A linker keeps what nothing uses, and a table may begin before the address that its user takes. Such data is glued
//! to another neighbour on each side. It is paired by content, in runs that are as long as possible.

use super::Walk;
use crate::arch::Reference;
use crate::graph::{AtomKind, Graph};
use crate::image::Purpose;
use crate::program::shape::{Likeness, Measured};
use crate::program::{Program, UNPAIRED};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::limits::{TILE_CANDIDATES, TILE_TRIALS, TILED_BYTES};
use crate::util::sequence::{both, both_in_parallel};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// In bytes.
const LONG_TABLE: u64 = 512;

/// The stretches of one side that have no place yet, as their ends by their starts.
struct Leftovers(BTreeMap<u64, u64>);

impl Leftovers {
    fn new(program: &Program, side: Side, is_trial: bool) -> Self {
        let this = &program.graphs[side];
        let spoken_for = if is_trial { vec![false; this.layout.atoms.len()] } else { spoken_for(program, side) };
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
    // A constant of two bytes may have another glued to it on one side.
    let is_half = end > start.start + 2 && start.start.is_multiple_of(2) && !this.starts_text(start.start);
    let of_half =
        is_half.then(|| digest(this.image.bytes(start.start..start.start + 2).split(|&byte| byte == 0).next()));
    let of_target = first.map(|first| digest(program.hint(side, first.target)));
    of_bytes.into_iter().chain(of_half.filter(|&it| Some(it) != of_bytes)).chain(of_target)
}

/// Where the word or byte at an address ends.
fn end_of_word(this: &Graph, address: u64) -> u64 {
    let words = this.references_in(address..address + 1).iter().filter(|it| !it.is_packed());
    words.fold(address + 1, |end, reference| end.max(reference.end()))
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
            let before = graphs[side].references_in(at.saturating_sub(7).max(runs[side].start)..at);
            before.iter().any(|word| word.end() > at && !word.is_packed())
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

    /// How far the things before and after a run moved.
    fn shifts_around(&self, run: &Range<u64>) -> [Option<u64>; 2] {
        let layout = &self.program.graphs[0].layout;
        [run.start.wrapping_sub(1), run.end].map(|it| Some(self.program.mate(Side::A, layout.index_at(it)?)?.shift()))
    }

    fn take(&mut self, starts: [u64; 2], length: u64) {
        Side::both().for_each(|side| self.leftovers[side].take(starts[side]..starts[side] + length));
        self.tiles.push((starts, length));
    }

    /// Places a run of plain bytes that moved whole with a neighbour.
    fn keep(&mut self, run: Range<u64>) {
        let this = &self.program.graphs[0];
        let Some(start) = this.first_filled(run.clone()) else { return };
        let whole = |shift: u64| {
            let starts = [start, start.wrapping_add(shift)];
            self.length(starts, 0)
                .filter(|length| this.is_blank(start + length..run.end))
                .map(|length| (starts, length))
        };
        if this.references_in(run.clone()).iter().all(Reference::is_packed)
            && let Some((starts, length)) = self.shifts_around(&run).into_iter().flatten().find_map(whole)
        {
            self.take(starts, length);
        }
    }

    fn place(&mut self, run: Range<u64>) {
        let (program, this) = (self.program, &self.program.graphs[0]);
        let [before, after] = self.shifts_around(&run);
        let mut shifts = [before, after, None];
        let mut at = run.start;
        while let Some(start) = this.first_filled(at..run.end) {
            let is_unknown = |pointer: &Reference| {
                !pointer.is_packed() && program.hint(Side::A, pointer.target) == crate::program::hints::UNKNOWN
            };
            if !self.is_last && this.references_in(start..start + 1).iter().any(is_unknown) {
                // The rest of a long table tells the look-alikes in it apart.
                if run.end - start < LONG_TABLE {
                    return;
                }
                at = end_of_word(this, start);
                continue;
            }
            let mut candidates: Vec<_> = shifts.iter().flatten().map(|&shift| start.wrapping_add(shift)).collect();
            for key in keys(program, Side::A, start..run.end) {
                let listed = self.index.entry(key).or_default();
                while listed.pop_if(|address| self.leftovers[1].around(*address).is_none()).is_some() {}
                candidates.extend(listed.iter().rev().take(self.candidates));
            }
            // A linker keeps the alignment of a number, so of two equally long runs the aligned one is right.
            if !this.starts_text(start) {
                candidates.sort_by_key(|other| Reverse(other.wrapping_sub(start).trailing_zeros().min(2)));
            }
            let longer = |best: Option<(u64, u64)>, other: u64| {
                let known = best.map_or(0, |best| best.0);
                // More padding does not make it a better fit.
                let has_more = |length: &u64| this.starts_text(start) || !this.is_blank(start + known..start + length);
                self.length([start, other], known).filter(has_more).map(|length| (length, other)).or(best)
            };
            let Some((length, other)) = candidates.into_iter().fold(None, longer) else {
                at = end_of_word(this, start).max(start + this.string_at(start).map_or(0, <[u8]>::len) as u64);
                continue;
            };
            self.take([start, other], length);
            (at, shifts[2]) = (start + length, Some(other.wrapping_sub(start)));
        }
    }
}

/// The starts and the length of each tile. `reserved` ranges get none, and make it a trial of all other free data.
pub(super) fn tiles(program: &Program, is_last: bool, reserved: &[[Range<u64>; 2]]) -> Vec<([u64; 2], u64)> {
    // Between two releases, most of what is left has changed, and a search would only cut it up.
    if program.is_rewritten_throughout() {
        return Vec::new();
    }
    let mut leftovers = both_in_parallel(|side| Leftovers::new(program, side, !reserved.is_empty()));
    reserved.iter().for_each(|ranges| Side::both().for_each(|side| leftovers[side].take(ranges[side].clone())));
    let size = |side: Side| leftovers[side].0.iter().map(|(start, end)| end - start).sum::<u64>();
    if Side::both().any(|side| !(1..=TILED_BYTES).contains(&size(side))) {
        return Vec::new();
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
        tiler.keep(start..end);
    }
    // A short run could take its bytes from the middle of a long one.
    let mut order: Vec<_> = tiler.leftovers[0].0.iter().map(|(&start, &end)| start..end).collect();
    order.sort_by_cached_key(|run| {
        Reverse(program.graphs[0].image.bytes(run.clone()).iter().filter(|&&it| it != 0).count())
    });
    order.into_iter().for_each(|run| tiler.place(run));
    tiler.tiles.sort_unstable();
    without_exchanges(program, &tiler.tiles, &runs)
}

impl Walk<'_, '_> {
    /// Unless `is_last`, no tile begins with a pointer to what has no mate yet.
    pub(super) fn tile_leftovers(&mut self, is_last: bool) {
        self.part_glued();
        self.recut();
        let tiles = tiles(self.program, is_last, &[]);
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
