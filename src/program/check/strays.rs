//! Nameless zeros among initialized data that move with nothing that has a value.
//!
//! A compiler puts a variable of zeros in `.bss`. So zeros in `.data` are a part of a larger variable, or the place of a base,
//! and either way that variable moves with them. If none does, they stand for another variable on each side.

use super::anchors::Anchor;
use super::bases::SCALAR;
use super::bounds::Piece;
use crate::program::UNPAIRED;
use crate::util::Side;
use crate::util::limits::FAR_BASE_DISTANCE;
use crate::util::sequence::both;

/// How many pieces on either hand are searched for a value.
const PIECES: usize = 256;
/// How many words before it are.
const WORDS: u64 = 512;
/// The most that gcc aligns a variable to by itself.
const PADDING: u64 = 32;

impl Piece<'_, '_> {
    pub(super) fn is_stray(&self) -> bool {
        let Piece { program, index, matched, .. } = *self;
        let this = &program.graphs[0];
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
                true => !self.has_anchor() && (is_base() || self.may_be_part()),
                false => self.may_be_part(),
            }
    }

    /// Assembly and the start files do have variables of zeros, so this asks for something that it may be a part of on each side.
    fn may_be_part(&self) -> bool {
        let (program, starts) = (self.program, self.matched.starts());
        let before = starts.map(|it| it.wrapping_sub(1));
        let follows_table =
            |side: Side| program.hosts(side, before[side]).iter().any(|it| program.entry_width(it.1).is_some());
        // Nothing but bases may lead to an array, so only its bytes show how far back its last value lies.
        let [a, b] = both(|side| {
            let word = |count: u64| starts[side].saturating_sub(count * SCALAR);
            (1..=WORDS).find(|&it| !program.graphs[side].is_blank(word(it)..word(it - 1)))
        });
        let is_more_than_padding = self.matched.ranges.iter().all(|it| it.end - it.start > PADDING);
        let follows_unused =
            |side: Side| program.thing_at(side, before[side]).is_some_and(|it| it != UNPAIRED && !program.is_used(it));
        a > Some(1) && a == b && (is_more_than_padding || Side::both().all(follows_unused))
            || Side::both().all(follows_table)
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
