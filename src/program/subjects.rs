//! What a finding says of its function or object: where it lies, how to know it, and what came or went with it.

use super::{Fate, Program};
use crate::arch::Usage;
use crate::graph::{AtomKind, Graph};
use crate::image::Home;
use crate::model::{Draft, FunctionPair, Nameless, Site, Telltale, Topic};
use crate::runtime::names::demangle;
use crate::runtime::names::is_exception_pointer;
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::text::lossy;
use foldhash::{HashMap, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

/// Shorter texts are more often numbers.
const SHORTEST_STRING: usize = 4;

/// Indexes of one side, which are made only if a finding needs them.
#[derive(Default)]
pub struct Lookups<'a> {
    users: OnceLock<HashMap<usize, Vec<usize>>>,
    strings: OnceLock<HashSet<&'a [u8]>>,
    exports: OnceLock<HashMap<u64, Vec<&'a [u8]>>>,
}

impl<'a> Graph<'a> {
    /// An address as `objdump` shows it.
    pub(super) fn shown_address(&self, address: u64) -> u64 {
        let section = self.image.section_at(address).filter(|_| !self.image.is_linked());
        address - section.map_or(0, |section| section.address)
    }

    pub(super) fn site(&self, range: &Range<u64>) -> Site {
        Site { address: self.shown_address(range.start), size: range.end - range.start }
    }

    /// The strings whose addresses an atom takes or holds.
    fn strings_of(&self, atom: usize) -> impl Iterator<Item = &'a [u8]> {
        let taken =
            self.layout.references_of(atom).iter().filter(|it| matches!(it.usage, Usage::Address | Usage::Maybe));
        let literals = taken.filter_map(|it| self.layout.index_at(it.target)).filter(|&it| self.is_literal(it));
        literals.filter_map(|literal| self.wording(literal))
    }

    /// The string that an atom starts with, whatever unused data follows it.
    fn wording(&self, atom: usize) -> Option<&'a [u8]> {
        let text = self.text(atom).or_else(|| self.string_at(self.atom(atom).start));
        text.filter(|text| text.len() >= SHORTEST_STRING && !self.is_jump_entry(self.atom(atom).start))
    }
}

impl<'a> Program<'a> {
    /// The atoms that refer to an atom which changed or has no mate.
    pub(super) fn users_of(&self, side: Side, atom: usize) -> &[usize] {
        let collect = || {
            let (layout, spans) = (&self.graphs[side].layout, &self.places[side].spans);
            let mut users = HashMap::<_, Vec<_>>::default();
            for user in 0..layout.atoms.len() {
                let used = layout.references_of(user).iter().filter_map(|it| layout.index_at(it.target));
                for used in used.filter(|&used| used != user && spans[used].fate.is_reported()) {
                    let known = users.entry(used).or_default();
                    known.extend((known.last() != Some(&user)).then_some(user));
                }
            }
            users
        };
        self.lookups[side].users.get_or_init(collect).get(&atom).map_or(&[], Vec::as_slice)
    }

    fn has_wording(&self, side: Side, text: &[u8]) -> bool {
        let this = &self.graphs[side];
        let collect = || (0..this.layout.atoms.len()).filter_map(|atom| this.wording(atom)).collect();
        this.count_string(text) > 0 || self.lookups[side].strings.get_or_init(collect).contains(text)
    }

    fn exports_at(&self, side: Side, address: u64) -> &[&'a [u8]] {
        let image = self.graphs[side].image;
        let collect = || {
            let mut exports = HashMap::<_, Vec<_>>::default();
            for symbol in image.symbols.iter().filter(|it| it.home == Home::Section && image.is_bound(it)) {
                exports.entry(symbol.address).or_default().push(symbol.name);
            }
            exports
        };
        self.lookups[side].exports.get_or_init(collect).get(&address).map_or(&[], Vec::as_slice)
    }

    fn telltale(&self, side: Side, atom: usize) -> Option<Telltale> {
        let this = &self.graphs[side];
        let string = || this.strings_of(atom).find(|text| text.len() >= 8).map(|text| Telltale::String(lossy(text)));
        let caller = || {
            let user = self.users_of(side, atom).iter().find(|&&user| this.atom(user).named)?;
            Some(Telltale::User(this.name(*user)))
        };
        let callee = || {
            let used = this.layout.references_of(atom).iter().filter_map(|it| this.layout.index_at(it.target));
            let names = used.filter_map(|used| this.import(used).map(|it| it.name).or(this.identity(used)));
            // Names with two leading underscores are mostly the runtime's, which every function uses.
            Some(Telltale::Callee(demangle(
                names.filter(|name| !name.starts_with(b"__")).max_by_key(|name| name.len())?,
            )))
        };
        string().or_else(caller).or_else(callee)
    }

    /// Tells a draft the function or object that it names, which either side may lack.
    pub(super) fn naming(&self, mut draft: Draft, atoms: [Option<usize>; 2]) -> Draft {
        let Some((side, atom)) = Side::both().find_map(|side| Some((side, atoms[side]?))) else { return draft };
        let this = &self.graphs[side];
        draft.symbol = this.identity(atom).map(lossy);
        if this.atom(atom).kind == AtomKind::Function && this.known_name(atom).is_none() && this.image.is_linked() {
            let addresses = both(|side| Some(self.graphs[side].atom(atoms[side]?).start));
            draft.nameless = Some(Nameless { addresses, telltale: self.telltale(side, atom) });
        }
        draft
    }

    /// Notes the strings, imports and exports of some content that the other side lacks.
    pub(super) fn highlighting(&self, mut draft: Draft, side: Side, atom: usize) -> Draft {
        let (this, other) = (&self.graphs[side], &self.graphs[side.other()]);
        let own = this.wording(atom).filter(|_| this.text(atom).is_some());
        for text in this.strings_of(atom).chain(own).filter(|text| !self.has_wording(side.other(), text)) {
            draft = draft.highlight(Topic::String, side, lossy(text));
        }
        for (symbol, _) in this.layout.references_of(atom).iter().filter_map(|it| this.image.symbol_at(it.target)) {
            if symbol.home == Home::Undefined && !other.has_global(symbol.name) {
                draft = draft.highlight(Topic::Import, side, demangle(symbol.name));
            }
        }
        if self.places[side].spans[atom].fate == Fate::Lone {
            for name in self
                .exports_at(side, this.atom(atom).start)
                .iter()
                .filter(|name| !other.has_global(name) && !is_exception_pointer(name))
            {
                draft = draft.highlight(Topic::Export, side, demangle(name));
            }
        }
        draft
    }

    /// Which function stands for which.
    pub fn functions(&self) -> Vec<FunctionPair> {
        let of = |side: Side| {
            let this = &self.graphs[side];
            let functions = (0..this.layout.atoms.len()).filter(|&atom| this.atom(atom).kind == AtomKind::Function);
            functions.filter_map(move |atom| {
                let (fate, own) = (self.places[side].spans[atom].fate, this.atom(atom).range());
                let ranges = match self.mate(side, atom) {
                    _ if fate == Fate::Lone => both(|it| (it == side).then_some(&own)),
                    _ if side == Side::B => return None,
                    Some(matched) => matched.ranges.each_ref().map(Some),
                    None => [Some(&own); 2],
                };
                let sites = both(|side| ranges[side].map(|range| self.graphs[side].site(range)));
                Some(FunctionPair {
                    file: None,
                    member: None,
                    name: this.name(atom),
                    sites,
                    changed: fate != Fate::Same,
                })
            })
        };
        Side::both().flat_map(of).collect()
    }
}
