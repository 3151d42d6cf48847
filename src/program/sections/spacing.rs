//! Whether a move explains the zeros around data that has no recorded size.
//!
//! Such data is cut wherever something points, and zeros pass for padding. So a variable that grew, or a use of
//! another of its fields, looks like a move, and only the distances can tell.

use crate::arch::Reference;
use crate::graph::AtomKind;
use crate::image::{Role, Section};
use crate::model::difference::{Gap, InProgram};
use crate::model::{Class, Draft, Kind};
use crate::program::{Fate, Match, Program};
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::text::lossy;

/// Two sections, and what was paired between them.
pub struct Spacing<'p, 'a> {
    pub program: &'p Program<'a>,
    pub sections: [&'p Section<'a>; 2],
    /// In the first side's order.
    pub matches: &'p [&'p Match],
    /// How many of them left that order.
    pub moved: u64,
}

impl Spacing<'_, '_> {
    fn alignment(&self) -> u64 {
        self.sections[0].align.max(self.sections[1].align).max(1)
    }

    fn offsets(&self, matched: &Match) -> [u64; 2] {
        both(|side| matched.ranges[side].start - self.sections[side].address)
    }

    /// Whether nameless pieces differ by more than a permutation of variables explains.
    pub fn is_cut_elsewhere(&self) -> bool {
        let is_nameless = |matched: &&&Match| !self.program.graphs[0].is_landmark(matched.atoms[0] as usize);
        self.matches.iter().filter(is_nameless).any(|matched| {
            let ([a, b], [one, other]) = (self.offsets(matched), &matched.ranges);
            self.moved == 0 && a != b || (one.end - one.start).abs_diff(other.end - other.start) >= self.alignment()
        })
    }

    /// Whether nameless data that is no string seems to have moved, though its section has the same bytes.
    pub fn is_only_recut(&self) -> bool {
        let this = &self.program.graphs[0];
        let is_displaced = |matched: &&Match| {
            let atom = matched.atoms[0] as usize;
            let is_copy = self.program.mate(Side::A, atom).is_some_and(|mate| mate.shift() != matched.shift());
            let is_string = this.text(atom).is_some() && matched.split.is_none();
            let [a, b] = self.offsets(matched);
            a != b && !is_copy && this.atom(atom).kind == AtomKind::Piece && !is_string
        };
        !self.sections[0].is_linker_made()
            && self.sections[0].data == self.sections[1].data
            && self.matches.iter().any(is_displaced)
    }

    /// Whether the sections differ in size by more than padding explains.
    pub fn is_resized(&self, is_code_in_place: bool) -> bool {
        let ([a, b], is_linked) = (self.sections, self.program.graphs[0].image.is_linked());
        // A linker merges equal constants, and how many depends on their order.
        let may_merge = is_linked && a.role == Role::Constant && self.moved > 0;
        let is_unmoved = is_code_in_place || is_linked && self.program.is_in_one_order();
        if is_unmoved && self.matches.iter().map(|it| self.offsets(it)).all(|[a, b]| a == b) {
            return a.size != b.size && !self.are_rounded_up();
        }
        // Unused variables may have moved too.
        let slack = self
            .alignment()
            .max(if is_linked { 4 } else { 1 })
            .saturating_mul(2 * self.moved + u64::from(is_linked) * (1 + u64::from(!is_code_in_place)))
            .saturating_sub(1);
        !may_merge && a.size.abs_diff(b.size) > slack
    }

    /// Whether only their starts explain their sizes, since GNU ld ends `.bss` at a multiple of a word.
    fn are_rounded_up(&self) -> bool {
        let ([a, b], word) = (self.sections, u64::from(self.program.graphs[0].image.pointer_size));
        *a.name == *b".bss" && (a.end() | b.end()).is_multiple_of(word) && a.size.abs_diff(b.size) < word
    }

    /// Whether the nameless data that is the same takes more room on one side than the changes around it explain.
    pub fn grows_beside_changes(&self) -> bool {
        let (program, role) = (self.program, self.sections[0].role);
        let is_intact = |it: &&&Match| {
            let (this, atom) = (&program.graphs[0], it.atoms[0] as usize);
            it.fate == Fate::Same && this.atom(atom).kind == AtomKind::Piece && this.symbol(atom).is_none()
        };
        let growth = |it: &&Match| {
            let [a, b] = it.ranges.each_ref().map(|it| i128::from(it.end - it.start));
            b - a
        };
        let grown: i128 = self.matches.iter().filter(is_intact).map(growth).sum();
        // Each change, and each thing that moves, may have other padding before it.
        let changed = self.matches.iter().filter(|it| it.fate != Fate::Same).count() as u64;
        let slack = self.alignment().max(4).saturating_mul(2 * self.moved + changed + 2);
        let [a, b] = self.sections.map(|it| i128::from(it.size));
        // A linker merges equal constants, and how many depends on their order.
        (role == Role::Variable || role == Role::Constant && self.moved == 0)
            && grown.signum() == (b - a).signum()
            && grown.abs().min((b - a).abs()) > slack.into()
    }

    /// Finds a variable that follows the same neighbour on both sides, at distances that no alignment explains.
    ///
    /// Whatever is aligned to `n` moves by a multiple of `n`, and the padding before it varies by less than `n`.
    pub fn uneven_gap(&self, is_code_in_place: bool) -> Option<Draft> {
        let mut second: Vec<_> = self.matches.iter().map(|matched| self.offsets(matched)[1]).collect();
        second.sort_unstable();
        let is_piece = |matched: &Match| {
            let (this, atom) = (&self.program.graphs[0], matched.atoms[0] as usize);
            this.atom(atom).kind == AtomKind::Piece && (!this.is_literal(atom) || this.symbol(atom).is_some())
        };
        // Where nothing but zeros came or went between two constants, no linker's merging is the cause.
        let are_parted_by_zeros = |before: &Match, after: &Match| {
            let is_blank =
                |side: Side| self.program.graphs[side].is_blank(before.ranges[side].end..after.ranges[side].start);
            [before, after].iter().any(|it| self.program.graphs[0].atom(it.atoms[0] as usize).kind == AtomKind::Piece)
                && self.program.is_beside_same_code(after)
                && Side::both().all(|side| before.ranges[side].end <= after.ranges[side].start && is_blank(side))
        };
        // It has a section of its own.
        let stands_alone = |matched: &Match| {
            self.program.is_exception_pointer(matched)
                || self.program.graphs[0].is_module_handle(matched.atoms[0] as usize)
        };
        // Go's large variables span many numbers, which stay when an edit moves them.
        let is_cut_by_number = |matched: &Match| {
            let lead = self.program.graphs[0].layout.references.get(matched.leads[0] as usize);
            self.program.survey.has_go_edit && matched.shift() == 0 && lead.is_some_and(Reference::is_tentative)
        };
        // The function that brought a variable along answers for it.
        let follows_new_variable = |matched: &Match| {
            let is_new = |side: Side| {
                let before = self.program.graphs[side].layout.index_at(matched.ranges[side].start.wrapping_sub(1));
                before.is_some_and(|it| {
                    self.program.mate(side, it).is_none() && !self.program.users_of(side, it).is_empty()
                })
            };
            self.program.survey.has_go_edit && Side::both().any(is_new)
        };
        self.matches.iter().enumerate().find_map(|(index, &matched)| {
            let neighbour = index.checked_sub(1).map(|before| self.matches[before]);
            let (to, from) = (self.offsets(matched), neighbour.map(|neighbour| self.offsets(neighbour)));
            let before_on_second = second[..second.partition_point(|&offset| offset < to[1])].last().copied();
            let may_have_grown =
                || is_piece(matched) || neighbour.is_some_and(|it| is_piece(it) || are_parted_by_zeros(it, matched));
            let is_remapped = neighbour.into_iter().chain([matched]).any(|it| it.fate == Fate::Remapped);
            if before_on_second != from.map(|from| from[1]) || !may_have_grown() || is_remapped {
                return None;
            }
            let distances = both(|side| to[side] - from.map_or(0, |from| from[side]));
            let alignment = 1 << (to[0].abs_diff(to[1]) | self.alignment()).trailing_zeros();
            // Between the data of two units, a linker may put a third's zeros that nothing uses.
            let is_relinked = !is_code_in_place && self.program.graphs[0].image.is_linked();
            let thing = |matched: &Match| self.program.mates[0][matched.atoms[0] as usize];
            let is_one_unit = || {
                !is_relinked
                    || neighbour
                        .is_some_and(|it| self.program.may_be_one_variable(&[thing(it), thing(matched)], matched))
            };
            (distances[0].abs_diff(distances[1]) >= alignment
                && !neighbour.is_some_and(|it| self.program.was_first_of_pool(it, distances))
                && !neighbour.into_iter().chain([matched]).any(stands_alone)
                && !neighbour.into_iter().chain([matched]).any(is_cut_by_number)
                && !follows_new_variable(matched)
                && is_one_unit())
            .then(|| self.gap_draft(neighbour, matched, distances))
        })
    }

    fn gap_draft(&self, neighbour: Option<&Match>, matched: &Match, distances: [u64; 2]) -> Draft {
        let (this, section) = (&self.program.graphs[0], lossy(&self.sections[0].name));
        let name = |matched: &Match| this.name(self.program.owner(matched).atoms[0] as usize);
        let is_named = |matched: &&Match| this.is_landmark(matched.atoms[0] as usize);
        let (subject, gap) = match neighbour.filter(is_named).filter(|_| is_named(&matched)) {
            Some(grown) => (name(grown), Gap::After),
            None if is_named(&matched) => (name(matched), Gap::Before),
            None => (name(matched), Gap::Used),
        };

        let origin = if neighbour.is_some() { "the one variable to the next" } else { "the start of the section" };
        Draft::new(Class::Unknown, Kind::Data, subject, InProgram::Gap { gap, section })
            .values(distances.map(|distance| format!("{distance} bytes from {origin}")))
    }
}
