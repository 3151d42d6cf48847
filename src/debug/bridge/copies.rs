//! Keeps one of each base type, pointer, typedef and declaration that a unit has many times over.

use super::graft::Graft;
use crate::debug::canonical::attributes::Life;
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::util::digest::digest;
use foldhash::HashMap;

/// A chain of types that is longer counts as itself alone.
const DEPTH: u32 = 200;

struct Copies<'c, 'd, 'a> {
    unit: &'c mut Described<'d, 'a>,
    graft: &'c mut Graft,
    prints: HashMap<u32, u64>,
}

pub fn merge(unit: &mut Described, graft: &mut Graft) -> gimli::Result<()> {
    // These are in no scope, wherever gcc writes them.
    for (index, die) in (0..).zip(&unit.tree.dies) {
        if tags::is_structural(die.tag) && die.name == 0 && die.life == Life::Abstract {
            graft.move_to(index, 0);
        }
    }
    let mut copies = Copies { unit, graft, prints: HashMap::default() };
    for scope in 0..copies.unit.tree.dies.len() as u32 {
        if scope != 0 && !tags::holds_declarations(copies.unit.tree.die(scope).tag) {
            continue;
        }
        let children = copies.graft.children(scope);
        copies.merge_equal(&children);
        copies.merge_outlines(&children)?;
    }
    Ok(())
}

impl Copies<'_, '_, '_> {
    /// Whether it is nothing but its content, so that an equal one serves as well.
    fn is_value(&self, index: u32) -> bool {
        let die = self.unit.tree.die(index);
        let is_declaration = || self.unit.is_declaration(index);
        index != 0
            && die.placed == 0
            && !tags::holds_declarations(die.tag)
            && (!tags::is_scope(die.tag) && die.tag != gimli::DW_TAG_variable || is_declaration())
    }

    /// A digest that only copies share.
    fn print(&mut self, index: u32, depth: u32) -> u64 {
        let index = self.graft.heir(index);
        if let Some(&known) = self.prints.get(&index) {
            return known;
        }
        let itself = digest(index);
        self.prints.insert(index, itself);
        if index == NONE || depth > DEPTH || !self.is_value(index) {
            return itself;
        }
        let (mut print, end) = (digest(("scope", self.graft.parent(index))), self.unit.tree.die(index).end);
        for part in index..end {
            let die = *self.unit.tree.die(part);
            print = digest((print, die.meaning, die.placed, die.end - index));
            for at in self.unit.tree.link_range(part) {
                if self.unit.edits.text(die.id, self.unit.tree.links[at].attribute).is_some() {
                    continue;
                }
                let target = match self.unit.targets[at] {
                    NONE => self.unit.tree.links[at].target,
                    inner if (index..end).contains(&inner) => (inner - index).into(),
                    outer => self.print(outer, depth + 1),
                };
                print = digest((print, target));
            }
        }
        self.prints.insert(index, print);
        print
    }

    fn merge_equal(&mut self, siblings: &[u32]) {
        let (mut originals, mut repeats) = (HashMap::default(), HashMap::<_, u32>::default());
        for &index in siblings {
            let (print, die) = (self.print(index, 0), self.unit.tree.die(index));
            // Two equal members of one definition are two members.
            let repeat = tags::ordered_group(die.tag)
                .map(|_| *repeats.entry((print, die.parent)).and_modify(|count| *count += 1).or_default());
            let original = *originals.entry((print, repeat)).or_insert(index);
            (index..die.end).zip(original..).for_each(|(copy, original)| self.graft.merge(copy, original));
        }
    }

    /// For a definition to refer to, gcc declares a method again, and leaves its parameters out.
    fn merge_outlines(&mut self, siblings: &[u32]) -> gimli::Result<()> {
        let mut methods = HashMap::<_, [Vec<u32>; 2]>::default();
        for &index in siblings {
            let die = *self.unit.tree.die(index);
            if die.tag == gimli::DW_TAG_subprogram && self.graft.stands(index) && self.is_value(index) {
                let result = self.unit.follow(index, &[gimli::DW_AT_type]).map(|found| self.print(found.0, 0));
                let key = (die.name, die.linkage, result, die.lines, self.unit.number(index, gimli::DW_AT_decl_column));
                methods.entry(key).or_default()[usize::from(die.end > index + 1)].push(index);
            }
        }
        for [outlines, whole] in methods.into_values() {
            let [whole] = whole[..] else { continue };
            let said: Vec<_> = self.unit.items(whole)?.iter().map(|item| (item.name, item.meaning)).collect();
            for outline in outlines {
                let is_apart = !self.unit.tree.share_a_unit(outline, whole);
                if is_apart && self.unit.items(outline)?.iter().all(|item| said.contains(&(item.name, item.meaning))) {
                    self.graft.merge(outline, whole);
                }
            }
        }
        Ok(())
    }
}
