//! Puts the types of type units back where a compiler writes them when it makes none.

use super::graft::Graft;
use crate::debug::canonical::attributes::{Debug, Decoder, LinkKind};
use crate::debug::canonical::tree::{NONE, Tree};
use crate::debug::describe::Described;
use crate::debug::read::{standard, tags};
use crate::program::Program;
use crate::util::digest::digest;
use crate::util::{Side, Trouble};
use foldhash::{HashMap, HashSet};
use gimli::constants as dw;
use rayon::prelude::*;

const PLACE: [gimli::DwAt; 3] = [dw::DW_AT_decl_file, dw::DW_AT_decl_line, dw::DW_AT_decl_column];

/// The type units of a side whose partner has none.
#[derive(Default)]
pub struct TypeUnits {
    /// By the key of their type: each unit, and the line that declares its type.
    by_key: HashMap<u64, Vec<(usize, u64)>>,
    keys: HashMap<usize, u64>,
    /// The unit that has each line table.
    owners: HashMap<usize, usize>,
}

/// What a debugger looks a type up by. A nameless one is known by its first member.
fn key(unit: &Described, index: u32) -> u64 {
    let die = unit.tree.die(index);
    match die.name {
        0 => digest(unit.tree.children(index).find_map(|child| unit.name(child))),
        _ => digest(unit.qualified(index)),
    }
}

impl TypeUnits {
    /// `tables` gives each unit's line table.
    pub fn new<'a>(program: &Program<'a>, debug: &Debug<'a>, side: Side, tables: &[Option<usize>]) -> Self {
        let read = |(&signature, &die): (&u64, &u64)| {
            let index = debug
                .units
                .holding(die)
                .filter(|&at| debug.units.entries[at].signature().is_some_and(|own| own.0 == signature))?;
            let unit = Described::new(Tree::load(Decoder::bare(debug, index).ok()?).ok()?, program, side);
            let at = unit.tree.dies.iter().position(|other| other.id == die)? as u32;
            Some((index, key(&unit, at), unit.tree.die(at).lines))
        };
        let mut all: Vec<_> = Vec::from_iter(&debug.units.signatures).into_par_iter().filter_map(read).collect();
        all.sort_unstable();
        let mut units = TypeUnits::default();
        for (index, key, line) in all {
            units.by_key.entry(key).or_default().push((index, line));
            units.keys.insert(index, key);
        }
        let compiled = (0..tables.len()).rev().filter(|&at| debug.units.entries[at].signature().is_none());
        units.owners = compiled.filter_map(|at| Some((tables[at]?, at))).collect();
        units
    }

    /// The units that a debugger reads: the first of each signature.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.keys.keys().copied()
    }
}

/// Adds to one side's tree the type units that it leads to, and those of the types that the other side defines.
pub fn splice(units: &mut [Described; 2], side: Side) -> Result<(), Trouble> {
    let plain = &units[side.other()];
    let is_definition = |&at: &u32| tags::is_aggregate(plain.tree.die(at).tag) && !plain.is_declaration(at);
    let defined = (0..plain.tree.dies.len() as u32).filter(is_definition);
    let mut wanted: Vec<_> = defined.map(|at| (key(plain, at), plain.tree.die(at).lines)).collect();
    let unit = &mut units[side];
    let debug = unit.tree.decoders[0].debug;
    let Some(index) = &debug.type_units else { return Ok(()) };
    let (mut seen, mut keys, mut followed) = (HashSet::default(), HashSet::default(), 0);
    loop {
        let next = if let Some(link) = unit.tree.links.get(followed) {
            followed += 1;
            debug.units.holding(link.target).filter(|_| link.kind == LinkKind::Die)
        } else if let Some((key, line)) = wanted.pop() {
            let namesakes = index.by_key.get(&key).map_or(&[][..], Vec::as_slice);
            let is_new = |&&(at, own): &&(usize, u64)| own == line && !seen.contains(&at);
            namesakes.iter().find(is_new).or(namesakes.first().filter(|_| !keys.contains(&key))).map(|found| found.0)
        } else {
            break;
        };
        if let Some((next, &key)) = next.and_then(|next| Some((next, index.keys.get(&next)?)))
            && seen.insert(next)
        {
            keys.insert(key);
            add(&mut unit.tree, index, next)?;
        }
    }
    unit.tree.finish();
    unit.targets = unit.tree.resolve();
    Ok(())
}

fn add(tree: &mut Tree, index: &TypeUnits, type_unit: usize) -> Result<(), Trouble> {
    let user = &tree.decoders[0];
    let mut decoder = Decoder::bare(user.debug, type_unit)?;
    let [own, outer] = [&decoder, user].map(|decoder| match decoder.root().ok()?.attr_value(dw::DW_AT_language)? {
        gimli::AttributeValue::Language(language) => Some(standard::language(language)),
        _ => None,
    });
    if own != outer {
        return Err("it uses a type unit of another language".into());
    }
    // A type unit has no directory of its own.
    let table = decoder.unit.line_program.as_ref().filter(|_| !decoder.entry.is_split());
    decoder.unit.comp_dir = match table.and_then(|table| index.owners.get(&table.header().offset().0)) {
        Some(&owner) if !std::ptr::eq(&user.debug.units.entries[owner], user.entry) => {
            user.debug.units.open(owner)?.comp_dir
        }
        _ => user.unit.comp_dir,
    };
    let mut decoder = decoder.with_files()?.with_rules(user.rules);
    decoder.unit.line_program = None;
    tree.type_units.push(type_unit);
    tree.read(decoder)
}

/// Makes one DIE of each namespace and type, however often it is declared or opened.
pub fn merge(unit: &mut Described, graft: &mut Graft) -> gimli::Result<()> {
    let all = 1..unit.tree.dies.len() as u32;
    for index in all.clone() {
        let die = *unit.tree.die(index);

        if die.tag == dw::DW_TAG_namespace {
            // gcc says where a namespace is first opened, but not in a type unit.
            unit.remove(index, &[dw::DW_AT_declaration])?;
            unit.remove(index, &PLACE)?;
        } else if is_in_own_class(unit, index) {
            unit.remove(index, &[dw::DW_AT_containing_type])?;
        } else if let Some(declaration) = namesake(unit, index, dw::DW_AT_specification) {
            unit.remove(index, &[dw::DW_AT_specification])?;
            graft.move_to(index, unit.tree.die(declaration).parent);
            absorb(unit, graft, declaration, index)?;
        }
    }
    for index in all.clone() {
        if let Some(definition) = namesake(unit, index, dw::DW_AT_signature) {
            // A type unit has only a stand-in for the function around a type.
            let is_local =
                tags::is_scope(unit.tree.die(unit.tree.die(index).parent).tag) && !unit.tree.is_shared(index);
            if graft.parent(definition) == 0 || is_local {
                graft.move_to(definition, unit.tree.die(index).parent);
            }
            absorb(unit, graft, index, definition)?;
        }
    }
    let locals: Vec<_> = all.filter(|&index| is_local_type(unit, graft, index)).collect();
    merge_local_copies(unit, graft, &locals);
    let mut scopes: Vec<_> = locals.into_iter().filter(|&index| graft.stands(index)).chain([0]).collect();
    while let Some(scope) = scopes.pop() {
        let mut groups = std::collections::BTreeMap::<_, Vec<u32>>::new();
        for child in graft.children(scope) {
            let die = unit.tree.die(child);
            if tags::holds_declarations(die.tag) {
                let name = match (die.name, die.linkage) {
                    (0, 0) if die.tag != dw::DW_TAG_namespace => die.meaning,
                    (0, linkage) => linkage,
                    (name, _) => name,
                };
                groups.entry((die.tag, name)).or_default().push(child);
            }
        }
        for group in groups.into_values() {
            merge_namesakes(unit, graft, &group)?;
            scopes.extend(group.into_iter().filter(|&index| graft.stands(index)));
        }
    }
    Ok(())
}

/// All equal nameless types share one unit, which has the lines of the first. So do the members of a built-in type.
pub fn forget_shared_lines(unit: &mut Described) -> gimli::Result<()> {
    for index in 1..unit.tree.dies.len() as u32 {
        let die = unit.tree.die(index);
        let own = if die.tag == dw::DW_TAG_member { die.parent } else { index };
        let is_built_in = || unit.origins(own).all(|origin| unit.attribute(origin, dw::DW_AT_decl_line).is_none());
        if tags::is_aggregate(unit.tree.die(own).tag) && (unit.name(own).is_none() || own != index && is_built_in()) {
            unit.remove(index, &PLACE)?;
        }
    }
    Ok(())
}

/// Whether it is a virtual method that names the class around it, as clang has it do only outside type units.
fn is_in_own_class(unit: &Described, index: u32) -> bool {
    let die = unit.tree.die(index);
    die.tag == dw::DW_TAG_subprogram
        && unit.follow(index, &[dw::DW_AT_containing_type]).is_some_and(|found| found.0 == die.parent)
}

fn is_local_type(unit: &Described, graft: &mut Graft, index: u32) -> bool {
    tags::is_aggregate(unit.tree.die(index).tag)
        && graft.stands(index)
        && unit.tree.dies.get(graft.parent(index) as usize).is_some_and(|outer| tags::is_scope(outer.tag))
}

/// gcc copies a function's type into each type unit that needs it.
fn merge_local_copies(unit: &Described, graft: &mut Graft, locals: &[u32]) {
    let key = |index: u32| (unit.tree.die(index).meaning, unit.qualified(index));
    let (copies, originals): (Vec<u32>, Vec<u32>) = locals.iter().partition(|&&index| unit.tree.is_shared(index));
    let mut by_key = HashMap::<_, Vec<u32>>::default();
    originals.into_iter().for_each(|index| by_key.entry(key(index)).or_default().push(index));
    for copy in copies {
        if let Some(&[original]) = by_key.get(&key(copy)).map(Vec::as_slice)
            && members(unit, copy) == members(unit, original)
        {
            graft.merge(copy, original);
        }
    }
}

fn members(unit: &Described, index: u32) -> Vec<u64> {
    let children = unit.tree.children(index).map(|child| unit.tree.die(child));
    children.filter(|member| tags::ordered_group(member.tag).is_some()).map(|member| member.meaning).collect()
}

/// The type that an attribute of a type leads to, if the two agree in what they are called.
fn namesake(unit: &Described, index: u32, attribute: gimli::DwAt) -> Option<u32> {
    let die = Some(unit.tree.die(index)).filter(|die| tags::is_aggregate(die.tag))?;
    let (target, _) = unit.follow(index, &[attribute]).filter(|found| found.0 != NONE)?;
    let other = unit.tree.die(target);
    (tags::is_aggregate(other.tag) && (die.name == 0 || die.name == other.name)).then_some(target)
}

fn merge_namesakes(unit: &mut Described, graft: &mut Graft, group: &[u32]) -> gimli::Result<()> {
    let is_open = |&index: &u32| unit.tree.die(index).tag == dw::DW_TAG_namespace || unit.is_declaration(index);
    let (declarations, definitions): (Vec<u32>, Vec<u32>) = group.iter().copied().partition(is_open);
    // gcc copies a type that gets no unit into each that needs it.
    let mut originals = HashMap::default();
    for &index in &definitions {
        let original = *originals.entry((unit.tree.die(index).meaning, members(unit, index))).or_insert(index);
        if !unit.tree.share_a_unit(index, original) {
            graft.merge(index, original);
        }
    }
    let standing: Vec<_> = definitions.into_iter().filter(|&index| graft.stands(index)).collect();
    let heir = if let [only] = standing[..] { Some(only) } else { declarations.first().copied() };
    for (&declaration, heir) in declarations.iter().zip(heir.into_iter().cycle()) {
        absorb(unit, graft, declaration, heir)?;
    }
    Ok(())
}

/// Merges a declaration with what it declares, which takes over the attributes that it lacks.
fn absorb(unit: &mut Described, graft: &mut Graft, declaration: u32, heir: u32) -> gimli::Result<()> {
    let heir = graft.heir(heir);
    if heir == declaration || heir == NONE {
        return Ok(());
    }
    let own = unit.items(heir)?;
    for item in unit.items(declaration)? {
        let is_link = unit.follow(declaration, &[item.name]).is_some();
        if item.name != dw::DW_AT_declaration && !is_link && own.iter().all(|own| own.name != item.name) {
            let text = match item.name {
                dw::DW_AT_name => unit.name(declaration).unwrap_or_default(),
                name => unit.value(declaration, name).concat(),
            };
            unit.set(heir, item, text)?;
        }
    }
    graft.merge(declaration, heir);
    Ok(())
}
