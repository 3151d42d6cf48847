//! The part of the dump that comes from DWARF.

use super::{DumpOptions, Entry, Sort};
use crate::debug::Companions;
use crate::debug::{Topic, listing};
use crate::program::Program;

pub fn entries<'a>(program: &'a Program<'a>, companions: &'a Companions, options: &DumpOptions) -> Vec<Entry> {
    let sort = |topic| match topic {
        Topic::Unit => Sort::Unit,
        Topic::Die => Sort::Debug,
        Topic::Lines => Sort::Lines,
        Topic::Macro => Sort::Macro,
        Topic::Damage => Sort::Damage,
    };
    let items = listing(program, companions, &|name| options.wants(name));
    let mut entries: Vec<_> =
        items.into_iter().map(|(topic, name, body)| Entry::new(sort(topic), name, body)).collect();
    // What a header declares is in every unit that includes it.
    entries.sort();
    entries.dedup();
    entries
}
