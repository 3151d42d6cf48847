//! The finding for one function or object that changed, came or went.

use super::{Fate, Match, Program};
use crate::arch::kind;
use crate::graph::AtomKind;
use crate::image::{Purpose, Role};
use crate::model::difference::{Content, InProgram, Item};
use crate::model::{Class, Clue, Draft, Kind, Listing, Origin, Part, Place, Thing};
use crate::runtime::names::only_names;
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::both;
use crate::util::text::{lossy, quote};

impl Program<'_> {
    pub(super) fn part_of(&self, side: Side, atom: usize) -> Part {
        if self.graphs[side].section(atom).is_debug() { Part::Debug } else { Part::Program }
    }

    /// One atom against nothing.
    pub(super) fn lone_listing(&self, side: Side, atom: usize) -> Listing {
        both(|it| if it == side { self.graphs[side].atom(atom).range() } else { 0..0 })
    }
}

pub fn changed_draft(program: &Program, matched: &Match) -> Draft {
    let (this, atom, owner) = (&program.graphs[0], matched.atoms[0] as usize, program.owner(matched));
    let name = this.name(owner.atoms[0] as usize);
    let name = name.strip_suffix(".cold").map_or(name.clone(), str::to_owned);
    let (section, is_own) = (this.section(atom), std::ptr::eq(owner, matched));
    let texts = program.texts(matched).filter(|_| matched.doubt.is_none());
    let user = program
        .matches
        .get(matched.parent as usize)
        .filter(|parent| this.atom(parent.atoms[0] as usize).is_code())
        .map_or(&[][..], |parent| this.layout.references_of(parent.atoms[0] as usize));
    if let Some(options) = texts.as_ref().filter(|_| *section.name == *LTO_OPTIONS).and_then(lto_options) {
        return options;
    }
    let is_exception_table = section.purpose == Purpose::ExceptionTables
        || user
            .iter()
            .any(|reference| reference.kind == kind::EXCEPTION_TABLE && reference.target == this.atom(atom).start);
    let is_jump_table = program.is_function(owner)
        && this.layout.references_of(atom).iter().any(|reference| owner.ranges[0].contains(&reference.target));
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
    let mut draft = Draft::new(class, kind, &name, difference).part(program.part_of(Side::A, atom));
    draft = program.naming(draft, owner.atoms.map(|atom| Some(atom as usize)));
    draft.sites = both(|side| Some(program.graphs[side].site(&matched.ranges[side])));
    draft.is_linker_made = section.is_linker_made();
    let imports = both(|side| program.graphs[side].import(matched.atoms[side] as usize).map(|symbol| symbol.name));
    if let [Some(a), Some(b)] = imports
        && a == b
        && !this.atom(atom).is_code()
    {
        // The slot of an import that has another version.
        draft = draft.follows(Origin::Change(Thing::Digest(digest(a))));
    }
    if super::go::keep_other_methods(program, matched) {
        draft = draft.follows(Origin::Failure);
    }
    draft.clue = (what == Content::Code).then(|| program.renumbering(matched)).flatten();
    match texts {
        Some(texts) => draft.values(both(|side| quote(&texts[side]))).clue(Clue::texts(
            both(|side| lossy(&texts[side])),
            if kind == Kind::Section { Place::OpaqueBytes } else { Place::Data },
        )),
        None if kind == Kind::Constructors && same_entries(program, matched) => {
            draft.listing(matched.ranges.clone()).clue(Clue::Permuted)
        }
        None => draft.listing(matched.ranges.clone()),
    }
}

const LTO_OPTIONS: &[u8] = b".gnu.lto_.opts";

/// The link step compiles with these options, so only those that decide paths and names may differ.
fn lto_options(texts: &[Vec<u8>; 2]) -> Option<Draft> {
    let [a, b] = texts.each_ref().map(|text| str::from_utf8(text).ok()?.strip_prefix('\'')?.strip_suffix('\''));
    let options = [a?, b?].map(|text| text.split("' '").partition::<Vec<_>, _>(|option| only_names(option)));
    let stated = options.each_ref().map(|(naming, _)| format!(" {}", naming.join(" ")));
    let draft = Draft::new(Class::Metadata, Kind::Producer, lossy(LTO_OPTIONS), InProgram::Fact);
    (options[0].1 == options[1].1).then(|| draft.texts(stated, Place::Headers))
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

pub fn lone_draft(program: &Program, side: Side, atom: usize) -> Draft {
    let this = &program.graphs[side];
    let name = this.name(atom);
    let (class, kind, what) = match (this.atom(atom).kind, this.section(atom).role) {
        (AtomKind::Function, _) => (Class::Semantic, Kind::Code, Item::Function),
        (_, Role::Opaque) => (Class::Unknown, Kind::Section, Item::Section),
        (AtomKind::Whole, _) => (Class::Semantic, Kind::Section, Item::Section),
        _ => (Class::Semantic, Kind::Data, Item::Data),
    };
    let mut draft =
        Draft::new(class, kind, &name, InProgram::Lone(what)).part(program.part_of(side, atom)).only_on(side);
    draft.sites[side] = Some(this.site(&this.atom(atom).range()));
    draft.is_linker_made = this.section(atom).is_linker_made();
    if this.section(atom).role != Role::Opaque {
        draft = draft.listing(program.lone_listing(side, atom));
    }
    program.naming(draft, both(|it| (it == side).then_some(atom)))
}
