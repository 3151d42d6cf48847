//! Searches bytes that are not interpreted for paths, dates, names and permuted runs.

use super::streams::{self, SEARCHED};
use super::{texts, times};
use crate::model::difference::{Clock, Entries};
use crate::model::{Line, Place, Reason};
use crate::util::SIDES;
use crate::util::sequence::{Ties, both, displaced, pair_by};
use crate::util::text::quote;
use std::cmp::Reverse;

/// Shorter runs of printable bytes are mostly chance.
const SHORTEST_TEXT: usize = 6;
/// Texts of each side for which a partner is sought, and bytes of each that are read.
const MOST_TEXTS: usize = 48;
const LONGEST_TEXT: usize = 4096;

#[derive(Default)]
pub struct Found {
    /// The evidence, for the finding's details.
    pub lines: Vec<Line>,
    pub reason: Option<Reason>,
}

impl Found {
    fn because(reason: Reason) -> Self {
        Found { lines: Vec::new(), reason: Some(reason) }
    }

    fn or_else(self, other: impl FnOnce() -> Found) -> Found {
        Some(self).filter(|found| found.reason.is_some()).unwrap_or_else(other)
    }
}

pub fn search(bytes: [&[u8]; 2]) -> Found {
    look(bytes, |bytes| {
        (in_texts(bytes, Place::OpaqueBytes)
            .or_else(|| addresses(bytes))
            .or_else(|| times::in_bytes(bytes).found(true)))
        .or_else(|| permuted(bytes))
        .or_else(|| hashes(bytes))
    })
}

/// In a program's own data, any number may have been edited. `is_stamp` says that its name tells of a time.
pub fn in_data(bytes: [&[u8]; 2], place: Place, is_stamp: bool) -> Found {
    look(bytes, |bytes| {
        in_texts(bytes, place).or_else(|| addresses(bytes)).or_else(|| times::in_bytes(bytes).found(is_stamp))
    })
}

fn look(bytes @ [a, b]: [&[u8]; 2], within: impl Fn([&[u8]; 2]) -> Found) -> Found {
    let is_cut = a.len().max(b.len()) > SEARCHED;
    let equal = || a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let start = if is_cut { equal().saturating_sub(SEARCHED / 2) } else { 0 };
    let unpacked = bytes.map(|bytes| streams::unpack(&bytes[start..bytes.len().min(start + SEARCHED)]));
    let stamps = unpacked[0].times.iter().zip(&unpacked[1].times).find(|(a, b)| a != b);
    let mut found = match stamps {
        _ if unpacked[0].bytes != unpacked[1].bytes => within(both(|side| &*unpacked[side].bytes)),
        Some((&a, &b)) => Found {
            lines: SIDES
                .map(|side| Line::on(side, format!("gzip's time: {}", times::spelled([a, b][side].into()))))
                .into(),
            reason: Some(Reason::Stamp(Clock::Gzip)),
        },
        None if a != b && !is_cut => Found::because(Reason::Recompressed),
        None => Found::default(),
    };
    if is_cut {
        let lead = |reason| if let Reason::Lead(_) = reason { reason } else { Reason::Lead(reason.into()) };
        found.reason = found.reason.filter(|reason| *reason != Reason::CarriedHash).map(lead);
    }
    found
}

/// A run of printable bytes, and its offset.
type Text<'b> = (usize, &'b str);

fn texts_in(bytes: &[u8]) -> Vec<Text<'_>> {
    let runs = bytes.split(|byte| !(b' '..=b'~').contains(byte));
    let placed = runs.scan(0, |next, run| Some((std::mem::replace(next, *next + run.len() + 1), run)));
    placed
        .filter(|(_, run)| run.len() >= SHORTEST_TEXT)
        .filter_map(|(at, run)| Some((at, str::from_utf8(run).ok()?)))
        .collect()
}

fn in_texts(bytes: [&[u8]; 2], place: Place) -> Found {
    let mut lone = bytes.map(texts_in);
    pair_by(&mut lone, Ties::InOrder, |_, (_, text)| Some(text));
    for texts in &mut lone {
        texts.retain(|(_, text)| text.len() <= LONGEST_TEXT);
        texts.sort_by_key(|(_, text)| Reverse(text.len()));
        texts.truncate(MOST_TEXTS);
    }
    let explained = |&one: &Text<'_>| {
        let other = *lone[1].iter().max_by_key(|other| (likeness(one.1, other.1), Reverse(one.0.abs_diff(other.0))))?;
        // A length may come just before a text, and be printable.
        let before_root =
            [one, other].map(|(_, text)| usize::from(matches!(text.as_bytes(), [first, b'/', ..] if *first != b'.')));
        [before_root, [1, 1], [1, 0], [0, 1]].into_iter().find_map(|skips| {
            let pair = both(|side| [one, other][side].1.split_at(skips[side]).1);
            let reason = texts::sole_reason([pair], place).filter(|_| pair[0] != pair[1])?;
            Some((reason, both(|side| [one, other][side].0..[one, other][side].0 + [one, other][side].1.len()), skips))
        })
    };
    let explained: Vec<_> = lone[0].iter().filter_map(explained).collect();
    let Some((reason, ranges, skips)) = explained.first() else { return Found::default() };
    let [a, b] = both(|side| {
        let mut rest = bytes[side].to_vec();
        explained.iter().filter(|it| it.0 == *reason).for_each(|it| rest[it.1[side].clone()].fill(0));
        // A longer text takes the place of zeros, or pushes them along.
        rest.dedup_by(|next, last| [*next, *last] == [0; 2]);
        rest
    });
    Found {
        lines: SIDES.map(|side| Line::on(side, quote(&bytes[side][ranges[side].clone()][skips[side]..]))).into(),
        reason: Some(if a == b { reason.clone() } else { Reason::Lead(reason.clone().into()) }),
    }
}

/// How many bytes two texts share at their ends.
fn likeness(a: &str, b: &str) -> usize {
    let is_equal = |(a, b): &(u8, u8)| a == b;
    a.bytes().zip(b.bytes()).take_while(is_equal).count()
        + a.bytes().rev().zip(b.bytes().rev()).take_while(is_equal).count()
}

fn permuted(bytes @ [a, b]: [&[u8]; 2]) -> Found {
    const FEWEST_BYTES: usize = 8;
    let counts = bytes.map(|bytes| {
        let mut counts = [0usize; 256];
        bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        counts
    });
    let reason = Reason::EntryOrder(Entries::Bytes);
    let mut texts = bytes.map(texts_in);
    let pairs = pair_by(&mut texts, Ties::Leave, |_, (_, text)| Some(text));
    let moved = displaced(&pairs.iter().map(|pair| pair[1].0).collect::<Vec<_>>());
    let lines = moved.iter().take(3).map(|&at| Line::note(format!("{} moves", quote(pairs[at][0].1.as_bytes()))));
    let reason = match () {
        _ if counts[0] == counts[1] && a.iter().zip(b).filter(|(a, b)| a != b).count() >= FEWEST_BYTES => reason,
        // Offsets and hashes follow the order.
        _ if moved.len() > 1 && a.len().abs_diff(b.len()) <= a.len() / 100 => Reason::Lead(reason.into()),
        _ => return Found::default(),
    };
    Found { lines: lines.collect(), reason: Some(reason) }
}

/// Whether all that differs is addresses in a process of x86-64 Linux, which moves its memory by whole pages.
fn addresses([a, b]: [&[u8]; 2]) -> Found {
    let is_mapped = |word: u64| matches!(word >> 40, 0x55..=0x65 | 0x70..=0x7f);
    let words = a.as_chunks().0.iter().zip(b.as_chunks().0).map(|(a, b)| [*a, *b].map(u64::from_le_bytes));
    let differing: Vec<_> = words.filter(|[a, b]| a != b).collect();
    let is_moved = |&[a, b]: &[u64; 2]| is_mapped(a) && is_mapped(b) && (a ^ b) & 0xfff == 0;
    match a.len() == b.len() && differing.len() > 1 && differing.iter().all(is_moved) {
        true => Found::because(Reason::StrayAddresses),
        false => Found::default(),
    }
}

/// Whether all that differs is runs of 8 to 64 bytes that look random.
fn hashes([a, b]: [&[u8]; 2]) -> Found {
    let differing: Vec<_> = (0..a.len()).filter(|&at| a.len() == b.len() && a[at] != b[at]).collect();
    let is_hash = |run: &[usize]| {
        let is_random = |bytes: &[u8]| {
            let distinct: foldhash::HashSet<_> = run.iter().map(|&at| bytes[at]).collect();
            distinct.len() * 3 >= run.len() * 2 && distinct.iter().any(|byte| !byte.is_ascii())
        };
        // By chance, a byte of two hashes is equal.
        (7..=64).contains(&run.len()) && is_random(a) && is_random(b)
    };
    match !differing.is_empty() && differing.chunk_by(|a, b| b - a <= 3).all(is_hash) {
        true => Found::because(Reason::CarriedHash),
        false => Found::default(),
    }
}
