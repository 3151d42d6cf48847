//! Code and data as rows of text.

use super::Program;
use crate::arch::{self, Reference, TARGET, Usage, kind};
use crate::graph::{AtomKind, Graph};
use crate::util::Side;
use crate::util::bytes::read_word;
use crate::util::text::hex;
use std::ops::Range;

pub const BLOCK: u64 = 4096;

/// An instruction, or a few bytes of data.
pub struct Row {
    pub address: u64,
    /// What is compared. A branch within the function lacks its target here, since any insertion moves that.
    pub key: String,
    text: String,
    pub label: Option<u64>,
    /// An instruction as the disassembler wrote it, with a gap for its target.
    pub bare: String,
    /// What an instruction refers to outside its function.
    pub target: Option<Target>,
}

/// What a reference leads to. Paired things have one key, whatever their names and addresses.
#[derive(Clone)]
pub struct Target {
    pub key: String,
    pub text: String,
}

impl From<String> for Target {
    fn from(text: String) -> Self {
        Target { key: text.clone(), text }
    }
}

impl Row {
    pub fn target_key(&self) -> Option<&str> {
        Some(&self.target.as_ref()?.key)
    }

    pub fn line(&self, start: u64) -> String {
        let label = self.label.map_or(String::new(), |label| format!("+{:#04x}", label.wrapping_sub(start)));
        format!("+{:#04x}  {}", self.address - start, self.text.replace(TARGET, &label))
    }
}

impl Program<'_> {
    pub(super) fn instructions(&self, side: Side, range: Range<u64>) -> Vec<Row> {
        instructions(&self.graphs[side], range, |reference| self.target(side, reference))
    }

    pub(super) fn data(&self, side: Side, range: Range<u64>, skip: u64) -> Vec<Row> {
        data(&self.graphs[side], range, skip, |reference| self.target(side, reference))
    }

    fn target(&self, side: Side, reference: &Reference) -> Target {
        let (this, address) = (&self.graphs[side], reference.target);
        let described = this.describe_reference(reference);
        let Some(atom) = this.layout.index_at(address).filter(|&atom| !this.is_literal(atom)) else {
            return described.into();
        };
        let is_nameless =
            this.symbol(atom).is_none() && this.image.is_linked() && this.atom(atom).kind != AtomKind::Whole;
        let key = match self.mate(side, atom) {
            // Offsets into a changed function are its own finding.
            Some(it) if it.fate.is_reported() && this.atom(atom).is_code() && address != this.atom(atom).start => {
                format!("in {:?}", it.atoms)
            }
            Some(it) => {
                format!("{:#x} {}", it.ranges[0].start.wrapping_add(address - it.ranges[side].start), reference.addend)
            }
            None if is_nameless && this.atom(atom).is_code() => format!("{side:?} {address:#x}"),
            None => described.clone(),
        };
        Target { key, text: if is_nameless { this.located(address) } else { described } }
    }
}

impl Graph<'_> {
    /// All of one atom, as the rows that a diff would show.
    pub fn listing(&self, atom: usize) -> Vec<String> {
        let (range, name) =
            (self.atom(atom).range(), |reference: &Reference| self.describe_reference(reference).into());
        let skips = (0..self.bytes(atom).len() as u64).step_by(16 * BLOCK as usize);
        let rows = match self.atom(atom).is_code() {
            true => instructions(self, range.clone(), name),
            false => skips.flat_map(|skip| data(self, range.clone(), skip, name)).collect(),
        };
        rows.iter().map(|row| row.line(range.start)).collect()
    }

    /// What lies at an address: its name, or else where `objdump` would find it.
    pub(super) fn located(&self, address: u64) -> String {
        match self.layout.atom_at(address).filter(|atom| atom.symbol().is_none() && self.image.is_linked()) {
            Some(atom) if atom.is_code() => format!("<code at {address:#x}>"),
            Some(_) => format!("<data at {address:#x}>"),
            None => self.place(address),
        }
    }
}

fn instructions(side: &Graph, range: Range<u64>, name: impl Fn(&Reference) -> Target) -> Vec<Row> {
    let references = Reference::within(&side.layout.references, range.clone());
    let row = |arch::Instruction { address, length, text: bare, label }| {
        let (mut row, mut outside) = (Target::from(bare.clone()), None);
        let own = Reference::within(references, address..address + length);
        for reference in own.iter().filter(|reference| reference.kind < kind::POINTER || reference.width > 0) {
            let target = match reference.usage {
                Usage::Unread => "(never read)".to_owned().into(),
                Usage::Page if reference.target == 0 => "(upper bits)".to_owned().into(),
                _ if range.contains(&reference.target) => format!("+{:#04x}", reference.target - range.start).into(),
                _ => outside.insert(name(reference)).clone(),
            };
            let fill = |text: &str, target: &str| match text.contains(TARGET) && label.is_none() {
                true => text.replacen(TARGET, target, 1),
                false => format!("{text}  ; {target}"),
            };
            row = Target { key: fill(&row.key, &target.key), text: fill(&row.text, &target.text) };
        }
        Row { address, key: row.key, text: row.text, label, bare, target: outside }
    };
    arch::disassemble(&side.image.code(range.clone()), references).into_iter().map(row).collect()
}

fn data(side: &Graph, range: Range<u64>, skip: u64, name: impl Fn(&Reference) -> Target) -> Vec<Row> {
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
        let join = |part: fn(Target) -> String| {
            own.iter().map(|it| format!("→ {}", part(name(it)))).collect::<Vec<_>>().join(" ")
        };
        let Target { key, text } = match own {
            [] => raw(side, bytes, address == range.start && is_piece).into(),
            _ => Target { key: join(|it| it.key), text: join(|it| it.text) },
        };
        rows.push(Row { address, key, text, label: None, bare: String::new(), target: None });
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
