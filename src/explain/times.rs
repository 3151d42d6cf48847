//! The time of the build, as a binary number.

use super::opaque::Found;
use crate::model::difference::Clock;
use crate::model::{Line, Reason, Renumbering};
use crate::util::sequence::both;
use crate::util::text::is_text;
use crate::util::{SIDES, Side};
use std::ops::Range;

/// From 2010 to 2038, in seconds since 1970.
const LIKELY: Range<u64> = 1_262_304_000..1 << 31;
/// Tests of reproducibility set the clock some 400 days ahead.
const FURTHEST_APART: u64 = 3 * 365 * 86_400;
/// Bytes with more differences that are no times are of another sort.
const MOST_OTHERS: usize = 64;

#[derive(Clone, Copy)]
struct Format {
    width: usize,
    ticks_per_second: u64,
    seconds_before_1970: u64,
    /// So few of all numbers pass for times in it that one is evidence.
    is_telling: bool,
}

const SECONDS: Format = Format { width: 4, ticks_per_second: 1, seconds_before_1970: 0, is_telling: false };
const FORMATS: [Format; 5] = [
    Format { width: 8, ticks_per_second: 1000, is_telling: true, ..SECONDS },
    Format { width: 8, ticks_per_second: 1_000_000, is_telling: true, ..SECONDS },
    // Windows's `FILETIME`.
    Format { width: 8, ticks_per_second: 10_000_000, seconds_before_1970: 11_644_473_600, is_telling: true },
    Format { width: 8, ticks_per_second: 1_000_000_000, ..SECONDS },
    SECONDS,
];

impl Format {
    fn seconds(self, ticks: [u64; 2]) -> Option<[u64; 2]> {
        let seconds = ticks.map(|ticks| (ticks / self.ticks_per_second).saturating_sub(self.seconds_before_1970));
        // Those are flags, or small numbers that were read together with the zeros before them.
        let are_round = seconds.iter().all(|it| it.is_multiple_of(1 << 16));
        (!are_round
            && seconds.iter().all(|it| LIKELY.contains(it))
            && seconds[0].abs_diff(seconds[1]) <= FURTHEST_APART)
            .then_some(seconds)
    }

    fn read(self, bytes: [&[u8]; 2], start: usize) -> Option<[u64; 2]> {
        let [a, b] = bytes.map(|bytes| bytes.get(start..start + self.width));
        let words = Some([a?, b?]).filter(|words| !words.iter().all(|word| is_text(word)))?;
        let read = |endian| self.seconds(words.map(|word| crate::util::bytes::read_word(endian, word)));
        read(gimli::RunTimeEndian::Little).or_else(|| read(gimli::RunTimeEndian::Big))
    }
}

/// The differing numbers that read as times.
#[derive(Default)]
pub struct Times {
    seconds: Vec<[u64; 2]>,
    is_telling: bool,
    /// How many other differences there are.
    others: usize,
}

pub fn in_bytes(bytes @ [a, b]: [&[u8]; 2]) -> Times {
    let (mut times, mut done) = (Times::default(), 0);
    for at in (0..a.len()).filter(|&at| a.len() == b.len() && a[at] != b[at]) {
        if at < done {
            continue;
        }
        let mut readings = FORMATS.iter().flat_map(|format| {
            let starts = (at + 1).saturating_sub(format.width).max(done)..=at;
            starts.filter_map(move |start| Some((format, start, format.read(bytes, start)?)))
        });
        match readings.next() {
            Some((format, start, seconds)) => {
                done = start + format.width;
                // The edge of a hash and the bytes beside it may read as a time too.
                let is_telling =
                    format.is_telling && [start.wrapping_sub(1), done].iter().all(|&it| a.get(it) == b.get(it));
                let place = if is_telling && !times.is_telling { 0 } else { times.seconds.len() };
                times.seconds.insert(place, seconds);
                times.is_telling |= is_telling;
            }
            None if times.others == MOST_OTHERS => return Times::default(),
            None => times.others += 1,
        }
    }
    times
}

pub fn in_operands(numbers: &[Renumbering]) -> Times {
    let read = |number: &Renumbering| FORMATS.iter().find_map(|it| it.seconds(number.values.map(|it| it as u64)));
    let seconds: Vec<_> = numbers.iter().filter_map(read).collect();
    Times { others: numbers.len() - seconds.len(), seconds, is_telling: false }
}

/// Whether a symbol's name says that it holds or gives a time.
pub fn names_time(symbol: &str) -> bool {
    ["time", "date", "stamp", "epoch", "built"]
        .iter()
        .any(|word| symbol.to_ascii_lowercase().replace("update", "").contains(word))
}

impl Times {
    /// One word in five passes for seconds. So a single one is only shown, unless a time `is_expected` there.
    pub fn found(&self, is_expected: bool) -> Found {
        let Some(first) = self.seconds.first().filter(|_| self.others == 0 || self.is_telling) else {
            return Found::default();
        };
        let times = both(|side| spelled(first[side]));
        let lines = SIDES.map(|side: Side| Line::on(side, format!("as a time: {}", times[side]))).into();
        let reason = Reason::DateInData { times, clock: Clock::Number };
        let is_evident = is_expected || self.is_telling || self.seconds.len() > 1;
        Found { lines, reason: is_evident.then(|| if self.others == 0 { reason } else { Reason::Lead(reason.into()) }) }
    }
}

pub fn spelled(seconds: u64) -> String {
    let is_leap = |year: u64| year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let months = (1970..).flat_map(|year| {
        let lengths = [31, 28 + u64::from(is_leap(year)), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        (1..).zip(lengths).map(move |(month, length)| (year, month, length))
    });
    let mut day = seconds / 86_400;
    let is_reached = |&(_, _, length): &(u64, u8, u64)| day.checked_sub(length).map(|rest| day = rest).is_none();
    let (year, month, _) = { months }.find(is_reached).expect("the months have no end");
    format!(
        "{year}-{month:02}-{:02} {:02}:{:02}:{:02} UTC",
        day + 1,
        seconds / 3600 % 24,
        seconds / 60 % 60,
        seconds % 60
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_end_of_a_hash_is_no_time() {
        let found = |hashes: [&[u8]; 2]| {
            let [a, b] =
                [0, 1].map(|at| [hashes[at], &(1_700_000_000_000 + 77_777 * at as u64).to_le_bytes()].concat());
            super::in_bytes([&a, &b]).found(true).reason.is_some()
        };
        assert!(found([b"\xf1\xf2\xf3\0", b"\xe1\xe2\xe3\0"]));
        assert!(!found([b"\xf1\xf2\xf3\xf4", b"\xe1\xe2\xe3\xe4"]));
    }

    #[test]
    fn small_numbers_are_no_times() {
        let [a, b] = [[0, 115, 120], [0, 120, 115]].map(|table| table.map(u32::to_le_bytes).concat());
        assert!(super::in_bytes([&a, &b]).found(true).reason.is_none());
    }

    #[test]
    fn leap_days_are_counted() {
        assert_eq!(super::spelled(1_700_000_000), "2023-11-14 22:13:20 UTC");
        assert_eq!(super::spelled(1_709_251_199), "2024-02-29 23:59:59 UTC");
    }
}
