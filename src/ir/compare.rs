//! Compares two modules, definition by definition.

use super::definition::{Definition, Sort};
use super::graph::{Graph, Owner};
use super::listing::Listing;
use super::module::Module;
use super::pairing::{Key, Pairing};
use super::token::{Lexer, Meaning, Token, unquoted};
use super::{function, summary};
use crate::model::difference::{InIr, IrFault, IrSort, Renamed, Title};
use crate::model::{Class, Clue, Draft, Kind, Line, Part, Place, diff_lines};
use crate::runtime::names::is_c_identifier;
use crate::runtime::sections::gathering;
use crate::util::paths::same_under;
use crate::util::text::{lossy, some_of};
use crate::util::{SIDES, Side};
use foldhash::HashMap;
use std::collections::{BTreeMap, BTreeSet};

/// Gives at least one finding unless the texts are equal.
pub fn modules<'a>(modules: [&'a Module<'a>; 2], path_maps: &[(String, String)]) -> Vec<Draft> {
    let pairing = Pairing::new(modules);
    let users = modules.map(first_users);
    let mut graph = Graph::new(&pairing);
    let mut drafts = Vec::new();
    for pair in pairing.definitions.pairs() {
        let sides = SIDES.map(|side| &modules[side].definitions[pair[side]]);
        let owner = owner(sides[0], users[0].get(&pair[0]).copied());
        if let Some(texts) = differing_strings(&pairing, sides) {
            let draft = string(owner.clone(), texts, path_maps);
            let owner = Owner { is_charged: draft.fails(), ..owner.in_debug() };
            graph.compare(sides.map(|side| &side.statements[0].debug[..]), &owner);
            drafts.push(draft);
        } else if owner.kind == Kind::Path {
            let names = sides.map(|side| unquoted(side.header()[2].text).to_owned());
            drafts
                .extend((names[0] != names[1]).then(|| owner.draft(IrFault::Content).texts(names, Place::FileSymbols)));
        } else if differ_by_intrinsic_attributes(&pairing, sides) {
            drafts.push(
                Owner { class: Class::Equivalent, kind: Kind::Encoding, ..owner }
                    .draft(IrFault::IntrinsicAttributes)
                    .part(Part::Program),
            );
        } else {
            drafts.extend(function::compare(&pairing, sides, &owner, &mut graph));
        }
    }
    let unused_nodes_agree = graph.unused_nodes_agree();
    drafts.extend(graph.finish());
    add_unpaired(&pairing, &users, &mut drafts);
    drafts.extend(renamings(&pairing));
    drafts.extend(order(&pairing));
    // These follow from the code.
    if !drafts.iter().any(Draft::fails) {
        drafts.extend(use_lists(&pairing));
        drafts.extend(origins(&pairing));
        drafts.extend(summary::compare(&pairing, drafts.is_empty()));
    }
    drafts.extend(module_id(modules));
    if drafts.is_empty() && modules[0].text != modules[1].text {
        drafts.push(spelling(modules, unused_nodes_agree));
    }
    drafts
}

/// For each private definition, whose name says nothing, the first other one that refers to it.
fn first_users<'a>(module: &'a Module<'a>) -> HashMap<usize, &'a Definition<'a>> {
    let is_private: Vec<_> = module.definitions.iter().map(|definition| definition.has("private")).collect();
    let mut users = HashMap::default();
    for (user, _) in module.definitions.iter().zip(&is_private).filter(|(_, is_private)| !**is_private) {
        for token in user.tokens() {
            if let Meaning::Definition(used) = token.meaning
                && is_private[used as usize]
            {
                users.entry(used as usize).or_insert(user);
            }
        }
    }
    users
}

fn owner(definition: &Definition, user: Option<&Definition>) -> Owner {
    let (sort, class, kind) = match (definition.sort, definition.name) {
        (_, "source_filename") => (IrSort::OfModule, Class::Metadata, Kind::Path),
        (_, "!llvm.ident" | "!llvm.commandline") => (IrSort::OfProducer, Class::Metadata, Kind::Producer),
        (_, "@llvm.global_ctors" | "@llvm.global_dtors") => (IrSort::List, Class::Semantic, Kind::Constructors),
        (Sort::Function, _) if definition.has("declare") => (IrSort::Declaration, Class::Semantic, Kind::Symbol),
        (Sort::Function, _) => (IrSort::Function, Class::Semantic, Kind::Code),
        (Sort::Variable, _) => (IrSort::Variable, Class::Semantic, Kind::Data),
        (Sort::Type, _) => (IrSort::IrType, Class::Semantic, Kind::Type),
        (Sort::Comdat, _) => (IrSort::Comdat, Class::Semantic, Kind::Symbol),
        (Sort::NamedMetadata | Sort::Property, _) => (IrSort::OfModule, Class::Semantic, Kind::Header),
    };
    let (name, part) = (definition.subject(), if definition.is_debug_only() { Part::Debug } else { Part::Program });
    Owner { title: Title { sort, name, user: user.map(Definition::subject) }, class, kind, part, is_charged: false }
}

fn differ_by_intrinsic_attributes<'a>(pairing: &Pairing<'a>, sides: [&Definition<'a>; 2]) -> bool {
    if !sides.iter().all(|side| side.is_known_intrinsic() && side.tokens().all(|token| token.node().is_none())) {
        return false;
    }
    let [a, b] = SIDES.map(|side| {
        let keys = sides[side].tokens().map(|token| pairing.key(side, token, None));
        keys.partition::<Vec<_>, _>(|key| matches!(key, Key::Attributes(_)))
    });
    a.0 != b.0 && a.1 == b.1
}

/// The two texts, if both are `… [N x i8] c"…" …` and alike in all else.
fn differing_strings<'a>(pairing: &Pairing<'a>, sides: [&Definition<'a>; 2]) -> Option<[String; 2]> {
    let [a, b] = SIDES.map(|side| {
        let [statement] = &sides[side].statements[..] else { return None };
        let at = statement.tokens.iter().position(|token| token.text.starts_with("c\""))?;
        let mut rest = statement.tokens.clone();
        let text = unquoted(&rest.remove(at).text[1..]);
        let length = rest.remove(at.checked_sub(4).filter(|&length| rest[length + 1].text == "x")?).text;
        // Nothing would compare metadata that it refers to.
        let is_plain = rest.iter().all(|token| token.node().is_none());
        is_plain.then(|| (text, pairing.keys(side, &[&rest[..], &statement.debug].concat(), None), length))
    });
    let (a, b) = a.zip(b).filter(|(a, b)| a.0 != b.0 && a.1 == b.1)?;
    let texts = [a.0, b.0];
    let are_terminated = texts.iter().all(|text| text.ends_with("\\00"));
    Some(texts.map(|text| match are_terminated {
        // Zeros fill up a buffer of one size.
        true if a.2 == b.2 => text.trim_end_matches("\\00").to_owned(),
        true => text[..text.len() - 3].to_owned(),
        false => text.to_owned(),
    }))
}

/// Two definitions whose strings differ, which is a fact of the build if it is only by a mapped path.
fn string(mut owner: Owner, texts: [String; 2], path_maps: &[(String, String)]) -> Draft {
    let mut fault = IrFault::Content;
    if same_under(path_maps, texts.each_ref().map(String::as_bytes)) {
        (owner.class, owner.kind) = (Class::Metadata, Kind::Path);
        fault = IrFault::MappedPath;
    }
    owner.draft(fault).texts(texts, Place::Data)
}

fn add_unpaired(pairing: &Pairing, users: &[HashMap<usize, &Definition>; 2], drafts: &mut Vec<Draft>) {
    let (mut own, mut incidental) = (Vec::new(), Vec::new());
    let mut constants = HashMap::<_, Vec<Line>>::default();
    for side in SIDES {
        for at in pairing.definitions.alone(side) {
            let definition = &pairing.modules[side].definitions[at];
            let user = users[side].get(&at).copied();
            let owner = owner(definition, user);
            let header = Line::on(side, Listing { pairing, locals: None }.text(side, definition.header()));
            if let Some(user) = user.filter(|_| definition.sort == Sort::Variable) {
                constants.entry(user.subject()).or_default().push(header.clone());
            }
            let draft = owner.draft(IrFault::Lone).only_on(side).details([header]);

            let comes_with_user =
                definition.is_intrinsic() || user.is_some() || matches!(definition.sort, Sort::Type | Sort::Comdat);
            if comes_with_user { &mut incidental } else { &mut own }.push(draft);
        }
    }
    drafts.extend(own);
    // The listing of a function shows only the number of a private constant.
    for draft in drafts.iter_mut().filter(|draft| draft.class == Class::Semantic) {
        draft.details.extend(constants.remove(&draft.subject).into_iter().flatten());
    }
    let differing = drafts.iter().filter(|draft| draft.class == Class::Semantic);
    let explained: BTreeSet<_> = differing.map(|draft| draft.part).collect();
    drafts.extend(incidental.into_iter().filter(|draft| !explained.contains(&draft.part)));
}

fn renamings(pairing: &Pairing) -> Vec<Draft> {
    let mut renamed = BTreeMap::<_, Vec<_>>::new();
    for pair in pairing.definitions.pairs() {
        let sides = SIDES.map(|side| &pairing.modules[side].definitions[pair[side]]);
        let group = match sides[0].sort {
            _ if sides[0].name == sides[1].name => continue,
            Sort::Type => (Class::Equivalent, Renamed::Type),
            // These become the assembler's labels, and never reach the symbol table.
            _ if sides.iter().all(|side| side.has("private")) => (Class::Ordering, Renamed::Private),
            _ => (Class::Metadata, Renamed::Internal),
        };
        renamed.entry(group).or_default().push(sides);
    }
    let draft = |((class, what), pairs): ((Class, Renamed), Vec<[&Definition; 2]>)| {
        let summary = InIr::Renamed { what, count: pairs.len() };
        let details = pairs.iter().flat_map(|[a, b]| [Line::on(Side::A, a.name), Line::on(Side::B, b.name)]);
        // Only an internal global's name reaches the object, where flags can make it stable.
        let kind = if class == Class::Metadata { Kind::GeneratedName } else { Kind::Layout };
        Draft::new(class, kind, pairs[0][0].subject(), summary).details(details)
    };
    renamed.into_iter().map(draft).collect()
}

fn order(pairing: &Pairing) -> Vec<Draft> {
    let definition = |side: Side, at: usize| &pairing.modules[side].definitions[at];
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for pair in pairing.definitions.pairs() {
        let first = definition(Side::A, pair[0]);
        let mut join = |class: Class, what: String| groups.entry((class, what)).or_default().push(pair);
        let sections = ordered_sections(pairing.modules[0], first);
        for section in &sections {
            join(Class::Semantic, format!("the entries of section {section}"));
        }
        if first.sort == Sort::Function && super::function::fills_section(first) {
            join(Class::Unknown, "the functions whose assembly adds to a section".to_owned());
        }
        if let Some(family) = sections.first().and_then(|it| gathering(it.as_bytes())) {
            join(Class::Unknown, format!("the sections {}*", lossy(family)));
        }
        match first.sort {
            _ if !sections.is_empty() => {}
            Sort::Function => join(Class::Ordering, "functions".to_owned()),
            Sort::Variable => join(Class::Ordering, "variables".to_owned()),
            _ => join(Class::Ordering, "types, comdats or named metadata".to_owned()),
        }
    }
    let section = |pair: &[usize; 2]| ordered_sections(pairing.modules[0], definition(Side::A, pair[0]));
    // A permutation within one section has its own finding.
    let permuted = groups.into_iter().filter(|((class, _), pairs)| {
        let is_told = |a, b| *class == Class::Unknown && !section(a).is_empty() && section(a) == section(b);
        pairs.array_windows().any(|[a, b]| a[1] > b[1] && !is_told(a, b))
    });
    let draft = |((class, what), mut pairs): ((Class, String), Vec<[usize; 2]>)| {
        let names =
            |pairs: &[[usize; 2]]| pairs.iter().map(|pair| definition(Side::A, pair[0]).subject()).collect::<Vec<_>>();
        let a = names(&pairs);
        pairs.sort_by_key(|pair| pair[1]);
        let b = names(&pairs);
        let moved: Vec<_> = a.iter().zip(&b).filter(|(a, b)| a != b).map(|(a, _)| a.clone()).collect();
        let summary = InIr::Reordered { names: some_of(moved.into_iter()) };
        Draft::new(class, Kind::Layout, what, summary).details(diff_lines(&a, &b)).clue(Clue::Permuted)
    };
    permuted.map(draft).collect()
}

/// The sections that the definition asks for, if a program may walk through them. Any named section of data
/// counts, since each object format has its own names for constructors and for linker sets.
fn ordered_sections<'a>(module: &Module<'a>, definition: &Definition<'a>) -> Vec<&'a str> {
    let lines = if definition.sort == Sort::Function { &definition.statements[..1] } else { &definition.statements };
    let expand = |token: &Token<'a>| match token.meaning {
        Meaning::Attributes(group) => module.attributes[group as usize].clone(),
        _ => vec![*token],
    };
    let tokens = lines.iter().flat_map(|line| &line.tokens).flat_map(expand).filter(|token| token.text != "=");
    // `#pragma clang section` becomes an attribute such as "data-section".
    let is_keyword = |text: &str| text == "section" || text.starts_with('"') && text.contains("-section");
    let tokens: Vec<_> = tokens.collect();
    let sections = tokens.array_windows().filter(|[key, _]| is_keyword(key.text)).map(|[_, name]| unquoted(name.text));
    let is_walked = |&section: &&str| match definition.sort {
        Sort::Function => is_c_identifier(section.as_bytes()) || !section.starts_with(".text"),
        Sort::Variable => section != "llvm.metadata",
        _ => false,
    };
    sections.filter(is_walked).collect()
}

fn use_lists(pairing: &Pairing) -> Option<Draft> {
    let listing = Listing { pairing, locals: None };
    let rows = SIDES.map(|side| pairing.modules[side].use_lists.iter().map(|list| listing.row(side, list)).collect());
    let details = listing.diff(&rows);
    let summary = InIr::UseLists;
    (!details.is_empty()).then(|| Draft::new(Class::Ordering, Kind::UseList, "module", summary).details(details))
}

/// The functions whose `!srcloc` differ.
fn origins(pairing: &Pairing) -> Option<Draft> {
    let listing = Listing { pairing, locals: None };
    let differs = |pair: &[usize; 2]| {
        let [a, b] = SIDES.map(|side| {
            let module = pairing.modules[side];
            let nodes = module.definitions[pair[side]].statements.iter().filter_map(|it| it.origin?.node());
            nodes.map(move |node| listing.text(side, &module.nodes[node].tokens)).collect::<Vec<_>>()
        });
        a != b
    };
    let names = pairing.definitions.pairs().filter(differs).map(|[at, _]| pairing.modules[0].definitions[at].subject());
    let names: Vec<_> = names.map(Line::both).collect();
    (!names.is_empty()).then(|| Draft::debug(Class::Metadata, Kind::LineShift, "!srcloc", InIr::Origins).details(names))
}

fn module_id(modules: [&Module; 2]) -> Option<Draft> {
    let [a, b] = modules.map(|module| module.text.lines().next()?.strip_prefix("; ModuleID = "));
    let ids = [a?, b?].map(|id| id.trim_matches('\'').to_owned());
    let draft = Draft::new(Class::Metadata, Kind::Path, "ModuleID", InIr::ModuleId);
    (ids[0] != ids[1]).then(|| draft.values(ids))
}

/// What is left when two texts that differ are the same module.
fn spelling(modules: [&Module; 2], unused_nodes_agree: bool) -> Draft {
    let [a, b] = modules.map(|module| {
        let mut lexer = Lexer::new(module.text);
        std::iter::from_fn(move || Some(lexer.token().ok()??.0.text))
    });
    let (class, kind, summary) = if a.eq(b) {
        (Class::Equivalent, Kind::Encoding, InIr::Spacing)
    } else if !unused_nodes_agree || modules[0].attributes.len() != modules[1].attributes.len() {
        (Class::Equivalent, Kind::Encoding, InIr::Unused)
    } else {
        (Class::Ordering, Kind::Layout, InIr::Numbering)
    };
    Draft::new(class, kind, "module", summary)
}
