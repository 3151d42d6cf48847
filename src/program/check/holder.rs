//! The function or data that holds a reference, and what it shows of the reference's use.

use crate::arch::effects::{self, Effect, Order, uses::Uses};
use crate::arch::{self, Code, Number, Reference, Space, Usage, kind};
use crate::graph::{AtomKind, Graph, Layout};
use crate::image::Section;
use crate::program::{Match, Program};
use crate::runtime::names::takes_lock;
use std::cell::OnceCell;
use std::ops::Range;

/// How far from a reference its holder is searched for related ones.
const NEIGHBOURHOOD: u64 = 4096;

/// Both sides do the same with their references, so the first is asked.
pub struct Holder<'p> {
    pub matched: &'p Match,
    matches: &'p [Match],
    mates: &'p [u32],
    layout: &'p Layout,
    space: Space<'p>,
    section: &'p Section<'p>,
    effects: OnceCell<Vec<Effect>>,
    has_cold_part: OnceCell<bool>,
    may_share_registers: OnceCell<bool>,
}

impl<'p> Holder<'p> {
    pub fn new(program: &'p Program<'_>, matched: &'p Match) -> Self {
        Holder {
            matched,
            matches: &program.matches,
            mates: &program.mates[0],
            layout: &program.graphs[0].layout,
            space: program.graphs[0].image.space(),
            effects: OnceCell::new(),
            has_cold_part: OnceCell::new(),
            may_share_registers: OnceCell::new(),
            section: program.graphs[0].section(matched.atoms[0] as usize),
        }
    }

    pub fn atom(&self) -> usize {
        self.matched.atoms[0] as usize
    }

    pub fn is_code(&self) -> bool {
        self.layout.atoms[self.atom()].is_code()
    }

    /// Whether it is a slot from which PowerPC code loads any address that it would otherwise compute.
    pub fn is_pool(&self) -> bool {
        self.space.arch == arch::Arch::PowerPc64 && self.section.is_linker_made()
    }

    /// Without names, a cold part shows by its jump back. `is_wary` counts whatever may be one or a tail call.
    pub fn has_cold_part(&self, graph: &Graph, is_wary: bool) -> bool {
        let own = self.layout.atoms[self.atom()].range();
        let is_jump =
            |it: &Reference| it.usage == Usage::Branch && !arch::is_call(&Code::new(self.space, it.at..own.end));
        let leads_to_part = |it: &Reference| {
            let part = self.layout.index_at(it.target).filter(|&atom| graph.atom(atom).kind == AtomKind::Function)?;
            let leads_back =
                || self.layout.references_of(part).iter().any(|it| (own.start + 1..own.end).contains(&it.target));
            Some(
                graph
                    .identity(part)
                    .map_or_else(|| is_jump(it) && (is_wary || leads_back()), |name| name.ends_with(b".cold")),
            )
        };
        let mut references = self.layout.references_of(self.atom()).iter();
        *self.has_cold_part.get_or_init(|| references.any(|it| leads_to_part(it) == Some(true)))
    }

    /// Whether it is, or calls, a run of AArch64 instructions that may have been outlined, and share its registers.
    pub fn may_share_registers(&self) -> bool {
        let callees = self.layout.references_of(self.atom()).iter().filter(|it| it.usage == Usage::Branch);
        let mut starts = callees.map(|it| it.target).chain([self.matched.ranges[0].start]);
        *self.may_share_registers.get_or_init(|| starts.any(|it| arch::straight_run(self.space, it).is_some()))
    }

    /// Its other references, near this one, that lead into a range.
    pub fn others_into(&self, reference: &Reference, range: Range<u64>) -> impl Iterator<Item = &'p Reference> {
        let (own, at) = (&self.matched.ranges[0], reference.at);
        let first = if self.is_code() { self.atom() } else { self.first_field() };
        let start = own.start.min(self.layout.atoms[first].start);
        let nearby = at.saturating_sub(NEIGHBOURHOOD).max(start)..own.end.min(at + NEIGHBOURHOOD);
        let references = self.layout.references_from(first, nearby).iter();
        references.filter(move |other| other.at != at && range.contains(&other.target))
    }

    /// The first of the nameless pieces that move with it and may be the earlier fields of its variable.
    fn first_field(&self) -> usize {
        const FIELDS: usize = 4;
        let own = self.atom();
        let is_field = |&atom: &usize| {
            (atom..=own).all(|it| self.layout.atoms[it].kind == AtomKind::Piece && !self.layout.atoms[it].named)
                && self.layout.atoms[atom].size() <= 16
                && self.matches.get(self.mates[atom] as usize).is_some_and(|it| it.shift() == self.matched.shift())
        };
        (0..own).rev().take(FIELDS).take_while(is_field).last().unwrap_or(own)
    }

    fn effects(&self) -> &[Effect] {
        self.effects.get_or_init(|| self.layout.effects(self.space, self.atom()))
    }

    fn instruction(&self, reference: &Reference) -> Option<usize> {
        let effects = if self.is_code() { self.effects() } else { &[] };
        // Of two instructions that make one address, the second has it.
        let last = reference.end().max(reference.at + 1) - 1;
        let index = effects.partition_point(|effect| effect.address <= last).checked_sub(1)?;
        (last < effects[index].address + u64::from(effects[index].length)).then_some(index)
    }

    /// What the instruction that holds the reference does with it as a number.
    pub fn number(&self, reference: &Reference) -> Option<Number> {
        let start = self.effects()[self.instruction(reference)?].address;
        arch::number_at(&Code::new(self.space, start..self.matched.ranges[0].end), reference.at)
    }

    /// Whether the address is that of a mutex or the like, since a function for those gets it.
    pub fn is_lock(&self, graph: &Graph, reference: &Reference) -> bool {
        self.instruction(reference).and_then(|at| graph.receiver(self.effects(), at)).is_some_and(takes_lock)
    }

    /// Flags are masked, and then compared with the mask.
    pub fn is_mask(&self, reference: &Reference) -> bool {
        let equal = self.others_into(reference, reference.target..reference.target.saturating_add(1));
        let mut nearby = equal.filter(|other| other.at.abs_diff(reference.at) <= 16);
        let masks = |it: &Reference| self.number(it) == Some(Number::Arithmetic);
        let compares =
            || self.instruction(reference).is_some_and(|at| effects::uses::only_compares(&self.effects()[at]));
        reference.usage == Usage::Maybe && (masks(reference) || nearby.any(masks) && compares())
    }

    /// How many bytes the instruction that holds the reference reads or writes.
    pub fn access_size(&self, reference: &Reference) -> Option<u64> {
        (reference.kind <= kind::OPERAND).then_some(())?;
        Some(self.effects()[self.instruction(reference)?].access?.size.into())
    }

    /// Whether it is an immediate for fewer bytes of memory than a pointer has.
    pub fn is_narrow(&self, reference: &Reference) -> bool {
        self.is_code() && self.number(reference) == Some(Number::Narrow)
    }

    /// The size of the table at an address, if it is that of an AArch64 switch, whose comparison bounds it.
    pub fn switch_size(&self, table: u64) -> Option<u64> {
        let code = Code::new(self.space, self.layout.atoms[self.atom()].range());
        // The search counts instructions by their effects.
        (self.is_code() && self.space.arch == arch::Arch::Aarch64 && 4 * self.effects().len() == code.bytes.len())
            .then_some(())?;
        let switch = effects::aarch64_switch::find(&code, self.effects()).into_iter().find(|it| it.table == table)?;
        Some(switch.entries as u64 * u64::from(switch.entry_size))
    }

    /// Whether an operand counts from the thread pointer or from the module's block. Any other base may lie among the
    /// initial values of thread-local variables too.
    pub fn is_thread_offset(&self, reference: &Reference) -> bool {
        let is_operand = self.is_code() && self.space.arch == arch::Arch::X86_64 && reference.width == 4;
        let (Some(tls), Some(offset)) = (self.space.marks.tls, reference.thread_offset(self.space)) else {
            return false;
        };
        let value = self.space.word(reference.at, 4).map(|word| i64::from(word as i32));
        is_operand && value.is_some_and(|it| it == offset || it.wrapping_add_unsigned(tls.rounded_size()) == offset)
    }

    /// Whether an instruction reads or writes at such an offset from a register, which holds the base and no index.
    pub fn is_thread_access(&self, reference: &Reference) -> bool {
        self.is_thread_offset(reference)
            && self.number(reference) == Some(Number::Displacement)
            && self.instruction(reference).is_some_and(|it| self.effects()[it].order != Order::Free)
    }

    /// Gives nothing where the instructions of this architecture are not understood.
    pub fn uses(&self, reference: &Reference) -> Option<Uses> {
        if !self.is_code() {
            return (!self.is_pool()).then(Uses::default);
        }
        let convention = effects::convention(self.space.arch)?;
        Some(match (self.instruction(reference), self.number(reference)) {
            _ if self.is_thread_access(reference) => Uses::default(),
            (Some(index), Some(Number::Displacement)) if self.is_thread_offset(reference) => {
                effects::uses::trace(self.effects(), index, convention, true)
            }
            (Some(index), Some(Number::Displacement | Number::Indexed)) => Uses::of_displacement(self.effects(), index),
            (Some(index), _) => effects::uses::trace(self.effects(), index, convention, false),
            (None, _) => Uses::default(),
        })
    }
}
