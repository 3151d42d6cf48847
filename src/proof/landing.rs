//! Makes what the exception table says of each call a part of that call: its landing pad, and what it catches.

use super::function::Function;
use crate::arch::Reference;
use crate::arch::effects::Flow;
use crate::graph::{AtomKind, Graph};
use crate::image::Reader;
use gimli::{DwEhPe, Reader as _};

/// The most actions, and types in them, that one call may have.
const MOST_ACTIONS: usize = 200;

struct Table<'s, 'a> {
    side: &'s Graph<'a>,
    atom: usize,
    whole: Reader<'a>,
    type_encoding: DwEhPe,
    /// The offsets of the end of the types, and of the first action.
    types: u64,
    actions: u64,
}

/// What a call site does with an exception, as numbers and the types among them.
#[derive(Default)]
struct Handling {
    numbers: Vec<u64>,
    types: Vec<Reference>,
}

/// Gives the table's atom.
pub fn attach(side: &Graph, reference: &Reference, function: &mut Function) -> Option<usize> {
    let atom = side.layout.index_at(reference.target)?;
    let whole = Reader::new(side.bytes(atom), side.image.endian);
    let (mut reader, own) = (whole, side.atom(atom));
    let is_whole = own.start == reference.target && own.kind == AtomKind::Literal && reference.addend == 0;
    if !is_whole || DwEhPe(reader.read_u8().ok()?) != gimli::DW_EH_PE_omit {
        return None;
    }
    let type_encoding = DwEhPe(reader.read_u8().ok()?);
    let types = match type_encoding {
        gimli::DW_EH_PE_omit => 0,
        _ => reader.read_uleb128().ok()?.checked_add(reader.offset_from(whole) as u64)?,
    };
    let site_encoding = DwEhPe(reader.read_u8().ok()?);
    let length = reader.read_uleb128().ok()?;
    let mut sites = reader.split(length as usize).ok()?;
    let table = Table { side, atom, whole, type_encoding, types, actions: reader.offset_from(whole) as u64 };
    // A relocation among the call sites would change them.
    if side.layout.references_of(atom).first().is_some_and(|first| first.at < own.start + table.actions) {
        return None;
    }
    let (start, mut reached) = (function.range.start, 0);
    while !sites.is_empty() {
        let mut number = || match site_encoding {
            gimli::DW_EH_PE_uleb128 => sites.read_uleb128().ok(),
            gimli::DW_EH_PE_udata4 => sites.read_u32().ok().map(u64::from),
            _ => None,
        };
        let (from, length, pad) = (number()?, number()?, number()?);
        let handling = table.handling(sites.read_uleb128().ok()?)?;
        // The personality routine gives up at the first site that lies beyond the call.
        if from < reached {
            return None;
        }
        reached = from.checked_add(length)?;
        let pad = if pad == 0 { None } else { Some(function.index_at(start.checked_add(pad)?)?) };
        // It looks for the last byte of the call.
        let [first, end] = [from, reached].map(|offset| {
            function.nodes.partition_point(|node| node.effect.address - start + u64::from(node.effect.length) <= offset)
        });
        let mut has_call = false;
        for call in function.nodes[first..end].iter_mut().filter(|node| node.effect.flow == Flow::Call) {
            call.effect.operation.extend_from_slice(&handling.numbers);
            call.effect.references.extend_from_slice(&handling.types);
            (call.pad, has_call) = (pad, true);
        }
        // With -fnon-call-exceptions any access may throw, and then every register matters at each.
        if pad.is_some() && !has_call {
            return None;
        }
    }
    Some(atom)
}

impl<'a> Table<'_, 'a> {
    fn at(&self, offset: u64) -> Option<Reader<'a>> {
        let mut rest = self.whole;
        rest.skip(usize::try_from(offset).ok()?).ok().map(|()| rest)
    }

    fn handling(&self, action: u64) -> Option<Handling> {
        let mut handling = Handling { numbers: vec![u64::MAX, self.type_encoding.0.into()], types: Vec::new() };
        let mut next = action.checked_sub(1).map(|action| self.actions.saturating_add(action));
        while let Some(offset) = next {
            let mut action = self.at(offset)?;
            let filter = action.read_sleb128().ok()?;
            let link = action.offset_from(self.whole) as u64;
            next =
                Some(action.read_sleb128().ok()?).filter(|&step| step != 0).map(|step| link.wrapping_add_signed(step));
            // The landing pad gets the filter's number.
            handling.numbers.push(filter as u64);
            if filter > 0 {
                self.add_type(filter as u64, &mut handling)?;
            } else if filter < 0 {
                let mut allowed = self.at(self.types.checked_add(filter.unsigned_abs() - 1)?)?;
                while let index @ 1.. = allowed.read_uleb128().ok()? {
                    self.add_type(index, &mut handling)?;
                }
                handling.numbers.push(u64::MAX);
            }
            if handling.numbers.len() > MOST_ACTIONS {
                return None;
            }
        }
        Some(handling)
    }

    fn add_type(&self, index: u64, handling: &mut Handling) -> Option<()> {
        let width = match self.type_encoding.format().0 & 7 {
            0 => self.side.image.pointer_size,
            3 => 4,
            4 => 8,
            _ => return None,
        };
        let at =
            self.side.atom(self.atom).start.checked_add(self.types.checked_sub(index.checked_mul(width.into())?)?)?;
        let is_blank = self.side.image.word(at, width)? == 0;
        let mut references = self.side.layout.references_from(self.atom, at..at + u64::from(width)).iter();
        let reference = references.next();
        let is_told = reference.is_some_and(|reference| reference.width == width) || is_blank;
        handling.numbers.push(reference.is_some().into());
        handling.types.extend(reference);
        let is_single =
            references.all(|other| Some((other.at, other.target)) == reference.map(|first| (at, first.target)));
        (is_told && is_single && handling.numbers.len() <= MOST_ACTIONS).then_some(())
    }
}
