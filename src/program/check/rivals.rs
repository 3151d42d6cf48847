//! Whether an edit of the source could have put one thing in another's place.
//!
//! Compilers lay a unit's data out in the order of its first use. So an edit that exchanges two uses exchanges the
//! things too, and the operands stay as they were. That happens among the things of one unit, whose users lie together
//! and so move together. Things whose users all moved apart are strangers, which only the linker made neighbours.

use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::image::{Role, Section, SymbolKind};
use crate::program::shape::Likeness;
use crate::program::{Match, Program, UNPAIRED};
use crate::runtime::names::stem;
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::displaced;
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// An edit moves a few functions: it makes another inline function appear, or exchanges two entries of a macro's list.
const MOVED_BY_EDIT: usize = 2;
/// clang emits static functions in the order of their first use, so an edit also exchanges two with all that they call.
const SEAMS_OF_EDIT: usize = 4;

pub struct Users {
    /// Each match that code uses, with the distance by which that code moved. Sorted.
    shifts: Vec<(u32, u64)>,
    /// Each match of data, with a match of code and its reference that takes the address. Sorted.
    takers: Vec<(u32, u32, u32)>,
    /// For each match of code, the references that it indexes or walks, with the size of their entries. Found when asked for.
    pub(super) entry_widths: Vec<OnceLock<Vec<(u32, u8)>>>,
    /// For each match, whether something takes its address, and so may reach what follows it.
    is_taken: Vec<bool>,
    /// For each match, whether something refers to it, changed code included.
    is_used: Vec<bool>,
    /// How many functions changed places.
    moved: usize,
    /// No linker is seen to have moved anything, so distances tell nothing.
    is_in_one_order: bool,
    /// Where the first side has a function that follows another one on the second. Sorted.
    seams: Vec<u64>,
    /// The first side's sections that a changed or lone function refers to. Nothing if functions truly moved.
    edited: Option<BTreeSet<u32>>,
    /// The atoms that only look like class data. They are not sought after a relink.
    class_rows: BTreeSet<usize>,
}

impl Users {
    fn new(program: &Program) -> Self {
        let layout = &program.graphs[0].layout;
        let (mut users, mut is_taken) = (Vec::new(), vec![false; program.matches.len()]);
        let mut is_used = vec![false; program.matches.len()];
        let mut mark = |reference: &Reference| {
            let used =
                layout.index_at(reference.target).and_then(|atom| is_used.get_mut(program.mates[0][atom] as usize));
            used.into_iter().for_each(|is_used| *is_used = true);
        };
        let is_changed =
            |&atom: &usize| program.mate(Side::A, atom).is_none_or(|it| it.likeness == Likeness::Different);
        for reference in (0..layout.atoms.len()).filter(is_changed).flat_map(|atom| layout.references_of(atom)) {
            mark(reference);
            let used =
                layout.index_at(reference.target).filter(|_| matches!(reference.usage, Usage::Address | Usage::Maybe));
            used.and_then(|atom| is_taken.get_mut(program.mates[0][atom] as usize))
                .into_iter()
                .for_each(|it| *it = true);
        }
        let mut takers = Vec::new();
        for (user, matched) in (0..).zip(&program.matches).filter(|it| it.1.likeness != Likeness::Different) {
            let is_code = layout.atoms[matched.atoms[0] as usize].is_code();
            let holder = super::Holder::new(program, matched);
            for index in layout.reference_indices(matched.atoms[0] as usize, matched.ranges[0].clone()) {
                let reference = &layout.references[index];
                let is_pending = || matched.pending.binary_search_by_key(&(index as u32), |pair| pair[0]).ok();
                let agrees = |at: usize| program.agree_exactly(program.references(matched.pending[at]));
                if reference.usage != Usage::Branch && is_pending().is_none_or(agrees) {
                    let atom = layout.index_at(reference.target);
                    let used = atom.map_or(UNPAIRED, |atom| program.mates[0][atom]);
                    let is_table = is_code
                        && matches!(reference.usage, Usage::Address | Usage::Maybe)
                        && atom.is_some_and(|it| !layout.atoms[it].is_code());
                    takers.extend(is_table.then_some((used, user, index as u32)));
                    mark(reference);
                    users.extend(is_code.then_some((used, matched.shift())));
                    if let Some(is_taken) = is_taken.get_mut(used as usize) {
                        let is_first = || {
                            program.graphs[0]
                                .image
                                .section_at(reference.target)
                                .is_some_and(|it| it.address == reference.target)
                        };
                        *is_taken = *is_taken
                            || reference.usage != Usage::Access
                                && !(is_first() && program.is_end_of_empty_list(reference, &holder));
                    }
                }
            }
        }
        // The loader or another module gets what a header leads to, such as an export of no known size.
        let places = program.graphs[0].image.facts.iter().flat_map(|fact| &fact.places);
        for thing in places.filter_map(|&place| layout.index_at(place)).map(|atom| program.mates[0][atom] as usize) {
            [is_taken.get_mut(thing), is_used.get_mut(thing)].into_iter().flatten().for_each(|it| *it = true);
        }
        users.sort_unstable();
        users.dedup();
        takers.sort_unstable();
        let functions = (0..layout.atoms.len()).filter(|&atom| layout.atoms[atom].kind == AtomKind::Function);
        let functions: Vec<_> = functions.filter_map(|atom| program.mate(Side::A, atom)).collect();
        let moved = displaced(&functions.iter().map(|it| it.ranges[1].start).collect::<Vec<_>>()).len();
        // Where the uses of addresses cannot be seen, every one would then be doubted.
        let sees_uses = crate::arch::effects::convention(program.graphs[0].image.arch).is_some();
        let seams = seams(&functions);
        let may_be_edit = || {
            moved <= MOVED_BY_EDIT && have_same_units(program)
                || (moved <= MOVED_BY_EDIT || seams.len() <= SEAMS_OF_EDIT) && !moves_data_along(program)
        };
        let is_in_one_order = moved == 0 || sees_uses && may_be_edit();
        let edited = (is_in_one_order || are_only_crossed(program, &functions)).then(|| edited_sections(program));
        let (class_rows, entry_widths) = (BTreeSet::new(), vec![OnceLock::new(); program.matches.len()]);
        let users = Users {
            shifts: users,
            takers,
            entry_widths,
            is_taken,
            is_used,
            moved,
            is_in_one_order,
            seams,
            edited,
            class_rows,
        };
        if users.is_relinked() { users } else { Users { class_rows: super::class_rows::find(program), ..users } }
    }

    fn is_relinked(&self) -> bool {
        self.moved > MOVED_BY_EDIT && self.seams.len() > SEAMS_OF_EDIT
    }

    fn shifts(&self, used: u32) -> &[(u32, u64)] {
        let rest = &self.shifts[self.shifts.partition_point(|user| user.0 < used)..];
        &rest[..rest.partition_point(|user| user.0 == used)]
    }
}

/// Whether the symbols of files show one order of the linker's inputs. Only local symbols tell namesakes apart.
fn have_same_units(program: &Program) -> bool {
    let [a, b] = program.images().map(|image| {
        let mut units = Vec::<u64>::new();
        for symbol in image.symbols.iter().filter(|it| it.local && !it.dynamic && it.kind != SymbolKind::Internal) {
            units.extend((symbol.kind == SymbolKind::File).then_some(0));
            units.last_mut().into_iter().for_each(|unit| *unit = unit.wrapping_add(digest(stem(symbol.name))));
        }
        units
    });
    !a.is_empty() && a == b && BTreeSet::from_iter(&a).len() == a.len()
}

/// Whether data changes places along with code that moves: the code that uses it, or the functions that it points to.
fn moves_data_along(program: &Program) -> bool {
    let this = &program.graphs[0];
    let is_data = |address: u64| {
        let atom = this.layout.index_at(address);
        atom.is_some_and(|it| !this.atom(it).is_code() && !this.section(it).is_linker_made() && !this.is_class_data(it))
    };
    // The addresses of data on each side, and how far its code moves.
    let mut ties = Vec::new();
    for matched in program.matches.iter().filter(|it| it.likeness != Likeness::Different) {
        let user = program.owner(matched);
        for reference in this.layout.references_from(matched.atoms[0] as usize, matched.ranges[0].clone()) {
            let Some(other) = program.counterpart(matched, reference) else { continue };
            let targets = [reference.target, other.target];
            if program.is_function(user) && is_data(targets[0]) {
                ties.push((targets, user.shift()));
            } else if let Some(function) = program.match_at(targets).filter(|it| program.is_function(it)) {
                ties.extend(is_data(reference.at).then_some(([reference.at, other.at], function.shift())));
            }
        }
    }
    ties.sort_unstable();
    ties.dedup();
    let things: Vec<_> = ties.chunk_by(|a, b| a.0 == b.0).collect();
    things.array_windows().any(|[a, b]| a[0].0[1] > b[0].0[1] && !a.iter().map(|it| it.1).eq(b.iter().map(|it| it.1)))
}

fn seams(functions: &[&Match]) -> Vec<u64> {
    let mut second: Vec<_> = functions.iter().map(|it| it.ranges[1].start).collect();
    second.sort_unstable();
    let ranks: Vec<_> =
        functions.iter().map(|it| second.partition_point(|&start| start < it.ranges[1].start)).collect();
    (1..functions.len()).filter(|&at| ranks[at] != ranks[at - 1] + 1).map(|at| functions[at].ranges[0].start).collect()
}

/// Whether the functions that seem to move are nameless ones of one shape, among data that stays. They are paired crosswise
/// when a caller names the other.
fn are_only_crossed(program: &Program, functions: &[&Match]) -> bool {
    let (this, images) = (&program.graphs[0], program.images());
    let mut second = functions.to_vec();
    second.sort_by_key(|it| it.ranges[1].start);
    let shape = |it: &Match| {
        let atom = it.atoms[0] as usize;
        this.identity(atom).is_none().then(|| program.shape_digest(Side::A, atom))
    };
    let is_same = |(a, b): (&Section, &Section)| {
        !matches!(a.role, Role::Constant | Role::Variable)
            || a.data == b.data
            || a.size == b.size && !images[0].relocations_in(a.address..a.end()).is_empty()
    };
    functions.iter().zip(second).all(|(&a, b)| std::ptr::eq(a, b) || shape(a).is_some() && shape(a) == shape(b))
        && images[0].sections.iter().zip(&images[1].sections).all(is_same)
}

fn edited_sections(program: &Program) -> BTreeSet<u32> {
    let used = |side: Side| {
        let layout = &program.graphs[side].layout;
        let is_edited = move |&atom: &usize| {
            layout.atoms[atom].kind == AtomKind::Function
                && program.mate(side, atom).is_none_or(|it| it.likeness == Likeness::Different)
        };
        let references = (0..layout.atoms.len()).filter(is_edited).flat_map(|atom| layout.references_of(atom));
        let sections: BTreeSet<_> = references.filter_map(|it| Some(layout.atom_at(it.target)?.section)).collect();
        sections.into_iter().map(move |at| &program.graphs[side].image.sections[at as usize].name)
    };
    let names: BTreeSet<_> = Side::both().flat_map(used).collect();
    (0..).zip(&program.graphs[0].image.sections).filter(|it| names.contains(&it.1.name)).map(|it| it.0).collect()
}

impl Program<'_> {
    pub(super) fn users(&self) -> &Users {
        self.users.get_or_init(|| Users::new(self))
    }

    /// The index of the match that holds an address, unless only padding lies there.
    pub(super) fn thing_at(&self, side: Side, address: u64) -> Option<u32> {
        let atom = self.graphs[side].layout.index_at(address)?;
        let index = self.mates[side][atom];
        let is_padding =
            || !self.graphs[side].is_landmark(atom) && self.graphs[side].is_blank(self.graphs[side].atom(atom).range());
        (index != UNPAIRED || !is_padding()).then_some(index)
    }

    /// Asks of the first side's atom, which may have several copies on the second.
    pub(in crate::program) fn is_address_taken(&self, thing: u32) -> bool {
        self.users().is_taken[self.first_copy(thing)]
    }

    /// The matches of code that take the address of a thing, each with the index of its reference.
    pub(super) fn takers(&self, thing: &Match) -> impl Iterator<Item = (u32, u32)> {
        let (takers, used) = (&self.users().takers, self.mates[0][thing.atoms[0] as usize]);
        let own = takers[takers.partition_point(|it| it.0 < used)..].iter().take_while(move |it| it.0 == used);
        own.map(|it| (it.1, it.2))
    }

    pub(super) fn is_used(&self, thing: u32) -> bool {
        self.users().is_used[self.first_copy(thing)]
    }

    pub(in crate::program) fn is_in_one_order(&self) -> bool {
        self.users().is_in_one_order
    }

    pub(in crate::program) fn has_moved_functions(&self) -> bool {
        self.users().moved > 0
    }

    /// Whether functions that moved apart use a thing.
    pub(super) fn is_shared(&self, thing: u32) -> bool {
        self.users().shifts(thing).len() > 1
    }

    /// Whether the functions changed places in more ways than an edit makes them.
    pub(in crate::program) fn is_relinked(&self) -> bool {
        self.users().is_relinked()
    }

    /// Whether a thing that has the form of class data may be a row of a table.
    pub(super) fn may_be_row(&self, thing: &Match) -> bool {
        self.is_beside_same_code(thing) || self.users().class_rows.contains(&(thing.atoms[0] as usize))
    }

    /// Whether a compiler may have ordered two things: nothing was relinked, or they are static ones of one source file.
    pub(super) fn may_be_compiler_order(&self, things: [&Match; 2]) -> bool {
        let [a, b] = things.map(|it| self.graphs[0].source_file(it.atoms[0] as usize));
        !self.is_relinked() || a.is_some() && a == b
    }

    /// Whether few seams lie between two functions of the first side, as within one edited unit.
    pub(super) fn may_be_one_unit(&self, functions: [&Match; 2]) -> bool {
        let [a, b] = functions.map(|it| self.users().seams.partition_point(|&seam| seam <= it.ranges[0].start));
        a.abs_diff(b) <= SEAMS_OF_EDIT
    }

    /// Whether nothing in the code explains a move within a thing's section: no function moved, and none that uses it changed.
    pub(in crate::program) fn is_beside_same_code(&self, thing: &Match) -> bool {
        let users = self.users();
        users.edited.as_ref().is_some_and(|it| !it.contains(&self.graphs[0].atom(thing.atoms[0] as usize).section))
    }

    fn first_copy(&self, thing: u32) -> usize {
        Some(self.mates[0][self.matches[thing as usize].atoms[0] as usize])
            .filter(|&it| it != UNPAIRED)
            .unwrap_or(thing) as usize
    }

    /// How far the code that leads to a thing moved. `fallback` stands in where none does.
    fn user_shifts(&self, thing: u32) -> Option<Vec<u64>> {
        let users = self.users();
        let chain = std::iter::successors(Some(thing), |&index| self.matches.get(index as usize).map(|it| it.parent));
        let shifts = |index: u32| {
            let matched = self.matches.get(index as usize)?;
            let found: Vec<_> = match self.graphs[0].atom(matched.atoms[0] as usize).is_code() {
                true => vec![matched.shift()],
                false => users.shifts(index).iter().map(|user| user.1).collect(),
            };
            (!found.is_empty()).then_some(found)
        };
        chain.take(8).find_map(shifts)
    }

    /// Whether the things with these indices may all come from one unit. `asker` is the match that has the question.
    pub(in crate::program) fn are_rivals(&self, things: &[u32], asker: &Match) -> bool {
        if !self.graphs[0].image.is_linked() {
            return true;
        }
        if self.is_in_one_order() {
            return true;
        }
        let fallback = self.owner(asker).shift();
        let mut shifts: Vec<_> = things.iter().map(|&thing| self.user_shifts(thing)).collect();
        // What no code uses, as an export, may be of the unit that the others share.
        if shifts.iter().flatten().count() > 1 {
            shifts.retain(Option::is_some);
        }
        let shifts: Vec<_> = shifts.into_iter().map(|it| it.unwrap_or_else(|| vec![fallback])).collect();
        // One function may use the things of many units. Those of one unit have nothing foreign between them.
        let between = std::cell::LazyCell::new(|| self.between(things));
        let is_shared = |shift: &u64| {
            let is_used_so = |thing: &u32| self.user_shifts(*thing).is_none_or(|it| it.binary_search(shift).is_ok());
            shifts[1..].iter().all(|others| others.binary_search(shift).is_ok()) && between.iter().all(is_used_so)
        };
        shifts[0].iter().any(is_shared)
    }

    /// Whether nameless pieces may be the parts of one variable, which a few functions that move do not rule out.
    pub(in crate::program) fn may_be_one_variable(&self, things: &[u32], asker: &Match) -> bool {
        !self.graphs[0].is_literal(asker.atoms[0] as usize) && self.users().moved <= MOVED_BY_EDIT
            || self.is_beside_same_code(asker)
            || self.are_rivals(things, asker)
    }

    /// Some of the things that lie among the given ones, within their section, on either side.
    fn between(&self, things: &[u32]) -> Vec<u32> {
        const SAMPLE: usize = 64;
        let on = |side: Side| {
            let atoms = things.iter().filter_map(|&thing| Some(self.matches.get(thing as usize)?.atoms[side] as usize));
            let (first, last) = (atoms.clone().min().unwrap_or(0), atoms.max().unwrap_or(0));
            let section = |atom: usize| self.graphs[side].atom(atom).section;
            let mates = if section(first) == section(last) { &self.mates[side][first..last] } else { &[] };
            // A linker gathers the strings of all units.
            let is_placed = move |&(atom, _): &(usize, &u32)| self.graphs[side].text(atom).is_none();
            (first..).zip(mates).take(SAMPLE * SAMPLE).filter(is_placed).take(SAMPLE).map(|(_, &thing)| thing)
        };
        Side::both().flat_map(on).collect()
    }
}
