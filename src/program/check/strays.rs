//! Nameless zeros among initialized data that move with nothing that has a value.
//!
//! A compiler puts a variable of zeros in `.bss`. So zeros in `.data` are a part of a larger variable, or the place of a base,
//! and either way that variable moves with them. If none does, they stand for another variable on each side.

use super::anchors::Anchor;
use super::bounds::Piece;
use crate::util::Side;
use crate::util::limits::FAR_BASE_DISTANCE;

/// How many pieces on either hand are searched for a value.
const PIECES: usize = 256;

impl Piece<'_, '_> {
    pub(super) fn is_stray(&self) -> bool {
        let Piece { program, index, matched, .. } = *self;
        let this = &program.graphs[0];
        // Assembly and the start files do have such variables, so this asks for a table that they may be an entry of.
        let follows_table = |side: Side| {
            let hosts = program.hosts(side, matched.ranges[side].start.wrapping_sub(1));
            hosts.iter().any(|it| program.entry_width(it.1).is_some())
        };
        let is_base = || program.lead_uses(matched).is_some_and(|it| it.is_indexed && !it.is_compared());
        this.image.is_linked()
            && *this.section(self.atom()).name == *b".data"
            && !this.is_landmark(self.atom())
            && program.is_used(index)
            && !program.is_shared(index)
            && this.is_blank(matched.ranges[0].clone())
            && !self.moves_with_next_value()
            && this.image.sections.iter().any(|it| *it.name == *b".bss")
            && match program.is_address_taken(index) {
                true => !self.has_anchor() && (is_base() || Side::both().all(follows_table)),
                false => Side::both().all(follows_table),
            }
    }

    /// Whether the nearest thing with a value or a name, before it or after it, keeps its distance.
    fn moves_with_next_value(&self) -> bool {
        let (this, own) = (&self.program.graphs[0], self.atom());
        let keeps_distance = |atoms: &mut dyn Iterator<Item = usize>| {
            let mut atoms = atoms.take_while(|&it| this.atom(it).section == this.atom(own).section).enumerate();
            let next = atoms.find(|&(count, it)| count == PIECES || self.has_value(it));
            next.is_some_and(|(count, atom)| {
                let start = this.first_filled(this.atom(atom).range()).unwrap_or(this.atom(atom).start);
                count == PIECES || self.program.match_at([start, start.wrapping_add(self.matched.shift())]).is_some()
            })
        };
        keeps_distance(&mut (0..own).rev()) || keeps_distance(&mut (own + 1..this.layout.atoms.len()))
    }

    /// Whether something moves with it that it may be the base of.
    fn has_anchor(&self) -> bool {
        let (this, starts) = (&self.program.graphs[0], self.matched.starts());
        let may_be_table = |anchor: Anchor| match this.atom(anchor.atom).section == this.atom(self.atom()).section {
            true => self.has_value(anchor.atom),
            // Sections mostly stay where they are, so one before it shows nothing.
            false => anchor.range.start > starts[0] && !this.section(anchor.atom).is_linker_made(),
        };
        self.program.anchors(starts, FAR_BASE_DISTANCE).any(may_be_table)
    }

    fn has_value(&self, atom: usize) -> bool {
        let this = &self.program.graphs[0];
        (this.is_landmark(atom) || !this.is_blank(this.atom(atom).range())) && !this.is_module_handle(atom)
    }
}
