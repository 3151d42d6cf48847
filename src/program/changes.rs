//! Which atoms changed, and which function or object answers for each.

mod adrift;
mod tables;

use super::change_drafts::{changed_draft, lone_draft};
use super::{Fate, Match, Program};
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::image::Purpose;
use crate::model::Change;
use crate::model::difference::{Doubt, InProgram};
use crate::model::{Class, Draft, Kind, Line};
use crate::runtime::names::is_exception_pointer;
use crate::runtime::rust::format_template;
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::text::lossy;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Changes<'a> {
    pub drafts: Vec<Draft>,
    /// For each side, the symbols that its changed code and data refer to by name.
    pub imports: [HashSet<&'a [u8]>; 2],
}

impl<'a> Program<'a> {
    pub(super) fn texts(&self, matched: &Match) -> Option<[Vec<u8>; 2]> {
        let text = |side: Side| {
            let (this, atom) = (&self.graphs[side], matched.atoms[side] as usize);
            let is_template = this.has_rust && this.is_literal(atom) && this.layout.references_of(atom).is_empty();
            this.text(atom).map(<[u8]>::to_vec).or_else(|| format_template(this.bytes(atom)).filter(|_| is_template))
        };
        Some([text(Side::A)?, text(Side::B)?]).filter(|[a, b]| a != b)
    }

    /// The nearest function or named object from which the walk reached a match.
    pub(super) fn owner<'m>(&'m self, matched: &'m Match) -> &'m Match {
        let mut chain = std::iter::successors(Some(matched), |matched| self.matches.get(matched.parent as usize));
        chain.find(|matched| self.graphs[0].is_subject(matched.atoms[0] as usize)).unwrap_or(matched)
    }
}

/// What one finding covers.
struct Group<'p> {
    lead: Lead<'p>,
    /// Matches that differ too, and have no name of their own to go by.
    parts: Vec<&'p Match>,
    /// On each side, all the atoms that it answers for.
    atoms: [Vec<usize>; 2],
    /// Those of them that the other side lacks, and that the lead's listing does not show.
    lone_parts: Vec<(Side, usize)>,
}

enum Lead<'p> {
    Changed(&'p Match),
    Lone(Side, usize),
}

impl<'p> Lead<'p> {
    fn changed(&self) -> Option<&'p Match> {
        if let Lead::Changed(matched) = self { Some(matched) } else { None }
    }
}

impl<'p> Group<'p> {
    fn new(lead: Lead<'p>) -> Self {
        Group { lead, parts: Vec::new(), atoms: Default::default(), lone_parts: Vec::new() }
    }

    /// What uses changed data with no name, beside the one user that its finding is named for.
    fn other_users(&self, program: &Program) -> impl Iterator<Item = String> {
        let this = &program.graphs[0];
        let is_shared = |it: &&Match| it.doubt.is_none() && !this.is_subject(it.atoms[0] as usize);
        let mut users = BTreeSet::<usize>::new();
        if let Some(lead) = self.lead.changed().filter(is_shared) {
            let data =
                self.atoms[0].iter().filter(|&&it| program.mate(Side::A, it).is_some_and(|it| it.fate == lead.fate));
            users.extend(data.flat_map(|&it| program.users_of(Side::A, it)).filter(|&&it| this.is_subject(it)));
            users.remove(&(program.owner(lead).atoms[0] as usize));
        }
        BTreeSet::from_iter(users.into_iter().map(|it| this.name(it))).into_iter()
    }

    fn draft(&self, program: &Program) -> Draft {
        let mut draft = match self.lead {
            Lead::Changed(matched) => changed_draft(program, matched),
            Lead::Lone(side, atom) => lone_draft(program, side, atom),
        };
        draft.listings.extend(self.parts.iter().map(|part| part.ranges.clone()));
        draft.listings.extend(self.lone_parts.iter().map(|&(side, atom)| program.lone_listing(side, atom)));
        draft.details.extend(self.other_users(program).map(|name| Line::note(format!("also used by {name}"))));
        if draft.listings.len() > 1 && draft.kind == Kind::Code {
            // The numbers are no longer all that differs.
            draft.clue = None;
        }
        let atoms = Side::both().flat_map(|side| self.atoms[side].iter().map(move |&atom| (side, atom)));
        let is_failing = draft.fails();
        atoms.filter(|_| is_failing).fold(draft, |draft, (side, atom)| program.highlighting(draft, side, atom))
    }
}

pub fn find<'a>(program: &Program<'a>) -> Changes<'a> {
    let mut changes = Changes::default();
    if program.unmoved {
        return changes;
    }
    let mut groups = changed_groups(program);
    let mut strays = both(|side| add_lone(program, side, &mut groups));
    changes.drafts.extend(adrift::fold(program, &mut groups, &mut strays));
    changes.drafts.extend(permuted_tables(program, &mut groups, &mut strays));
    changes.drafts.par_extend(groups.par_iter().map(|group| group.draft(program)));
    // A reviewer reads first what brings something new, and then what grew or shrank most.
    let growth = |draft: &Draft| {
        let [a, b] = draft.sites.map(|site| site.map_or(0, |it| it.size));
        a.abs_diff(b)
    };
    changes.drafts.sort_by_key(|draft| {
        let is_lone = draft.change != Change::Changed;
        (is_lone && draft.kind != Kind::Code, draft.highlights.is_empty(), is_lone, std::cmp::Reverse(growth(draft)))
    });
    for side in Side::both() {
        let this = &program.graphs[side];
        let references =
            groups.iter().flat_map(|group| &group.atoms[side]).flat_map(|&it| this.layout.references_of(it));
        changes.imports[side].extend(references.filter_map(|it| Some(this.image.symbol_at(it.target)?.0.name)));
        for atoms in strays[side].chunk_by(|&a, &b| this.atom(a).section == this.atom(b).section) {
            let section = this.section(atoms[0]);
            let pieces = atoms.iter().take(100).map(|&atom| Line::on(side, this.describe(this.atom(atom).start)));
            let draft =
                Draft::new(Class::Unknown, Kind::Data, lossy(&section.name), InProgram::Unused { pieces: atoms.len() });
            let draft = draft.part(program.part_of(side, atoms[0])).linker_made(section.is_linker_made());
            changes.drafts.push(draft.only_on(side).details(pieces));
        }
    }
    changes
}

/// One finding for each permuted table, in place of those for its entries.
fn permuted_tables(program: &Program, groups: &mut Vec<Group>, strays: &mut [Vec<usize>; 2]) -> Vec<Draft> {
    let is_certain = |matched: &Match| matched.fate == Fate::Changed && matched.doubt.is_none();
    let is_changed = |group: &Group| matches!(group.lead, Lead::Changed(lead) if is_certain(lead));
    let changed = program.matches.iter().filter(|matched| is_certain(matched));
    let changed = changed.flat_map(|it| program.matches.get(it.parent as usize).into_iter().chain([it]));
    let bases = |group: &Group| group.lead.changed().map_or(Vec::new(), |lead| open_bases(program, lead));
    let used = groups.iter().flat_map(bases).filter_map(|[base, _]| program.graphs[0].layout.index_at(base));
    let tables = tables::find(program, changed.map(|it| it.atoms[0] as usize).chain(used));
    let homes = both(|side| {
        let atoms = tables.iter().enumerate().flat_map(|(at, table)| table.atoms[side].iter().map(move |&it| (it, at)));
        atoms.collect::<HashMap<_, _>>()
    });
    let home = |group: &Group| {
        let mut homes = Side::both()
            .flat_map(|side| group.atoms[side].iter().map(move |atom| (side, atom)))
            .map(|(side, atom)| homes[side].get(atom));
        let first = homes.next()??;
        // A function may use another of the table's strings now, which is a change of its own.
        let user = if let Lead::Changed(lead) = group.lead { program.matches.get(lead.parent as usize) } else { None };
        let is_literal = group.atoms[0].first().is_some_and(|atom| !tables[*first].own.contains(atom));
        let is_shared =
            is_literal && user.is_some_and(|user| !tables[*first].atoms[0].contains(&(user.atoms[0] as usize)));
        (!is_shared && homes.all(|other| other == Some(first))).then_some(*first)
    };
    // Pairing follows the entries, so the table's user seems to lead to another of them.
    let table_of_user = |group: &Group| {
        let of_base = |base: [u64; 2]| {
            let at = *homes[0].get(&program.graphs[0].layout.index_at(base[0])?)?;
            let [a, b] = both(|side| base[side].wrapping_sub(tables[at].ranges[side].start));
            (a == b).then_some(at)
        };
        bases(group).into_iter().map(of_base).reduce(|one, other| one.filter(|_| one == other))?
    };
    // A table whose entries are all in doubt may only have been moved by a linker.
    let changed = groups.iter().filter(|group| is_changed(group)).filter_map(home);
    let certain: BTreeSet<_> = changed.chain(groups.iter().filter_map(table_of_user)).collect();
    groups.retain(|group| !home(group).or_else(|| table_of_user(group)).is_some_and(|at| certain.contains(&at)));
    for side in Side::both() {
        strays[side].retain(|atom| !homes[side].get(atom).is_some_and(|at| certain.contains(at)));
    }
    certain.into_iter().map(|at| tables[at].draft(program)).collect()
}

/// The addresses in a match that may each be the base of something else, if that is all that speaks against it.
fn open_bases(program: &Program, matched: &Match) -> Vec<[u64; 2]> {
    if matched.doubt != Some(Doubt::Base) {
        return Vec::new();
    }
    let holder = super::check::Holder::new(program, matched);
    let references = matched.pending.iter().map(|&pair| program.references(pair));
    references.filter(|&pair| !program.check(pair, &holder).is_same()).map(|pair| pair.map(|it| it.target)).collect()
}

/// The function of which an atom is the cold part.
fn hot_part<'p>(program: &'p Program, side: Side, atom: usize) -> Option<&'p Match> {
    let this = &program.graphs[side];
    let is_hot = |&&user: &&usize| match this.identity(atom) {
        Some(name) => memchr::memmem::rfind(name, b".cold").is_some_and(|at| this.identity(user) == Some(&name[..at])),
        // Functions enter each other only at the start.
        None => {
            let enters = |from: usize, to: usize| {
                let inside = this.atom(to).start + 1..this.atom(to).end;
                this.layout
                    .references_of(from)
                    .iter()
                    .any(|it| it.usage == Usage::Branch && inside.contains(&it.target))
            };
            this.atom(user).kind == AtomKind::Function && atom < user && (enters(user, atom) || enters(atom, user))
        }
    };
    let may_be_cold = |name: &[u8]| memchr::memmem::find(name, b".cold").is_some();
    if this.atom(atom).kind != AtomKind::Function || !this.identity(atom).is_none_or(may_be_cold) {
        return None;
    }
    // Only a jump table or an exception table may lead to it, so its own jumps count too.
    let entered: Vec<_> =
        this.layout.references_of(atom).iter().filter_map(|it| this.layout.index_at(it.target)).collect();
    let users = program.users_of(side, atom);
    let through_tables = users.iter().filter(|&&it| !this.is_landmark(it)).flat_map(|&it| program.users_of(side, it));
    let hot = users.iter().chain(through_tables).chain(&entered).find(is_hot)?;
    program.mate(side, *hot)
}

fn changed_groups<'p>(program: &'p Program) -> Vec<Group<'p>> {
    #[derive(PartialEq, Eq, Hash)]
    enum Key {
        Itself([u32; 2]),
        DataOf([u32; 2]),
        /// However many copies of it there are.
        Text([Vec<u8>; 2]),
    }
    let (mut groups, mut known) = (Vec::new(), HashMap::default());
    for matched in program.matches.iter().filter(|matched| !matches!(matched.fate, Fate::Same | Fate::Rewritten)) {
        let (this, atom, owner) = (&program.graphs[0], matched.atoms[0] as usize, program.owner(matched));
        let is_implied = || Side::both().all(|side| program.graphs[side].is_part_of_user(matched.atoms[side] as usize));
        let hot = hot_part(program, Side::A, owner.atoms[0] as usize);
        let owner = hot.filter(|hot| hot.fate == Fate::Changed).unwrap_or(owner);
        let is_in_code = this.atom(owner.atoms[0] as usize).is_code();
        // A doubt does not stand for a change that is certain.
        let is_owned = owner.fate == Fate::Changed && (owner.doubt.is_none() || matched.doubt.is_some());
        let (key, lead, is_listed) = match program.texts(matched) {
            _ if this.is_subject(atom) || std::ptr::eq(owner, matched) => (Key::Itself(owner.atoms), owner, true),
            _ if is_owned && is_implied() => (Key::Itself(owner.atoms), owner, false),
            _ if is_owned && !is_in_code => (Key::Itself(owner.atoms), owner, true),
            Some(texts) => (Key::Text(texts), matched, false),
            None => (Key::DataOf(hot.unwrap_or(owner).atoms), matched, true),
        };
        let at = *known.entry(key).or_insert_with(|| {
            groups.push(Group::new(Lead::Changed(lead)));
            groups.len() - 1
        });
        groups[at].parts.extend((is_listed && !std::ptr::eq(lead, matched)).then_some(matched));
        for side in Side::both() {
            let (atoms, first) = (&program.graphs[side].layout.atoms, matched.atoms[side] as usize);
            groups[at].atoms[side]
                .extend((first..atoms.len()).take_while(|&it| atoms[it].start < matched.ranges[side].end));
        }
    }
    groups
}

/// Gives each atom that only this side has a group: its own, or that of its user. What is left has no user.
fn add_lone<'p>(program: &'p Program, side: Side, groups: &mut Vec<Group<'p>>) -> Vec<usize> {
    let this = &program.graphs[side];
    let is_lone = |atom: usize| program.mate(side, atom).is_none();
    // A compiler's own tables, such as `CSWTCH.1`, count as nameless.
    let is_minor = |atom: usize| {
        let is_generated = |name: &[u8]| {
            name.contains(&b'.') && this.symbol(atom).is_some_and(|symbol| symbol.local) || is_exception_pointer(name)
        };
        this.identity(atom).is_none_or(is_generated)
            && !matches!(this.atom(atom).kind, AtomKind::Whole | AtomKind::Function)
    };
    let lone: Vec<usize> = (0..this.layout.atoms.len()).filter(|&atom| is_lone(atom)).collect();
    let mut taken = vec![false; this.layout.atoms.len()];
    let take_used = |group: &mut Group, taken: &mut [bool]| {
        let mut next = 0;
        while let Some(&atom) = group.atoms[side].get(next) {
            next += 1;
            let is_piece = |atom: usize| this.layout.atoms.get(atom).is_some_and(|it| it.kind == AtomKind::Piece);
            let tail = (is_piece(atom) && is_piece(atom + 1)).then_some(atom + 1);
            for used in
                this.layout.references_of(atom).iter().filter_map(|it| this.layout.index_at(it.target)).chain(tail)
            {
                let is_own = is_lone(used) && is_minor(used);
                if (is_own || this.is_literal(used) && tail != Some(used)) && !std::mem::replace(&mut taken[used], true)
                {
                    group.atoms[side].push(used);
                    let is_unseen = is_own && !this.is_part_of_user(used) && !this.is_blank(this.atom(used).range());
                    group.lone_parts.extend(is_unseen.then_some((side, used)));
                }
            }
        }
    };
    let lead_atom = |group: &Group| if let Lead::Changed(it) = group.lead { Some(it.atoms) } else { None };
    let changed: HashMap<_, _> = groups.iter().enumerate().filter_map(|(at, it)| Some((lead_atom(it)?, at))).collect();
    let alone = |atom: usize| Group {
        atoms: both(|it| Vec::from_iter((it == side).then_some(atom))),
        ..Group::new(Lead::Lone(side, atom))
    };
    for &atom in lone.iter().filter(|&&atom| !is_minor(atom)) {
        taken[atom] = true;
        match hot_part(program, side, atom).and_then(|hot| changed.get(&hot.atoms)) {
            Some(&at) => {
                groups[at].atoms[side].push(atom);
                groups[at].lone_parts.push((side, atom));
            }
            None => groups.push(alone(atom)),
        }
    }
    for group in groups.iter_mut().filter(|group| !matches!(group.lead, Lead::Changed(it) if it.fate != Fate::Changed))
    {
        take_used(group, &mut taken);
    }
    for &atom in lone.iter().filter(|&&atom| this.is_landmark(atom)) {
        if !std::mem::replace(&mut taken[atom], true) {
            take_used(groups.push_mut(alone(atom)), &mut taken);
        }
    }
    lone.into_iter().filter(|&atom| !taken[atom] && !is_dead(program, side, atom)).collect()
}

/// Whether a nameless atom that nothing paired has no effect: padding, a spare copy or slot, a discarded function's table.
fn is_dead(program: &Program, side: Side, atom: usize) -> bool {
    let this = &program.graphs[side];
    let (kind, section) = (this.atom(atom).kind, this.section(atom));
    // At a fixed address, a pointer reads as three letters.
    let is_letters = |it: &Reference| it.is_tentative() && this.image.word(it.at.wrapping_sub(1), 1) != Some(0);
    let has_no_pointers = || this.layout.references_of(atom).iter().all(is_letters);
    (kind == AtomKind::Piece || section.is_linker_made() || section.is_merged())
        && program.graphs[side].is_blank(this.atom(atom).range())
        || this.is_literal(atom) && has_no_pointers() && program.are_spare_strings(side, atom)
        || section.is_linker_made()
            && !this.atom(atom).is_code()
            && this.import(atom).is_some()
            && program.users_of(side, atom).is_empty()
        || kind == AtomKind::Piece && this.image.is_linked() && section.purpose == Purpose::ExceptionTables
}
