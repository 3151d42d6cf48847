//! Nameless constants that are cut short, because a linker shares their tails with other strings.

use crate::image::Role;
use crate::program::{Match, Program};
use crate::runtime::names::is_of_rust;
use crate::util::Side;
use crate::util::bytes::read_word;
use crate::util::paths::same_under;
use crate::util::sequence::both;
use crate::util::text::is_text;

const LONGEST_TAIL: u64 = 4096;
/// Any two letters of a plain string read as a character from here on.
const IDEOGRAPHS: u64 = 0x3000;
const CHARACTERS: u64 = 0x11_0000;

impl Program<'_> {
    /// The strings of Rust and Go have no terminators, and end in whatever follows. Their programs have C in them too.
    fn may_be_terminated(&self, matched: &Match) -> bool {
        let (this, user) = (&self.graphs[0], self.owner(matched));
        let is_of_c =
            || self.is_function(user) && this.identity(user.atoms[0] as usize).is_some_and(|it| !is_of_rust(it));
        !this.image.has_counted_strings
            || (self.is_beside_same_code(matched) || is_of_c()) && !self.may_be_of_go(matched)
    }

    pub(super) fn may_be_of_go(&self, matched: &Match) -> bool {
        let Some(go) = &self.graphs[0].image.go else { return false };
        self.lead(matched).is_none_or(|(lead, user)| !user.is_code() || go.covers(lead.at))
    }

    /// Whether a match ends in letters with no terminator, after which each side has other text. They are an array, or a
    /// string whose tail the linker shares with another.
    pub(super) fn may_end_in_other_tail(&self, index: u32, length: u64) -> bool {
        let (this, matched) = (&self.graphs[0], &self.matches[index as usize]);
        let ends = matched.starts().map(|start| start + length);
        let Some(last) = this.layout.atom_at(ends[0].wrapping_sub(1)).filter(|it| !it.named) else {
            return false;
        };
        let tail = |side: Side| {
            let (this, rest) = (
                &self.graphs[side],
                self.graphs[side].image.bytes(ends[side]..ends[side].saturating_add(LONGEST_TAIL)),
            );
            // A message may hold a bell, a form feed or a letter of Latin-1.
            let loose = || {
                let text = &rest[..memchr::memchr(0, rest)?];
                (2 * text.iter().filter(|it| it.is_ascii_alphabetic()).count() > text.len().max(2)).then_some(text)
            };
            this.string_at(ends[side]).or_else(loose).filter(|_| !this.is_jump_entry(ends[side]))
        };
        let [Some(a), Some(b)] = both(tail) else { return false };
        let is_mapped = || match both(|side| self.graphs[side].string_at(ends[side].wrapping_sub(ends[0] - last.start)))
        {
            [Some(a), Some(b)] => same_under(&self.options.path_maps, [a, b]),
            _ => false,
        };
        a != b
            && !is_mapped()
            && self.may_be_terminated(matched)
            && this.section(matched.atoms[0] as usize).role == Role::Constant
            && is_text(this.image.bytes(last.start..ends[0]))
            && self.is_address_taken(index)
    }

    /// Whether a match ends in wide or foreign letters, which go on on one side and have a terminator on the other.
    pub(super) fn may_lose_tail(&self, index: u32, length: u64) -> bool {
        let (this, matched) = (&self.graphs[0], &self.matches[index as usize]);
        let ends = matched.starts().map(|start| start + length);
        let is_string_of = |width: u8| {
            let next = both(|side| self.graphs[side].image.word(ends[side], width));
            let Some(side) = Side::both().find(|&side| next[side] > Some(0) && next[side.other()] == Some(0)) else {
                return false;
            };
            let image = self.graphs[side].image;
            let characters =
                |range| image.bytes(range).chunks_exact(width.into()).map(|it| read_word(image.endian, it));
            let head = matched.ranges[side].start.max(ends[side].saturating_sub(LONGEST_TAIL))..ends[side];
            let is_letter = |it: u64| u8::try_from(it).is_ok_and(|it| it.is_ascii_alphabetic());
            let tail = characters(ends[side]..ends[side] + LONGEST_TAIL).take_while(|&it| it != 0);
            let is_latin = || {
                2 * characters(head.clone()).filter(|&it| is_letter(it)).count()
                    > characters(head.clone()).count().max(2)
                    && tail.clone().all(|it| (0x20..IDEOGRAPHS).contains(&it) || matches!(it, 7 | 9..=13 | 0x1b))
            };
            let is_printable =
                || width == 4 && characters(head.clone()).chain(tail.clone()).all(|it| (0x20..0x7f).contains(&it));
            // Where no linker is to blame, any characters will do, unless a narrow string follows.
            let is_wide = || {
                width > 1
                    && (self.is_beside_same_code(matched) || is_printable())
                    && ends.iter().all(|it| it.is_multiple_of(width.into()))
                    && tail.clone().all(|it| it < CHARACTERS)
                    && (width > 2 || self.graphs[side].string_at(ends[side]).is_none_or(|it| it.len() < 2))
            };
            length.is_multiple_of(width.into())
                && characters(head.clone()).all(|it| (1..CHARACTERS).contains(&it))
                && (is_latin() || is_wide())
                && (width > 1 || !is_text(image.bytes(head)))
                && !self.graphs[side].is_jump_entry(ends[side])
        };
        this.is_literal(matched.atoms[0] as usize)
            && self.may_be_terminated(matched)
            && [1, 2, 4].into_iter().any(is_string_of)
            && !self.is_compilers_table(matched)
            && self.is_address_taken(index)
    }
}
