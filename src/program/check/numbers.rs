//! Equal words that may be addresses, as at a fixed address or among thread-local offsets.

use super::{Holder, Question, Verdict};
use crate::arch::effects::uses::Uses;
use crate::arch::{Arch, Reference, Usage};
use crate::graph::Graph;
use crate::image::Role;
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::{Match, Program};
use crate::util::Side;
use crate::util::limits::BASE_DISTANCE;
use crate::util::sequence::both;
use crate::util::text::is_text;

/// The word is the same on both sides, and nothing suggests that it is a pointer to what took another's place.
pub fn number(program: &Program, question: &Question) -> Option<Verdict> {
    if question.references().is_some_and(|([a, _], _)| is_displacement(program, a)) {
        return Some(if are_exchanged(program, question) {
            Verdict::Open(Doubt::Number)
        } else {
            Verdict::Assumed(Assumption::Number)
        });
    }
    let (references, holder) = question.references().filter(|&(references, _)| program.is_equal_word(references))?;
    let this = &program.graphs[0];
    let section = this.section(holder.atom());
    if section.is_linker_made()
        && this.image.marks.is_thread_local(question.addresses[0])
        && is_module_base(program, references[0], holder)
    {
        return Some(Verdict::Same);
    }
    let holds_only_pointers = section.purpose == crate::image::Purpose::Constructors || section.is_linker_made();
    if holds_only_pointers || this.emitted_relocation(references[0].at).is_some() {
        return None;
    }
    let things = both(|side| {
        program.thing_at(side, question.addresses[side]).and_then(|index| program.matches.get(index as usize))
    });
    let is_entry = || {
        let (at, own) = (references[0].at, &holder.matched.ranges[0]);
        let neighbours = this.references_in(at.saturating_sub(8).max(own.start)..own.end.min(at + 9));
        !holder.is_code() && references[0].width == 8 && neighbours.iter().any(|it| it.at.abs_diff(at) == 8)
    };
    let may_point = match things {
        _ if references[0].is_past_thread_block(this.image.space()) => true,
        [Some(a), Some(b)] => looks_like_pointer(program, question.addresses, [a, b], references[0], holder),
        [Some(thing), None] => yields_to_zeros(program, Side::A, question.addresses, thing, is_entry()),
        [None, Some(thing)] => yields_to_zeros(program, Side::B, question.addresses, thing, is_entry()),
        [None, None] => false,
    };
    // An address takes tags in its low bits too, and may read as letters.
    let is_exchange = || {
        let are_variables = |things: [&Match; 2]| {
            things.iter().all(|it| !program.is_function(it) && this.is_landmark(it.atoms[0] as usize))
        };
        matches!(things, [Some(a), Some(b)] if a.ranges[0].start == b.ranges[1].start
            && (program.is_beside_same_code(a)
                || program.is_function(a) && program.may_be_compiler_order([a, b])
                || a.trades_places(b) && are_variables([a, b])))
    };
    Some(match may_point && (is_exchange() || !is_used_as_number(program, references[0], holder)) {
        true => Verdict::Open(Doubt::Number),
        false => Verdict::Assumed(Assumption::Number),
    })
}

/// An i386 displacement from a register that was not seen to hold the GOT's address.
pub fn is_displacement(program: &Program, reference: &Reference) -> bool {
    reference.usage == Usage::Derived && !program.graphs[0].image.arch.has_anchors()
}

/// Whether the addresses lie in two things of one unit, of which each takes the other's place.
fn are_exchanged(program: &Program, question: &Question) -> bool {
    let things = both(|side| {
        program.thing_at(side, question.addresses[side]).filter(|&it| (it as usize) < program.matches.len())
    });
    let ([Some(one), Some(other)], Some((_, holder))) = (things, question.references()) else { return false };
    one != other
        && program.matches[one as usize].trades_places(&program.matches[other as usize])
        && program.are_rivals(&[one, other], holder.matched)
}

/// The slots for `__tls_get_addr` hold the offset 0 where the code adds its own. The call then follows its `lea` with no
/// prefix. AArch64's compilers always name a variable.
fn is_module_base(program: &Program, offset: &Reference, holder: &Holder) -> bool {
    let this = &program.graphs[0];
    let names_variable = |user: &Reference| match this.image.arch {
        Arch::X86_64 => {
            !matches!(this.image.bytes(user.end()..user.end() + 2), [0xe8, _] | [0xff, 0x15] | [0x67, 0xe8])
        }
        arch => arch == Arch::Aarch64,
    };
    this.image.word(offset.at, offset.width) == Some(0)
        && offset.at > holder.matched.ranges[0].start
        && this.layout.references.get(holder.matched.leads[0] as usize).is_some_and(|user| !names_variable(user))
}

fn looks_like_pointer(
    program: &Program,
    addresses: [u64; 2],
    things @ [a, b]: [&Match; 2],
    reference: &Reference,
    holder: &Holder,
) -> bool {
    let offsets = both(|side| addresses[side] - things[side].ranges[side].start);
    let is_code = things.iter().any(|thing| program.graphs[0].atom(thing.atoms[0] as usize).is_code());
    let starts_text = |side: Side| {
        let (this, address) = (&program.graphs[side], addresses[side]);
        // A pointer may read as three letters.
        this.starts_text(address)
            && (this.references_in(address..address + 1).is_empty()
                || !this.section(things[side].atoms[side] as usize).name.starts_with(b".data.rel.ro"))
    };
    let are_starts = Side::both().all(|side| offsets[side] == 0 || starts_text(side));
    // No source points into the linker's slots.
    if !are_starts && things.iter().all(|it| program.graphs[0].section(it.atoms[0] as usize).is_linker_made()) {
        return false;
    }
    // Two large things that change places move by their sizes.
    let sizes = things.iter().map(|it| it.ranges[0].end - it.ranges[0].start).filter(|_| offsets[0] == offsets[1]);
    let reach = BASE_DISTANCE + sizes.sum::<u64>();
    let is_within_reach = |distance: u64| distance.wrapping_add(reach) <= 2 * reach;
    // Otherwise a linker would have had to put the second thing, from far away, just where the first one was.
    let are_neighbours = is_within_reach(a.ranges[0].start.wrapping_sub(b.ranges[0].start));
    // No linker fills in a short jump, so in data among the code it is as weak a sign as a word at an odd address.
    let is_packed = if holder.is_code() {
        reference.width == 1
    } else {
        !reference.at.is_multiple_of(reference.width.max(1).into())
    };
    // So is a word that is written or read with fewer bytes than a pointer has.
    let is_packed = is_packed || holder.is_narrow(reference);
    // No pointer leads into the middle of a function but a jump table's, and that is paired through its user.
    if are_starts || is_code {
        return are_starts
            && (!is_packed
                || program.may_be_compiler_order(things)
                || are_neighbours
                || a.shift() == b.shift().wrapping_neg());
    }
    let stay_near = are_neighbours && is_within_reach(a.shift().wrapping_sub(b.shift()))
        || a.trades_places(b) && program.is_in_one_order();
    // Three letters and a NUL read as a small address.
    let start = holder.matched.ranges[0].start;
    let text = program.graphs[0].string_at(start).filter(|_| !holder.is_code() && start < reference.at);
    let is_text = text.is_some_and(|it| start + it.len() as u64 >= reference.at + 2)
        || Side::both().any(|side| {
            is_pooled_word(&program.graphs[side], holder.matched.ranges[side].start + reference.at - start)
        });
    let is_chance = (is_packed || is_text) && !program.is_in_one_order();
    let [first, second] = both(|side| a.ranges[side].start < b.ranges[side].start);
    let is_used_as_pointer =
        || holder.uses(reference).is_some_and(|uses| !uses.offsets.is_empty() || uses.is_indexed && uses.widest > 0);
    stay_near
        && !is_chance
        && (offsets[0] == offsets[1]
            || first != second
            || a.starts() == b.starts() && program.is_beside_same_code(a)
            || is_used_as_pointer()
            || is_among_pointers(program, things, reference, holder))
}

/// Whether a word is three letters and their padding, beside another string. gcc aligns all strings on AArch64.
fn is_pooled_word(this: &Graph, address: u64) -> bool {
    let is_beside_string = |atom: usize| {
        let near = atom.saturating_sub(4)..this.layout.atoms.len().min(atom + 5);
        near.into_iter().any(|it| it != atom && this.is_string(it))
    };
    this.string_at(address).is_some_and(|it| it.len() == 3 && it.iter().all(|it| matches!(it, b' '..=b'~')))
        && this.layout.index_at(address).is_some_and(|it| this.is_string(it) && is_beside_string(it))
}

/// Whether a variable starts at the word on one side, and lies nearby on the other, where the word leads to zeros.
/// A nameless variable that only this word leads to looks just like padding, and so does an empty string that an entry
/// among other pointers leads to.
fn yields_to_zeros(program: &Program, side: Side, addresses: [u64; 2], thing: &Match, is_entry: bool) -> bool {
    let (this, other) = (&program.graphs[side], side.other());
    let home = program.graphs[other].section(thing.atoms[other] as usize);
    thing.ranges[side].start == addresses[side]
        && (home.role == Role::Variable && !this.is_landmark(thing.atoms[side] as usize)
            || is_entry
            || program.is_beside_same_code(thing))
        && (home.address..home.end()).contains(&addresses[other])
        && program.thing_at(other, addresses[other]).is_none()
        && thing.ranges[other].start.abs_diff(addresses[other]) <= BASE_DISTANCE
}

/// Whether the word's function also uses one of the things, or the word is a variable of a pointer's size.
fn is_among_pointers(program: &Program, things: [&Match; 2], reference: &Reference, holder: &Holder) -> bool {
    const FEW_WORDS: u64 = 64;
    if holder.is_code() {
        let uses = |thing: &&Match| holder.others_into(reference, thing.ranges[0].clone()).any(|it| !it.is_tentative());
        return things.iter().any(uses);
    }
    // Sizes are often round, and pointers seldom.
    reference.width == 8
        && reference.at.is_multiple_of(8)
        && !reference.target.is_multiple_of(4096)
        && program.graphs[0].layout.atom_at(reference.at).is_some_and(|it| it.size() <= FEW_WORDS)
}

fn is_used_as_number(program: &Program, reference: &Reference, holder: &Holder) -> bool {
    if holder.is_code() {
        return holder.is_mask(reference);
    }
    let this = &program.graphs[0];
    if crate::graph::go::is_likely_number(this.image, reference) {
        return true;
    }
    if reference.kind == crate::arch::kind::TABLE_ENTRY {
        // Code was seen to add its entries to its address.
        if this.layout.references.get(holder.matched.leads[0] as usize).is_some_and(|it| it.usage == Usage::Table)
            && program.is_in_one_order()
        {
            return false;
        }
        let is_read_in_parts = |it: Uses| matches!(it.widest, 1 | 2) && !it.is_partial && !it.is_advanced;
        if program.lead_uses(holder.matched).is_some_and(is_read_in_parts) {
            return true;
        }
        // In a table of offsets, the next entry or the one before leads to a start as well.
        let is_start = |it: &Reference| this.layout.atom_at(it.target).is_some_and(|atom| atom.start == it.target);
        let own = &holder.matched.ranges[0];
        let neighbours = this.references_in(own.start.max(reference.at - 4)..own.end.min(reference.at + 8));
        let first = this.references_in(own.start..own.end.min(own.start + 64));
        let is_mostly_astray = first.len() == 16
            && first.iter().all(Reference::is_tentative)
            && first.iter().filter(|it| is_start(it)).count() < 4;
        return own.end - own.start > 16
            && (is_mostly_astray || neighbours.iter().filter(|it| is_start(it)).count() < 2);
    }
    // A pointer is not the tail of a longer text.
    let before = program.graphs[0].image.bytes(reference.at.saturating_sub(4)..reference.at + 2);
    reference.at >= holder.matched.ranges[0].start + 4 && before.len() == 6 && is_text(before)
}
