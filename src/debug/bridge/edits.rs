//! Attributes that count as something other than what the file says.

use crate::debug::canonical::attributes::Item;
use crate::debug::describe::Described;
use crate::debug::read::units::DieId;
use gimli::DwAt;

struct Edit {
    name: DwAt,
    /// What stands in its place, and how that is shown.
    value: Option<(Item, String)>,
}

#[derive(Default)]
pub struct Edits(foldhash::HashMap<DieId, Vec<Edit>>);

impl Edits {
    pub fn apply(&self, die: DieId, items: &mut Vec<Item>) {
        for edit in self.0.get(&die).into_iter().flatten() {
            items.retain(|item| item.name != edit.name);
            items.extend(edit.value.as_ref().map(|value| value.0));
        }
    }

    /// For an attribute that was edited, its text, or none if it was removed.
    pub fn text(&self, die: DieId, name: DwAt) -> Option<Option<&str>> {
        let edit = self.0.get(&die)?.iter().rfind(|edit| edit.name == name)?;
        Some(edit.value.as_ref().map(|value| value.1.as_str()))
    }
}

impl Described<'_, '_> {
    pub(super) fn set(&mut self, index: u32, item: Item, text: String) -> gimli::Result<()> {
        self.remove(index, &[item.name])?;
        let die = &mut self.tree.dies[index as usize];
        die.count(item, u64::wrapping_add);
        self.edits.0.entry(die.id).or_default().push(Edit { name: item.name, value: Some((item, text)) });
        Ok(())
    }

    pub(super) fn set_number(&mut self, index: u32, name: DwAt, number: u64) -> gimli::Result<()> {
        self.set(index, Item { name, meaning: number, spelling: 0, placed: false }, number.to_string())
    }

    /// Says whether the DIE had any of them. Their links go when the tree is grafted.
    pub(super) fn remove(&mut self, index: u32, names: &[DwAt]) -> gimli::Result<bool> {
        let mut items = self.items(index)?;
        items.retain(|item| names.contains(&item.name));
        let die = &mut self.tree.dies[index as usize];
        for &item in &items {
            die.count(item, u64::wrapping_sub);
            self.edits.0.entry(die.id).or_default().push(Edit { name: item.name, value: None });
        }
        Ok(!items.is_empty())
    }
}
