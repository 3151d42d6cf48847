//! Symbol tables: names, attributes, and the places that the names stand for.

use super::changes::Changes;
use super::{Fate, Program};
use crate::image::{Home, Symbol, SymbolKind};
use crate::model::Origin;
use crate::model::Part;
use crate::model::Place;
use crate::model::difference::{InProgram, Item, SymbolField};
use crate::model::{Change, Difference};
use crate::model::{Class, Draft, Kind, Line};
use crate::model::{Reason, Thing, Topic};
use crate::runtime::names::is_exception_pointer;
use crate::runtime::names::{demangle, file_stem, stem};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::{Ties, both, both_in_parallel, displaced, pair_by};
use crate::util::text::lossy;

struct Tables<'p, 'a> {
    program: &'p Program<'a>,
    changes: &'p Changes<'a>,
}

pub fn compare<'a>(program: &Program<'a>, changes: &Changes<'a>) -> Vec<Draft> {
    let tables = Tables { program, changes };
    let images = program.images();
    if program.unmoved
        && images[0].symbols == images[1].symbols
        && images[0].symbol_attributes == images[1].symbol_attributes
    {
        return Vec::new();
    }
    let mut drafts = Vec::new();
    let has_table = both(|side| !images[side].is_linked() || images[side].symbols.iter().any(|symbol| !symbol.dynamic));
    if has_table[0] != has_table[1] {
        drafts.push(
            Draft::debug(Class::Semantic, Kind::Symbol, ".symtab", InProgram::Lone(Item::SymbolTable))
                .only_on(Side::second_if(has_table[1]))
                .because(Reason::Stripped(Side::second_if(has_table[0])))
                .follows(Origin::Change(Thing::stripped())),
        );
    }
    let mut keyed = both_in_parallel(|side| {
        let compared =
            |symbol: &Symbol| symbol.kind != SymbolKind::Internal && (symbol.dynamic || has_table == [true; 2]);
        let attributes: Vec<u64> = images[side]
            .symbol_attributes
            .iter()
            .map(|it| digest(program.renamed_libraries.as_in_first(side, &it.text)))
            .collect();
        let key = |symbol: &Symbol| {
            digest((
                symbol.name,
                symbol.dynamic,
                attributes.get(symbol.attributes as usize),
                symbol.size,
                tables.place(side, symbol),
            ))
        };
        images[side]
            .symbols
            .iter()
            .enumerate()
            .filter(|(_, symbol)| compared(symbol))
            .map(|(at, symbol)| (at, key(symbol)))
            .collect::<Vec<_>>()
    });
    let same = pair_by(&mut keyed, Ties::InOrder, |_, (_, key)| Some(key));
    let symbol = |side: Side, (at, _): (usize, u64)| &images[side].symbols[at];
    let moved = displaced(&same.iter().map(|pair| (!symbol(Side::A, pair[0]).dynamic, pair[1].0)).collect::<Vec<_>>());
    let names = moved.iter().map(|&at| demangle(symbol(Side::A, same[at][0]).name));
    drafts.extend(super::order::permuted("symbol table", Item::Symbol, names));

    let mut rest = both(|side| keyed[side].iter().map(|&entry| symbol(side, entry)).collect::<Vec<_>>());
    let group = |symbol: &Symbol| (symbol.dynamic, symbol.kind == SymbolKind::File);
    let mut pairs = pair_by(&mut rest, Ties::InOrder, |side, symbol| {
        Some((group(symbol), symbol.name, tables.place(side, symbol)))
    });
    pairs.extend(pair_by(&mut rest, Ties::InOrder, |side, symbol| {
        Some((group(symbol), stem(symbol.name), tables.place(side, symbol)))
    }));
    pairs.extend(pair_by(&mut rest, Ties::InOrder, |_, symbol| Some((group(symbol), symbol.name))));
    pairs.extend(pair_by(&mut rest, Ties::InOrder, |_, symbol| {
        (symbol.kind == SymbolKind::File).then(|| file_stem(symbol.name))
    }));
    pairs.extend(pair_by(&mut rest, Ties::Leave, |side, symbol| {
        (symbol.home == Home::Section).then(|| (group(symbol), tables.place(side, symbol)))
    }));
    pairs.extend(pair_by(&mut rest, Ties::InOrder, |_, symbol| (symbol.kind == SymbolKind::File).then_some(())));
    let of_pair = |pair| [tables.other_attributes(pair), tables.changed(pair)].map(|draft| (draft, pair.map(Some)));
    let mut changed: Vec<_> = pairs.into_iter().flat_map(of_pair).collect();
    for (side, lone) in Side::both().zip(rest.iter()) {
        changed
            .extend(lone.iter().map(|&symbol| (tables.lone(side, symbol), both(|it| (it == side).then_some(symbol)))));
    }
    let placed = |(draft, symbols): (Option<Draft>, [Option<&Symbol>; 2])| {
        Some((tables.placed(draft?, symbols), symbols.iter().flatten().any(|it| it.dynamic)))
    };
    let mut changed: Vec<_> = changed.into_iter().filter_map(placed).collect();
    // A symbol that is in both tables is one finding, which is that of the loader's table. That has a symbol for each version.
    changed.sort_by_key(|(draft, is_dynamic)| (draft.part == Part::Debug, !is_dynamic));
    let mut told = foldhash::HashSet::default();
    changed.retain(|(draft, is_dynamic)| {
        let details = draft.class.is_calm().then(|| draft.details.clone());
        told.insert(((draft.subject.clone(), draft.difference.clone(), draft.change), draft.class, details))
            || *is_dynamic
    });
    drafts.extend(changed.into_iter().map(|it| it.0));
    drafts
}

impl Tables<'_, '_> {
    /// Equal for symbols at corresponding places. `same_place` decides about the rest.
    fn place(&self, side: Side, symbol: &Symbol) -> (Home, u64) {
        let span = self.program.places[side].at(symbol.address).filter(|_| symbol.home != Home::Number);
        let unplaced = if symbol.home == Home::Number || symbol.address == 0 || self.program.unmoved {
            symbol.address
        } else {
            digest((side, symbol.address))
        };
        (symbol.home, span.map_or(unplaced, |span| span.locate(symbol.address)))
    }

    fn fate(&self, side: Side, symbol: &Symbol) -> Fate {
        let atom = self.program.graphs[side].layout.index_at(symbol.address).filter(|_| symbol.home == Home::Section);
        match atom.map(|atom| (self.program.places[side].spans[atom].fate, self.program.graphs[side].is_landmark(atom)))
        {
            Some((Fate::Lone, false)) | None => Fate::Same,
            Some((fate, _)) => fate,
        }
    }

    /// Says to which part a finding about symbols belongs.
    fn placed(&self, mut draft: Draft, symbols: [Option<&Symbol>; 2]) -> Draft {
        let images = self.program.images();
        let present = || Side::both().filter_map(|side| Some((images[side], symbols[side]?)));
        let may_be_read = match draft.difference {
            // A reference to a linker script's label passes by that label's name, and leaves its value to this finding.
            Difference::Program(InProgram::Symbol(SymbolField::Value)) => true,
            // It is all that tells of an array that grew.
            Difference::Program(InProgram::Symbol(SymbolField::Room)) => true,
            // A relocation can name an object's local symbol, and then its type counts.
            Difference::Program(InProgram::Symbol(SymbolField::Attributes)) => !images[0].is_linked(),
            _ => false,
        };
        if !may_be_read && !present().any(|(image, symbol)| image.is_bound(symbol) || symbol.dynamic) {
            draft.part = Part::Debug;
        }
        // It comes and goes with the first handler.
        if draft.change != Change::Changed && present().all(|(_, symbol)| is_exception_pointer(symbol.name)) {
            draft = draft.follows(Origin::Failure);
        }
        draft.symbol = present().next().map(|(_, symbol)| lossy(symbol.name));
        let is_mark = present().all(|(_, symbol)| symbol.size == 0 && symbol.home != Home::Undefined);
        draft.is_linker_made = draft.part == Part::Debug || is_mark && draft.change != Change::Changed;
        draft
    }

    fn other_attributes(&self, symbols @ [a, _]: [&Symbol; 2]) -> Option<Draft> {
        let attributes = both(|side| self.program.graphs[side].image.attributes_of(symbols[side]));
        (!self.program.renamed_libraries.agree(attributes)).then_some(())?;
        let draft =
            Draft::new(Class::Semantic, Kind::Symbol, demangle(a.name), InProgram::Symbol(SymbolField::Attributes))
                .values(attributes.map(str::to_owned));
        Some(if a.dynamic { draft.about(Thing::Digest(digest(a.name))) } else { draft })
    }

    fn changed(&self, symbols @ [a, b]: [&Symbol; 2]) -> Option<Draft> {
        // The value and the size of another sort of symbol say nothing new.
        if (a.home, a.kind) != (b.home, b.kind) && self.other_attributes(symbols).is_some() {
            return None;
        }
        let (program, name) = (self.program, demangle(a.name));
        let semantic = |field, values| {
            Some(Draft::new(Class::Semantic, Kind::Symbol, &name, InProgram::Symbol(field)).values(values))
        };
        let names = symbols.map(|symbol| lossy(symbol.name));
        let fates = both(|side| self.fate(side, symbols[side]));
        let addresses = [a.address, b.address];
        let is_sized = a.size > 0 && a.home == Home::Section;
        let is_in_data = |side: Side| {
            let image = program.graphs[side].image;
            let data = image.section_named(".data").filter(|_| image.is_linked() && symbols[side].size == 0);
            data.is_some_and(|data| (data.address..=data.end()).contains(&addresses[side]))
        };
        let same_place = match a.home {
            Home::Number => a.address == b.address,
            _ if self.place(Side::A, a) == self.place(Side::B, b) => true,
            _ if crate::runtime::names::marks_start_file(a.name) && Side::both().all(is_in_data) => true,
            _ if is_sized => {
                program.match_at(addresses).is_some()
                    || Side::both().all(|side| program.graphs[side].layout.index_at(addresses[side]).is_none())
                        && program.same_place(addresses)
            }
            _ => program.ask(addresses, super::check::Reader::Symbol).is_same(),
        };
        // The findings of two changed things do not tell that an alias goes from the one to the other.
        let is_owned = || {
            fates.iter().all(|fate| fate.is_reported())
                && (a.local && !is_sized || !program.lie_in_two_things(addresses))
        };
        if !(same_place || is_owned()) {
            let value = |side: Side| {
                if a.home == Home::Number {
                    format!("{:#x}", addresses[side])
                } else {
                    format!("{} at {:#x}", program.graphs[side].place(addresses[side]), addresses[side])
                }
            };
            return semantic(SymbolField::Value, both(value));
        }
        let is_table = |side: Side| {
            program.graphs[side].image.section_at(addresses[side]).is_some_and(|section| {
                (section.role == crate::image::Role::Table || section.is_linker_made())
                    && section.size == symbols[side].size
            })
        };
        let spans_atom = |side: Side| {
            program.places[side].at(addresses[side]).is_some_and(|span| span.end - span.start == symbols[side].size)
        };
        let is_fixed = fates == [Fate::Same; 2]
            || fates.contains(&Fate::Rewritten) && !(spans_atom(Side::A) && spans_atom(Side::B));
        if program.graphs[0].image.sizes_inferred {
            // An inferred size includes the padding before the next symbol.
            let section = program.graphs[0].image.section_at(a.address).filter(|_| a.kind != SymbolKind::Function);
            let is_resized = section.is_some_and(|section| a.size.abs_diff(b.size) >= section.align);
            if is_resized && a.size.min(b.size) > 0 && fates == [Fate::Same; 2] {
                let draft = Draft::new(Class::Unknown, Kind::Data, &name, InProgram::Symbol(SymbolField::Room));
                return Some(draft.values(symbols.map(|symbol| format!("{} bytes", symbol.size))));
            }
        } else if a.size != b.size && is_fixed && !(is_table(Side::A) && is_table(Side::B)) {
            return semantic(SymbolField::Size, symbols.map(|symbol| format!("{} bytes", symbol.size)));
        }
        match a.kind {
            _ if a.name == b.name => None,
            SymbolKind::File
                if file_stem(a.name) != file_stem(b.name)
                    || *file_stem(a.name) == *crate::util::paths::base_name(a.name) =>
            {
                Some(
                    Draft::new(Class::Metadata, Kind::Path, &names[0], InProgram::Symbol(SymbolField::FileName))
                        .texts(names, Place::FileSymbols),
                )
            }
            _ if a.kind != SymbolKind::File && stem(a.name) != stem(b.name) => {
                let demangled = symbols.map(|symbol| demangle(symbol.name));
                let [old, new] =
                    demangled.each_ref().map(|it| it.split('(').next()?.rsplit("::").next()?.split('.').next());
                Some(semantic(SymbolField::Name, names)?.about(Thing::renamed([old?.as_bytes(), new?.as_bytes()])))
            }
            _ => {
                // Other files link against a name that is not local.
                let is_bound = !a.local && (a.dynamic || !program.graphs[0].image.is_linked());
                let class = if is_bound { Class::Semantic } else { Class::Metadata };
                let difference = InProgram::GeneratedName { is_bound, stem: demangle(&stem(a.name)).min(name.clone()) };
                Some(Draft::new(class, Kind::GeneratedName, &name, difference).texts(names, Place::Symbols))
            }
        }
    }

    fn lone(&self, side: Side, symbol: &Symbol) -> Option<Draft> {
        let unversioned = symbol.name.split(|&byte| byte == b'@').next().unwrap_or_default();
        if self.fate(side, symbol).is_reported() && (symbol.local || self.fate(side, symbol) == Fate::Lone)
            || symbol.home == Home::Undefined && !symbol.dynamic && self.changes.imports[side].contains(unversioned)
        {
            return None;
        }
        let name = demangle(symbol.name);
        let (class, kind, what) = if symbol.kind == SymbolKind::File {
            (Class::Metadata, Kind::Path, Item::FileSymbol)
        } else {
            (Class::Semantic, Kind::Symbol, Item::Symbol)
        };
        let draft = Draft::new(class, kind, &name, InProgram::Lone(what)).only_on(side).details(
            self.program.graphs[side].image.version_of(symbol).map(|it| Line::on(side, format!("version {it}"))),
        );
        let is_new = self.program.graphs[side].image.is_bound(symbol)
            && !self.program.graphs[side.other()].has_global(symbol.name);
        let topic = if symbol.home == Home::Undefined { Topic::Import } else { Topic::Export };
        Some(if is_new { draft.highlight(topic, side, name) } else { draft })
    }
}
