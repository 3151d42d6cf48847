//! Plans a new shape for a tree: DIEs that move, merge with others or go.

use crate::debug::canonical::tree::{Die, NONE};
use crate::debug::describe::Described;
use crate::util::{Trouble, limits};

pub struct Graft {
    /// For each DIE, itself, the one that it was merged with, or `NONE`.
    heirs: Vec<u32>,
    parents: Vec<u32>,
    /// These may also hold DIEs that have since moved or gone.
    children: Vec<Vec<u32>>,
    is_changed: bool,
}

impl Graft {
    pub fn new(unit: &Described) -> Self {
        let all = || 0..unit.tree.dies.len() as u32;
        Graft {
            heirs: all().collect(),
            parents: unit.tree.dies.iter().map(|die| die.parent).collect(),
            children: all().map(|index| unit.tree.children(index).collect()).collect(),
            is_changed: false,
        }
    }

    /// The DIE that now stands for one, or `NONE`.
    pub fn heir(&mut self, index: u32) -> u32 {
        let mut last = index;
        while let Some(&next) = self.heirs.get(last as usize).filter(|&&next| next != last) {
            last = next;
        }
        let mut at = index;
        while at != last {
            at = std::mem::replace(&mut self.heirs[at as usize], last);
        }
        last
    }

    pub fn stands(&self, index: u32) -> bool {
        self.heirs[index as usize] == index
    }

    pub fn parent(&mut self, index: u32) -> u32 {
        self.heir(self.parents[index as usize])
    }

    pub fn children(&mut self, index: u32) -> Vec<u32> {
        let (mut children, mut seen) =
            (std::mem::take(&mut self.children[index as usize]), foldhash::HashSet::default());
        children.retain(|&child| self.stands(child) && self.parent(child) == index && seen.insert(child));
        self.children[index as usize].clone_from(&children);
        children
    }

    pub fn move_to(&mut self, index: u32, parent: u32) {
        let parent = self.heir(parent);
        if parent != NONE && index != 0 && self.parent(index) != parent {
            (self.parents[index as usize], self.is_changed) = (parent, true);
            self.children[parent as usize].push(index);
        }
    }

    /// Whatever refers to the first DIE then refers to the second, which also gets its children.
    pub fn merge(&mut self, index: u32, into: u32) {
        let (index, into) = (self.heir(index), self.heir(into));
        if index != into && index != 0 && index != NONE && into != NONE {
            (self.heirs[index as usize], self.is_changed) = (into, true);
            let adopted = std::mem::take(&mut self.children[index as usize]);
            self.children[into as usize].extend(adopted);
        }
    }

    /// Takes out a DIE that has no children.
    pub fn remove(&mut self, index: u32) {
        (self.heirs[index as usize], self.is_changed) = (NONE, true);
    }

    pub fn apply(mut self, unit: &mut Described) -> Result<(), Trouble> {
        let has_removed_links = || {
            let is_edited = |(index, die): (u32, &Die)| {
                unit.tree.links_of(index).iter().any(|link| unit.edits.text(die.id, link.attribute).is_some())
            };
            (0..).zip(&unit.tree.dies).any(is_edited)
        };
        if !self.is_changed && !has_removed_links() {
            return Ok(());
        }
        let (mut order, mut work) = (Vec::new(), vec![(0, NONE, 0)]);
        while let Some((index, parent, depth)) = work.pop() {
            if depth > limits::DIE_NESTING {
                return Err(format!("its types nest deeper than the limit of {}", limits::DIE_NESTING).into());
            }
            let position = order.len() as u32;
            order.push((index, parent));
            work.extend(self.children(index).into_iter().rev().map(|child| (child, position, depth + 1)));
        }
        if order.len() != (0..self.heirs.len() as u32).filter(|&index| self.stands(index)).count() {
            return Err("its types lie within one another".into());
        }
        for (link, &target) in unit.tree.links.iter_mut().zip(&unit.targets) {
            if let Some(heir) = unit.tree.dies.get(self.heir(target) as usize) {
                link.target = heir.id;
            }
        }
        let edits = &unit.edits;
        unit.tree.reorder(&order, |die, link| edits.text(die, link.attribute).is_none());
        unit.targets = unit.tree.resolve();
        Ok(())
    }
}
