//! Changed code and data as a diff, with targets by name.

use super::Program;
use crate::arch::{self, Reference, TARGET, Usage, kind};
use crate::graph::Graph;
use crate::model::{Line, Listing};
use crate::util::Side;
use crate::util::align::align;
use crate::util::bytes::read_word;
use crate::util::sequence::both;
use crate::util::text::hex;
use std::ops::Range;

/// An instruction, or a few bytes of data.
struct Row {
    address: u64,
    /// What is compared. A branch within the function lacks its target here, since any insertion moves that.
    key: String,
    label: Option<u64>,
    /// What an instruction refers to outside its function.
    target: Option<String>,
}

impl Program<'_> {
    /// The diff of some content, and the address on each side at which it first differs.
    pub fn render(&self, ranges: &Listing) -> (Vec<Line>, [Option<u64>; 2]) {
        let is_code = self.graphs[0].layout.atom_at(ranges[0].start).is_some_and(|atom| atom.is_code());
        let skip = if is_code { 0 } else { self.equal_start(ranges) };
        let rows = both(|side| {
            if is_code {
                instructions(&self.graphs[side], ranges[side].clone())
            } else {
                data(&self.graphs[side], ranges[side].clone(), skip)
            }
        });
        let keys = both(|side| rows[side].iter().map(|row| row.key.as_str()).collect::<Vec<_>>());
        let aligned = align(&keys[0], &keys[1]);
        let partner: foldhash::HashMap<_, _> =
            aligned.iter().filter_map(|&[a, b]| Some((rows[0][a?].address, rows[1][b?].address))).collect();
        let is_alone = aligned.iter().all(|row| !row.contains(&None));
        let leads_elsewhere = |a: usize, b: usize| match (rows[0][a].label, rows[1][b].label) {
            (Some(one), Some(other)) => {
                is_alone
                    && partner.get(&one) != Some(&other)
                    && one - ranges[0].start != other.wrapping_sub(ranges[1].start)
            }
            _ => false,
        };
        let split = |row: [Option<usize>; 2]| match row {
            [Some(a), Some(b)] if leads_elsewhere(a, b) => vec![[Some(a), None], [None, Some(b)]],
            row => vec![row],
        };
        let aligned: Vec<_> = aligned.into_iter().flat_map(split).collect();
        let text = |side: Side, at: usize| rows[side][at].text(ranges[side].start);
        let mut lines = Line::hunks(&aligned, text);
        let sizes = both(|side| ranges[side].end - ranges[side].start);
        if sizes[0] != sizes[1]
            && (!is_code || lines.is_empty())
            && self.graphs[0].layout.atom_at(ranges[0].start).is_some_and(|atom| atom.named)
        {
            lines.splice(0..0, both(|side| Line::on(side, format!("{} bytes", sizes[side]))));
        }
        if lines.is_empty() {
            lines = self.unseen_difference(ranges);
        } else if is_code && sorted(&keys[0]) == sorted(&keys[1]) && !is_alone {
            lines.insert(0, Line::note("the same instructions in another order"));
        }
        if is_code && lines.len() > LONG_DIFF {
            lines.insert(0, overview(&rows, &aligned));
        }
        let first = aligned.iter().position(|row| row.contains(&None)).filter(|_| is_code);
        (lines, both(|side| aligned[first?..].iter().find_map(|row| row[side]).map(|at| rows[side][at].address)))
    }

    /// How much of two large objects can be left out of the listing.
    fn equal_start(&self, ranges: &Listing) -> u64 {
        let atoms = both(|side| self.graphs[side].layout.index_at(ranges[side].start).unwrap_or(0));
        let common = (ranges[0].end - ranges[0].start).min(ranges[1].end - ranges[1].start);
        let is_equal = |offset: &u64| {
            let agree =
                |pair| self.agree_exactly(self.references(pair)) || self.references(pair)[0].usage == Usage::Maybe;
            self.common_shape(atoms, both(|side| ranges[side].start + offset), BLOCK, agree) == BLOCK
        };
        BLOCK
            * (0..common.min(self.graphs[0].image.bytes(ranges[0].clone()).len() as u64) / BLOCK)
                .map(|block| block * BLOCK)
                .take_while(is_equal)
                .count() as u64
    }

    /// Says what differs when both sides read alike.
    fn unseen_difference(&self, ranges: &Listing) -> Vec<Line> {
        let lists = both(|side| Reference::within(&self.graphs[side].layout.references, ranges[side].clone()));
        let differs = |&(a, b): &(&Reference, &Reference)| {
            a.kind != b.kind
                || a.at - ranges[0].start != b.at - ranges[1].start
                || !self.agree_exactly([a, b]) && a.usage != Usage::Maybe
        };
        let describe = |side: Side, reference: &Reference| {
            let how = match reference.kind {
                kind::FALL_THROUGH => "runs on into".to_owned(),
                kind::PERSONALITY => "has the personality".to_owned(),
                kind::EXCEPTION_TABLE => "has the exception table".to_owned(),
                kind::POINTER.. => "refers to".to_owned(),
                relocation => format!("has relocation type {relocation} to"),
            };
            Line::on(
                side,
                format!(
                    "+{:#04x}  {how} {}",
                    reference.at - ranges[side].start,
                    self.graphs[side].place(reference.target)
                ),
            )
        };
        match lists[0].iter().zip(lists[1]).find(differs) {
            Some((a, b)) => vec![describe(Side::A, a), describe(Side::B, b)],
            None => vec![Line::note("both sides read alike, but their bytes or relocations differ")],
        }
    }
}

impl Graph<'_> {
    /// All of one atom, as the rows that a diff would show.
    pub fn listing(&self, atom: usize) -> Vec<String> {
        let range = self.atom(atom).range();
        let skips = (0..self.bytes(atom).len() as u64).step_by(16 * BLOCK as usize);
        let rows = match self.atom(atom).is_code() {
            true => instructions(self, range.clone()),
            false => skips.flat_map(|skip| data(self, range.clone(), skip)).collect(),
        };
        rows.iter().map(|row| row.text(range.start)).collect()
    }
}

impl Row {
    fn text(&self, start: u64) -> String {
        let label = self.label.map_or(String::new(), |label| format!("+{:#04x}", label.wrapping_sub(start)));
        format!("+{:#04x}  {}", self.address - start, self.key.replace(TARGET, &label))
    }
}

const BLOCK: u64 = 4096;
/// From this many lines on, a diff starts with what it amounts to.
const LONG_DIFF: usize = 12;

fn overview(rows: &[Vec<Row>; 2], aligned: &[[Option<usize>; 2]]) -> Line {
    let lone = both(|side| {
        aligned
            .iter()
            .filter(|row| row[side.other()].is_none())
            .filter_map(|row| Some(&rows[side][row[side]?]))
            .collect::<Vec<_>>()
    });
    let targets: std::collections::BTreeSet<_> = lone.iter().flatten().filter_map(|row| row.target.clone()).collect();
    let uses = if targets.is_empty() {
        String::new()
    } else {
        format!(", among them uses of {}", crate::util::text::some_of(targets.into_iter()))
    };
    Line::note(format!("{} of {} instructions go and {} come{uses}", lone[0].len(), rows[0].len(), lone[1].len()))
}

fn sorted<'k>(keys: &[&'k str]) -> Vec<&'k str> {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    keys
}

fn instructions(side: &Graph, range: Range<u64>) -> Vec<Row> {
    let references = Reference::within(&side.layout.references, range.clone());
    let row = |instruction: arch::Instruction| {
        let (mut key, mut outside) = (instruction.text, None);
        let own = Reference::within(references, instruction.address..instruction.address + instruction.length);
        for reference in own.iter().filter(|reference| reference.kind < kind::POINTER || reference.width > 0) {
            let target = match reference.usage {
                Usage::Page if reference.target == 0 => "(upper bits)".to_owned(),
                _ if range.contains(&reference.target) => format!("+{:#04x}", reference.target - range.start),
                _ => outside.insert(side.describe_reference(reference)).clone(),
            };
            key = if key.contains(TARGET) && instruction.label.is_none() {
                key.replacen(TARGET, &target, 1)
            } else {
                format!("{key}  ; {target}")
            };
        }
        Row { address: instruction.address, key, label: instruction.label, target: outside }
    };
    arch::disassemble(&side.image.code(range.clone()), references).into_iter().map(row).collect()
}

fn data(side: &Graph, range: Range<u64>, skip: u64) -> Vec<Row> {
    let (start, end) = (range.start + skip, range.end.min(range.start + skip + 16 * BLOCK));
    let end = start + side.image.bytes(start..end).len() as u64;
    let mut references = Reference::within(&side.layout.references, start..end);
    let is_piece = side.layout.atom_at(range.start).is_some_and(|atom| !atom.named);
    let (mut rows, mut address) = (Vec::new(), start);
    while address < end {
        let own = references
            .split_off(..references.iter().take_while(|reference| reference.at <= address).count())
            .unwrap_or_default();
        let next = references.first().map_or(end, |reference| reference.at);
        let length = match own.first() {
            Some(reference) if reference.width > 0 => reference.width.into(),
            Some(_) => u64::from(side.image.pointer_size),
            None => 16 - (address - range.start) % 16,
        };
        let bytes = side.image.bytes(address..next.min(address + length));
        let is_padding = is_piece
            && own.is_empty()
            && address > start
            && next == end
            && side.image.bytes(address..end).iter().all(|&byte| byte == 0);
        if is_padding {
            break;
        }
        let key = match own {
            [] => raw(side, bytes, address == range.start && is_piece),
            _ => own
                .iter()
                .map(|reference| format!("→ {}", side.describe_reference(reference)))
                .collect::<Vec<_>>()
                .join(" "),
        };
        rows.push(Row { address, key, label: None, target: None });
        address += (bytes.len() as u64).max(1);
    }
    rows
}

fn raw(side: &Graph, bytes: &[u8], may_be_float: bool) -> String {
    let groups = bytes.chunks(4).map(hex).collect::<Vec<_>>().join(" ");
    let word = read_word(side.image.endian, bytes);
    let float = if bytes.len() >= 8 && word >> 32 != 0 {
        f64::from_bits(word).to_string()
    } else {
        f32::from_bits(word as u32).to_string()
    };
    if crate::util::text::is_text(bytes) || !(may_be_float && bytes.len() >= 4 && float.len() < 20) {
        let text: String = bytes
            .iter()
            .map(|&byte| if byte.is_ascii_graphic() || byte == b' ' { byte as char } else { '.' })
            .collect();
        return format!("{groups:35}  {text}");
    }
    format!("{groups:35}  (as a float: {float})")
}
