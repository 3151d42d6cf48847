//! Whether an address of one side and an address of the other stand for the same place.
//!
//! Every such question goes to the one table of rules below, and what no rule admits is different. The rules go
//! forward from the pairing: asking which symbol holds an address would confuse the end of one thing with the start
//! of the next. `tests/recipes` has, under each rule's name, a pair that it admits and the nearest one that it refuses.

mod anchors;
mod bases;
mod beside_exchanges;
mod bounds;
mod class_rows;
mod clone_table;
mod disorder;
mod edges;
mod entries;
mod exact;
mod exchanges;
mod exports;
mod fields;
mod gaps;
mod go;
mod heads;
mod holder;
mod holes;
mod homeless;
mod labels;
mod mapped_paths;
mod neighbours;
mod numbers;
mod outlier;
mod outside;
mod peers;
mod ranges;
mod remainders;
mod resized_strings;
mod rivals;
mod slots;
mod stand_ins;
mod strays;
mod tails;
mod thread_locals;
mod twin_callees;
mod unseen_uses;
mod weak_calls;

use exchanges::Exchange;
pub(super) use holder::Holder;
pub(super) use rivals::Users;

use super::Program;
use crate::arch::Reference;
use crate::model::Assumption;
use crate::model::difference::Doubt;
use std::collections::BTreeSet;

/// What a whole pairing shows, which the checks of single matches look up.
#[derive(Default)]
pub(super) struct Survey {
    /// Sorted by shift and start.
    exchanges: Vec<Exchange>,
    /// The matches of data that changes places while no function does, by their start.
    disorder: Option<Vec<u32>>,
    /// The matches of nameless data with more zeros on one side, by their end.
    stretched: Vec<u32>,
    usurped: Vec<u64>,
    unsteady: BTreeSet<u32>,
    exports: [Vec<u64>; 2],
    has_resized_string: bool,
    pub has_go_edit: bool,
}

impl Survey {
    pub fn new(program: &Program) -> Self {
        let (exchanges, disorder) = rayon::join(|| program.find_exchanges(), || program.find_disorder());
        let (stretched, usurped) = (program.find_stretched(), program.find_usurped(&exchanges));
        Survey {
            exchanges,
            disorder,
            stretched,
            usurped,
            unsteady: program.find_unsteady_sections(),
            exports: program.find_exports(),
            has_resized_string: program.find_resized_string(),
            has_go_edit: program.find_go_edit(),
        }
    }
}

/// What holds the two addresses.
#[derive(Clone, Copy)]
pub(super) enum Reader<'q> {
    /// An instruction's operand or a pointer in data.
    Reference([&'q Reference; 2], &'q Holder<'q>),
    /// A symbol with no size, which marks the start of what follows it or the end of what precedes it.
    Symbol,
    /// A header, a note or a table.
    Table,
    /// A value that a debugger computes, which may be the base of an indexed operand.
    Value,
    /// Where debug information says that a variable lies.
    Home,
}

#[derive(Clone, Copy)]
pub(super) struct Question<'q> {
    pub addresses: [u64; 2],
    pub reader: Reader<'q>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Same,
    Assumed(Assumption),
    /// One reading of the files says the same, and another does not.
    Open(Doubt),
    Different,
}

impl Verdict {
    pub fn is_same(self) -> bool {
        matches!(self, Verdict::Same | Verdict::Assumed(_))
    }
}

/// The reference that raised a doubt. The checks lean on the first side, so they may not find it again after a mirroring.
#[derive(Debug, Clone)]
pub(super) struct Suspect {
    pub references: [Reference; 2],
    /// The starts of two things that change places beside its target.
    pub exchanged: Option<[[u64; 2]; 2]>,
}

impl Suspect {
    pub fn of(references: [&Reference; 2]) -> Self {
        Suspect { references: references.map(|it| *it), exchanged: None }
    }

    pub fn mirror(&mut self) {
        self.references.reverse();
        self.exchanged.iter_mut().flatten().for_each(|starts| starts.reverse());
    }
}

/// Gives nothing where it does not apply.
type Rule = fn(&Program, &Question) -> Option<Verdict>;

/// The first rule that applies decides.
const RULES: [Rule; 15] = [
    exact::unread,
    exact::paired,
    exact::imported,
    exact::absolute,
    exact::in_table,
    exact::in_changed_function,
    exact::relocated,
    exact::equal_constant,
    twin_callees::equal_callee,
    edges::section_edge,
    edges::label,
    edges::vtable_end,
    weak_calls::missing_callee,
    outside::beside_anchor,
    numbers::number,
];

impl<'q> Question<'q> {
    fn references(&self) -> Option<([&'q Reference; 2], &'q Holder<'q>)> {
        let Reader::Reference(references, holder) = self.reader else { return None };
        Some((references, holder))
    }

    fn has_equal_addends(&self) -> bool {
        self.references().is_none_or(|([a, b], _)| a.addend == b.addend)
    }
}

impl Program<'_> {
    pub(super) fn ask(&self, addresses: [u64; 2], reader: Reader) -> Verdict {
        let question = Question { addresses, reader };
        RULES.iter().find_map(|rule| rule(self, &question)).unwrap_or(Verdict::Different)
    }

    pub(super) fn check(&self, references: [&Reference; 2], holder: &Holder) -> Verdict {
        self.ask(references.map(|reference| reference.target), Reader::Reference(references, holder))
    }

    /// What speaks against a holder's references, though each one agrees with its counterpart.
    pub(super) fn doubt_in_uses<'r>(
        &self,
        holder: &Holder,
        counterpart: impl Fn(&Reference) -> Option<&'r Reference> + Copy,
    ) -> Option<(Doubt, Option<Suspect>)> {
        (self.doubtful_base(holder, counterpart).map(|it| (Doubt::Exchange, Some(it))))
            .or_else(|| self.torn_access(holder, counterpart).map(|it| (Doubt::Torn, Some(it))))
            .or_else(|| self.stretched_end(holder, counterpart).map(|it| (Doubt::Stretched, Some(it))))
            .or_else(|| self.may_have_unseen_use(holder).then_some((Doubt::Number, None)))
    }

    /// Whether addresses in a header, a note or a table stand for one place.
    pub fn same_place(&self, addresses: [u64; 2]) -> bool {
        self.ask(addresses, Reader::Table).is_same()
    }

    /// Whether addresses that debug information computes stand for one place.
    pub fn same_value(&self, addresses: [u64; 2]) -> bool {
        self.ask(addresses, Reader::Value).is_same()
    }

    /// Whether debug information puts a variable in one place.
    pub fn same_home(&self, addresses: [u64; 2]) -> bool {
        self.ask(addresses, Reader::Home).is_same()
    }
}
