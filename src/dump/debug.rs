//! The part of the dump that comes from DWARF.

use super::{Entry, Scope, Sort};
use crate::debug::Companions;
use crate::debug::{Topic, listing};
use crate::program::Program;

pub fn entries<'a>(program: &'a Program<'a>, companions: &'a Companions, scope: &Scope) -> Vec<Entry<'a>> {
    let sort = |topic| match topic {
        Topic::Unit => Sort::Unit,
        Topic::Die => Sort::Debug,
        Topic::Lines => Sort::Lines,
        Topic::Macro => Sort::Macro,
        Topic::Damage => Sort::Damage,
    };
    let items = listing(program, companions, &|name| scope.wants(name));
    let mut items: Vec<_> = items.into_iter().map(|(topic, name, body)| (sort(topic), name, body)).collect();
    // What a header declares is in every unit that includes it.
    items.sort();
    items.dedup();
    items.into_iter().map(|(sort, name, body)| Entry::new(sort, name, body)).collect()
}
