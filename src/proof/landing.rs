//! Makes what the exception table says of each call a part of that call: its landing pad, and what it catches.

use super::function::Function;
use super::function::Node;
use crate::arch::Reference;
use crate::arch::effects::Flow;
use crate::arch::effects::{Effect, Order};
use crate::graph::{AtomKind, Graph};
use crate::image::exceptions::{Site, Table};

/// The most actions, and types in them, that one call may have.
const MOST_ACTIONS: usize = 200;

/// What a call site does with an exception, as numbers and the types among them.
#[derive(Default)]
struct Handling {
    numbers: Vec<u64>,
    types: Vec<Reference>,
}

/// Gives the table's atom.
pub fn attach(side: &Graph, reference: &Reference, function: &mut Function) -> Option<usize> {
    let atom = side.layout.index_at(reference.target)?;
    let own = side.atom(atom);
    let is_whole = own.start == reference.target && own.kind == AtomKind::Literal && reference.addend == 0;
    let table = Table::parse(side.image, own.start, side.bytes(atom)).ok().filter(|_| is_whole)?;
    if table.landing_base.is_some() || ![gimli::DW_EH_PE_uleb128, gimli::DW_EH_PE_udata4].contains(&table.site_encoding)
    {
        return None;
    }
    // A relocation among the call sites would change them.
    if side.layout.references_of(atom).first().is_some_and(|first| first.at < own.start + table.actions) {
        return None;
    }
    let (start, mut reached) = (function.range.start, 0);
    for Site { from, length, pad, action } in table.sites().ok()? {
        let handling = Handling::read(side, atom, &table, action)?;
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
        // With -fnon-call-exceptions an access or a division may throw too, and the table does not tell.
        let stack = Some(function.convention.stack_pointer);
        let may_trap = |effect: &Effect| {
            effect.flow == Flow::Next
                && effect.access.map_or(effect.order == Order::Fixed, |access| {
                    access.base != stack && (access.base.is_some() || access.scale != 0)
                })
        };
        let may_throw = |node: &&mut Node| node.effect.flow == Flow::Call || pad.is_some() && may_trap(&node.effect);
        for call in function.nodes[first..end].iter_mut().filter(may_throw) {
            call.effect.operation.extend_from_slice(&handling.numbers);
            call.effect.references.extend_from_slice(&handling.types);
            call.pad = pad;
            has_call |= call.effect.flow == Flow::Call;
        }
        // A site with no call shows that anything may throw.
        if pad.is_some() && !has_call {
            return None;
        }
    }
    Some(atom)
}

impl Handling {
    fn read(side: &Graph, atom: usize, table: &Table, mut next: Option<u64>) -> Option<Self> {
        let mut handling = Handling { numbers: vec![u64::MAX, table.type_encoding.0.into()], types: Vec::new() };
        while let Some(offset) = next {
            let action = table.action(offset).ok()?;
            next = action.next;
            // The landing pad gets the filter's number.
            handling.numbers.push(action.filter as u64);
            for index in action.types {
                let at = side.atom(atom).start + table.type_field(index)?;
                handling.add_type(side, atom, at, table.type_width())?;
            }
            handling.numbers.extend((action.filter < 0).then_some(u64::MAX));
            if handling.numbers.len() > MOST_ACTIONS {
                return None;
            }
        }
        Some(handling)
    }

    fn add_type(&mut self, side: &Graph, atom: usize, at: u64, width: u8) -> Option<()> {
        let is_blank = side.image.word(at, width)? == 0;
        let mut references = side.layout.references_from(atom, at..at + u64::from(width)).iter();
        let reference = references.next();
        let is_told = reference.is_some_and(|reference| reference.width == width) || is_blank;
        self.numbers.push(reference.is_some().into());
        self.types.extend(reference);
        let is_single =
            references.all(|other| Some((other.at, other.target)) == reference.map(|first| (at, first.target)));
        (is_told && is_single && self.numbers.len() <= MOST_ACTIONS).then_some(())
    }
}
