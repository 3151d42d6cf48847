//! Which atoms changed, and which function or object answers for each.

use super::{Fate, Match, Program};
use crate::arch::kind;
use crate::graph::AtomKind;
use crate::image::Purpose;
use crate::image::Role;
use crate::model::Place;
use crate::model::difference::{Content, InProgram, Item};
use crate::model::{Class, Clue, Draft, Kind, Line, Part};
use crate::runtime::rust::format_template;
use crate::util::sequence::both;
use crate::util::text::{lossy, quote};
use crate::util::{SIDES, Side};
use foldhash::HashSet;
use rayon::prelude::*;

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
        chain.find(|matched| self.graphs[0].is_landmark(matched.atoms[0] as usize)).unwrap_or(matched)
    }

    fn part_of(&self, side: Side, atom: usize) -> Part {
        if self.graphs[side].section(atom).is_debug() { Part::Debug } else { Part::Program }
    }
}

pub fn find<'a>(program: &Program<'a>) -> Changes<'a> {
    let mut changes = Changes::default();

    if program.unmoved {
        return changes;
    }
    let changed: Vec<_> =
        program.matches.iter().filter(|matched| !matches!(matched.fate, Fate::Same | Fate::Rewritten)).collect();
    let hot_parts: HashSet<_> = changed
        .iter()
        .filter(|matched| matched.fate == Fate::Changed)
        .filter_map(|matched| program.graphs[0].identity(matched.atoms[0] as usize))
        .collect();
    let is_owned = |side: Side, atom: usize| {
        let name = program.graphs[side].identity(atom).unwrap_or(b"");
        memchr::memmem::rfind(name, b".cold").is_some_and(|at| hot_parts.contains(&name[..at]))
    };
    let mut told = HashSet::default();
    let is_told = |matched: &&&Match| {
        let owner = program.owner(matched);
        let is_own = std::ptr::eq(owner, **matched);
        let texts = program.texts(matched).filter(|_| !is_own);
        // One finding for each owner, and one for each text however many copies of it there are.
        (is_own || owner.fate != Fate::Changed)
            && !is_owned(Side::A, matched.atoms[0] as usize)
            && told.insert(texts.ok_or(owner.atoms))
    };
    let reported: Vec<_> = changed.iter().filter(is_told).collect();
    changes.drafts = reported.par_iter().map(|matched| changed_draft(program, matched)).collect();

    for side in SIDES {
        let this = &program.graphs[side];
        let is_lone = |atom: usize| program.mate(side, atom).is_none();
        let is_minor = |atom: usize| {
            this.identity(atom)
                .is_none_or(|name| name.contains(&b'.') && this.symbol(atom).is_some_and(|symbol| symbol.local))
                && this.atom(atom).kind != AtomKind::Whole
        };
        let lone: Vec<usize> = (0..this.layout.atoms.len()).filter(|&atom| is_lone(atom)).collect();
        // What only a reported atom leads to is part of that finding.
        let mut owned = vec![false; this.layout.atoms.len()];
        let mut own_from = |mut work: Vec<usize>, owned: &mut Vec<bool>| {
            while let Some(atom) = work.pop() {
                let references = this.layout.references_of(atom);
                changes.imports[side].extend(
                    references
                        .iter()
                        .filter_map(|reference| this.image.symbol_at(reference.target))
                        .map(|found| found.0.name),
                );
                let tail = (this.atom(atom).kind == AtomKind::Piece
                    && this.layout.atoms.get(atom + 1).is_some_and(|next| next.kind == AtomKind::Piece))
                .then_some(atom + 1);
                for target in
                    references.iter().filter_map(|reference| this.layout.index_at(reference.target)).chain(tail)
                {
                    if (is_lone(target) && is_minor(target) || this.is_literal(target) && tail != Some(target))
                        && !std::mem::replace(&mut owned[target], true)
                    {
                        work.push(target);
                    }
                }
            }
        };
        own_from(
            changed
                .iter()
                .filter(|matched| matched.fate == Fate::Changed)
                .map(|matched| matched.atoms[side] as usize)
                .collect(),
            &mut owned,
        );
        own_from(lone.iter().copied().filter(|&atom| !is_minor(atom)).collect(), &mut owned);
        let mut strays = Vec::new();
        for &atom in &lone {
            if owned[atom] || is_owned(side, atom) {
                continue;
            }
            if this.is_landmark(atom) {
                changes.drafts.push(lone_draft(program, side, atom));
                own_from(vec![atom], &mut owned);
            } else if !is_dead(program, side, atom) {
                strays.push(atom);
            }
        }
        strays.retain(|&atom| !owned[atom]);

        for atoms in strays.chunk_by(|&a, &b| this.atom(a).section == this.atom(b).section) {
            let section = lossy(&this.section(atoms[0]).name);

            let pieces = atoms.iter().take(100).map(|&atom| Line::on(side, this.describe(this.atom(atom).start)));
            changes.drafts.push(
                Draft::new(Class::Unknown, Kind::Data, section, InProgram::Unused { pieces: atoms.len() })
                    .part(program.part_of(side, atoms[0]))
                    .only_on(side)
                    .details(pieces),
            );
        }
    }
    changes
}

/// Whether a nameless atom that nothing paired has no effect: padding, a spare copy, a discarded function's table.
fn is_dead(program: &Program, side: Side, atom: usize) -> bool {
    let this = &program.graphs[side];
    let (kind, section) = (this.atom(atom).kind, this.section(atom));
    let has_no_pointers = || this.layout.references_of(atom).iter().all(|reference| reference.is_tentative());
    (kind == AtomKind::Piece || section.is_linker_made() || section.is_merged())
        && program.graphs[side].is_blank(this.atom(atom).range())
        || this.is_literal(atom) && has_no_pointers() && program.are_strings_of_other(side, this.bytes(atom))
        || kind == AtomKind::Piece && this.image.is_linked() && section.purpose == Purpose::ExceptionTables
}

fn changed_draft(program: &Program, matched: &Match) -> Draft {
    let (this, atom, owner) = (&program.graphs[0], matched.atoms[0] as usize, program.owner(matched));
    let name = this.name(owner.atoms[0] as usize);
    let name = name.strip_suffix(".cold").map_or(name.clone(), str::to_owned);
    let (section, is_own) = (this.section(atom), std::ptr::eq(owner, matched));
    let texts = program.texts(matched).filter(|_| matched.doubt.is_none());
    let user = program
        .matches
        .get(matched.parent as usize)
        .map_or(&[][..], |parent| this.layout.references_of(parent.atoms[0] as usize));
    let is_exception_table = section.purpose == Purpose::ExceptionTables
        || user
            .iter()
            .any(|reference| reference.kind == kind::EXCEPTION_TABLE && reference.target == this.atom(atom).start);
    let is_jump_table =
        this.layout.references_of(atom).iter().any(|reference| owner.ranges[0].contains(&reference.target));
    let (kind, what) = match this.atom(atom).kind {
        AtomKind::Function => (Kind::Code, Content::Code),
        AtomKind::Stub => (Kind::Code, Content::Stub),
        AtomKind::Whole if section.role == Role::Opaque => {
            (Kind::Section, Content::Opaque(opaque_content(&section.name)))
        }
        AtomKind::Whole if section.purpose == Purpose::Constructors => (Kind::Constructors, Content::Constructors),
        AtomKind::Whole => (Kind::Data, Content::Entries),
        _ if is_own => (Kind::Data, Content::Data),
        _ if is_exception_table => (Kind::ExceptionTable, Content::ExceptionTable),
        _ if texts.is_some() => (Kind::Data, Content::String),
        _ if is_jump_table => (Kind::Data, Content::JumpTable),
        _ if this.is_literal(atom) => (Kind::Data, Content::Constant),
        _ => (Kind::Data, Content::Variable),
    };
    let class = match (matched.fate, section.role, matched.doubt) {
        (Fate::Remapped, ..) => Class::Metadata,
        (_, Role::Opaque, _) | (_, _, Some(_)) => Class::Unknown,
        _ => Class::Semantic,
    };
    let difference = matched.doubt.map_or(InProgram::Content(what), |doubt| InProgram::Open(what, doubt));
    let draft = Draft::new(class, kind, &name, difference).part(program.part_of(Side::A, atom));
    match texts {
        Some(texts) => draft
            .values(both(|side| quote(&texts[side])))
            .clue(Clue::texts(both(|side| lossy(&texts[side])), Place::Data)),
        None if kind == Kind::Constructors && same_entries(program, matched) => {
            draft.listing(matched.ranges.clone()).clue(Clue::Permuted)
        }
        None => draft.listing(matched.ranges.clone()),
    }
}

fn same_entries(program: &Program, matched: &Match) -> bool {
    let [a, b] = both(|side| {
        let references = program.graphs[side].layout.references_of(matched.atoms[side] as usize);
        references
            .iter()
            .map(|reference| program.hint(side, reference.target))
            .collect::<std::collections::BTreeSet<_>>()
    });
    a == b
}

fn opaque_content(section: &[u8]) -> &'static str {
    let known: [(&[u8], _); 8] = [
        (b".gnu.lto_", "gcc's LTO bytecode, which is not interpreted"),
        (b".gnu.debuglto_", "gcc's early debug information for LTO, which is not interpreted"),
        (b".llvmbc", "LLVM bitcode, which is not interpreted"),
        (b".llvm.lto", "LLVM bitcode, which is not interpreted"),
        (b".BTF", "BTF type information, which is not interpreted"),
        (b".debug$", "CodeView debug information, which is not interpreted"),
        (b".rmeta", "rustc's crate metadata, which is not interpreted"),
        (b".rustc", "rustc's crate metadata, which is not interpreted"),
    ];
    known
        .iter()
        .find(|(prefix, _)| section.starts_with(prefix))
        .map_or("a section that nothing describes", |known| known.1)
}

fn lone_draft(program: &Program, side: Side, atom: usize) -> Draft {
    let this = &program.graphs[side];
    let name = this.name(atom);
    let (class, kind, what) = match (this.atom(atom).kind, this.section(atom).role) {
        (AtomKind::Function, _) => (Class::Semantic, Kind::Code, Item::Function),
        (_, Role::Opaque) => (Class::Unknown, Kind::Section, Item::Section),
        (AtomKind::Whole, _) => (Class::Semantic, Kind::Section, Item::Section),
        _ => (Class::Semantic, Kind::Data, Item::Data),
    };
    Draft::new(class, kind, &name, InProgram::Lone(what)).part(program.part_of(side, atom)).only_on(side)
}
