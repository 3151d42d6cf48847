//! An address that code or data takes, and what is known of the thing that it stands for.
//!
//! The base of `table[c - '0']` lies in some neighbour, and so does the end of an array. If tables change places along
//! with their uses, such an address still leads to the same neighbour, and every rule for one address admits it.

use super::{Holder, Suspect};
use crate::arch::effects::uses::Uses;
use crate::arch::{self, Arch, Linkage, Reference, Usage};
use crate::graph::AtomKind;
use crate::program::shape::Likeness;
use crate::program::{Match, Program, UNPAIRED};
use crate::util::Side;
use crate::util::sequence::both;
use std::cell::OnceCell;

/// How many moved things are tried on each side of an address.
pub(super) const CANDIDATES: usize = 64;
/// A thing that is no larger is taken for a scalar, which no index applies to.
pub(super) const SCALAR: u64 = 8;

pub(super) struct Base<'p, 'a> {
    pub program: &'p Program<'a>,
    pub holder: &'p Holder<'p>,
    pub references: [&'p Reference; 2],
    pub addresses: [u64; 2],
    uses: OnceCell<Option<Uses>>,
}

impl Program<'_> {
    /// The reference at the same place on the second side of a match.
    pub(in crate::program) fn counterpart(&self, matched: &Match, reference: &Reference) -> Option<&Reference> {
        match self.relaxation(matched) {
            Some(relaxed) => {
                let at = relaxed.references.partition_point(|&pair| self.references(pair)[0].at < reference.at);
                let pairs = relaxed.references[at..].iter().map(|&pair| self.references(pair));
                let mut here = pairs.take_while(|[own, _]| own.at == reference.at);
                here.find(|[own, _]| own.kind == reference.kind).map(|[_, other]| other)
            }
            None => {
                let at = reference.at.wrapping_add(matched.shift());
                self.graphs[1].references_in(at..at + 1).iter().find(|it| it.kind == reference.kind)
            }
        }
    }

    /// An address that a holder takes, and that may stand for another thing on each side.
    pub(super) fn doubtful_base<'r>(
        &self,
        holder: &Holder,
        counterpart: impl Fn(&Reference) -> Option<&'r Reference>,
    ) -> Option<Suspect> {
        if self.follows_go_edit(holder.matched) {
            return None;
        }
        let references = self.graphs[0].layout.references_from(holder.atom(), holder.matched.ranges[0].clone());
        references.iter().filter(|it| self.may_be_base(it, holder)).find_map(|reference| {
            let base = Base::new(self, [reference, counterpart(reference)?], holder);
            let exchanged = base.exchange().or_else(|| base.stand_ins()).map(|things| things.map(Match::starts));
            let stands_for_other =
                || base.indexes_one_entry() || base.counts_from_other() || base.precedes_other_values();
            (exchanged.is_some()
                || base.reaches_disorder()
                || base.is_homeless_beside_moves()
                || base.is_far_from_moves()
                || stands_for_other())
            .then(|| Suspect { exchanged, ..Suspect::of(base.references) })
        })
    }

    /// In an image an addend is no part of the address.
    pub(in crate::program) fn address_of(&self, reference: &Reference) -> u64 {
        reference.target.wrapping_add_signed(if self.graphs[0].image.is_linked() { 0 } else { reference.addend.into() })
    }

    fn may_be_base(&self, reference: &Reference, holder: &Holder) -> bool {
        let this = &self.graphs[0];
        let is_taken = match reference.usage {
            Usage::Address | Usage::Maybe => true,
            Usage::Page => reference.target != 0,
            // A cold part may make an anchor of a page that it inherits.
            Usage::Access => this.image.arch.has_anchors() && holder.has_cold_part(this, self.is_in_one_order()),
            Usage::Derived => arch::has_unseen_offsets(this.image.space()),
            Usage::Branch | Usage::Table | Usage::Unread => false,
        };
        is_taken && !this.section(holder.atom()).is_linker_made()
    }
}

impl<'p, 'a> Base<'p, 'a> {
    fn new(program: &'p Program<'a>, references: [&'p Reference; 2], holder: &'p Holder) -> Self {
        let addresses = references.map(|it| program.address_of(it));
        Base { program, holder, references, addresses, uses: OnceCell::new() }
    }

    pub(super) fn shift(&self) -> u64 {
        self.addresses[1].wrapping_sub(self.addresses[0])
    }

    /// Gives nothing where the instructions of this architecture are not understood.
    pub(super) fn uses(&self) -> Option<&Uses> {
        self.uses.get_or_init(|| self.holder.uses(self.references[0])).as_ref()
    }

    /// No index or step is applied to either.
    pub(super) fn is_page_or_access(&self) -> bool {
        matches!(self.references[0].usage, Usage::Page | Usage::Access)
    }

    /// Whether an index that is added to it may lead into a thing. Gives nothing where no use can be seen.
    pub(super) fn may_index(&self, thing: &Match) -> Option<bool> {
        let (address, range) = (self.addresses[0], &thing.ranges[0]);
        if self.is_got() || self.is_mask() {
            return Some(false);
        }
        let uses = self.uses()?;
        let is_in_span = range.end > address && range.start < address.saturating_add(uses.span);
        let is_seen = uses.is_indexed && (uses.span == u64::MAX || uses.is_stepped || is_in_span);
        // A linker exchanges scalars near most pointers into a struct.
        let may_be_array = range.end - range.start > SCALAR || !self.program.is_relinked();
        // A base that is kept in data lies before its table.
        let may_reach = may_be_array && (self.holder.is_code() || address < range.start);
        Some((is_seen || may_reach && self.may_have_unseen_index()) && !self.is_end_of_empty_list())
    }

    /// Whether it lies within a thing or between two. A nameless thing is cut there, and goes on unused.
    /// `__dso_handle` lies just before the first variable, and has one use.
    pub(super) fn is_no_start(&self) -> bool {
        let (program, this) = (self.program, &self.program.graphs[0]);
        this.layout.index_at(self.addresses[0]).is_none_or(|atom| {
            let before = atom.checked_sub(1).map(|it| program.mates[0][it]).filter(|&it| it != UNPAIRED);
            this.atom(atom).start != self.addresses[0]
                || self.is_only_loaded(atom)
                || this.is_module_handle(atom) && self.holder.is_code() && !this.registers_callback(self.holder.atom())
                || !this.is_landmark(atom)
                    && (this.is_blank(this.atom(atom).range()) || before.is_some_and(|it| !program.is_used(it)))
        })
    }

    /// Whether an atom is a plain slot of the GOT. Code takes only the addresses of stubs and of thread-local pairs.
    fn is_only_loaded(&self, atom: usize) -> bool {
        let this = &self.program.graphs[0];
        self.references[0].usage == Usage::Address
            && this.section(atom).is_linker_made()
            && this.atom(atom).kind == AtomKind::Literal
            && this.atom(atom).size() == u64::from(this.image.pointer_size)
            && this.layout.references_of(atom).iter().any(|it| !this.image.marks.is_thread_local(it.target))
    }

    /// No trace sees every use: an address may be returned, stored, or indexed in a handler or a vector. So one that
    /// starts nothing counts as a base, and so does one that a loop steps.
    pub(super) fn may_have_unseen_index(&self) -> bool {
        let walks = |uses: &Uses| uses.is_stepped && !uses.offsets.is_empty();
        self.uses().is_some_and(|uses| walks(uses) || self.is_no_start() && !self.has_other_purpose(uses))
    }

    /// Whether an address that starts no variable is explained without an index.
    fn has_other_purpose(&self, uses: &Uses) -> bool {
        let (program, this, address) = (self.program, &self.program.graphs[0], self.addresses[0]);
        let before = program.thing_at(Side::A, address.wrapping_sub(1)).and_then(|it| program.matches.get(it as usize));
        let is_label = |it: &Match| !self.holder.is_code() && this.atom(it.atoms[0] as usize).is_code();
        let is_bound = |it: &Match| it.ranges[0].end == address && uses.is_compared() && uses.offsets.is_empty();
        let is_slot = |atom: usize| {
            this.atom(atom).start == address && this.section(atom).is_linker_made() && !self.is_only_loaded(atom)
        };
        let is_in_class = |it: &Match| {
            let length = if let Likeness::Same(length) = it.likeness { length } else { 0 };
            program.is_of_class(it) && address <= it.ranges[0].start + length.next_multiple_of(8)
        };
        before.is_some_and(|it| is_in_class(it) || is_label(it) || is_bound(it))
            || this.layout.index_at(address).is_some_and(is_slot)
            || this.starts_text(address)
            || self.holder.is_lock(this, self.references[0])
            || self.holder.is_thread_access(self.references[0])
    }

    /// Whether it is the GOT's address, in code that counts from there. Any other base may lie there by chance.
    fn is_got(&self) -> bool {
        let this = &self.program.graphs[0];
        let counts_from_got = || match this.image.arch {
            // Offsets of eight bytes need it once. A second operand with that address may be a base.
            Arch::X86_64 => {
                let all = this.layout.references_of(self.holder.atom());
                self.references[0].width == 8
                    || this.image.linkage == Linkage::Movable
                        && all.iter().any(|it| it.width == 8)
                        && all.iter().filter(|it| it.target == self.addresses[0]).count() == 1
            }
            arch => arch != Arch::Aarch64,
        };
        this.image.marks.got == Some(self.addresses[0]) && self.references[0].usage != Usage::Maybe && counts_from_got()
    }

    /// Whether it is a thread-local offset, which cannot reach the other data at an address.
    pub(super) fn is_confined_from(&self, address: u64) -> bool {
        self.holder.is_thread_offset(self.references[0]) && !self.program.graphs[0].image.marks.is_thread_local(address)
    }

    pub(super) fn is_mask(&self) -> bool {
        self.holder.is_mask(self.references[0])
    }

    /// Whether relocations name one variable on both sides, or another section of an object than a thing's.
    pub(super) fn is_settled(&self, thing: &Match) -> bool {
        let graphs = &self.program.graphs;
        let (image, section) = (graphs[0].image, graphs[0].section(thing.atoms[0] as usize));
        let target = self.references[0].target;
        if !image.is_linked()
            && image.section_at(target).map_or(target != section.end(), |it| it.address != section.address)
        {
            return true;
        }
        let variable = |side: Side| {
            let (this, Reference { at, kind, .. }) = (&graphs[side], *self.references[side]);
            // A section's symbol lies at whatever the linker put first.
            let is_inner = |symbol: u64| this.image.section_at(symbol).is_some_and(|it| it.address != symbol);
            let symbol = match image.is_linked() {
                true => this
                    .emitted_relocation(at)
                    .and_then(|it| it.symbol.filter(|&at| it.names_object || is_inner(at)))?,
                false => {
                    this.image.relocations_in(at..at + 1).iter().find(|it| it.kind == kind && !it.in_section)?.target
                }
            };
            let atom = this.layout.atom_at(symbol)?;
            (atom.named && atom.kind != AtomKind::Function && atom.start == symbol).then_some(symbol)
        };
        matches!(both(variable), [Some(a), Some(b)] if self.program.match_at([a, b]).is_some())
            && !image.arch.has_anchors()
    }

    pub(super) fn is_end_of_empty_list(&self) -> bool {
        self.program.is_end_of_empty_list(self.references[0], self.holder)
    }
}
