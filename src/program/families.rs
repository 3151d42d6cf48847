//! Sections that a linker script gathers into one list. With `.commands.*`, it takes an object's sections in their order.

use super::Program;
use crate::image::{Purpose, Section};
use crate::model::difference::{InProgram, SectionFault};
use crate::model::{Class, Draft, Kind};
use crate::runtime::sections::{gathering, is_rebuilt_by_linker};
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::{lossy, some_of};
use std::collections::BTreeMap;

pub fn compare(program: &Program) -> Vec<Draft> {
    let is_gathered = |it: &&Section| {
        it.purpose == Purpose::List
            && it.is_ordered()
            && it.size > 0
            && !is_rebuilt_by_linker(&it.name)
            && gathering(&it.name).is_some()
            && !it.name.contains(&b'$')
            && !it.name.starts_with(b".note")
    };
    let mut sections = program.images().map(|it| it.sections.iter().filter(is_gathered).collect::<Vec<_>>());
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for pair in pair_by(&mut sections, Ties::InOrder, |_, it| Some((&it.name, it.group))) {
        families.entry(gathering(&pair[0].name).unwrap_or_default()).or_default().push(pair);
    }
    let permuted = families
        .into_iter()
        .filter(|(_, pairs)| pairs.array_windows().any(|[a, b]| a[1].address > b[1].address && a[0].name != b[0].name));
    let draft = |(family, mut pairs): (&[u8], Vec<[&Section; 2]>)| {
        let orders = both(|side| {
            pairs.sort_by_key(|pair| pair[side].address);
            some_of(pairs.iter().map(|pair| lossy(&pair[side].name)))
        });
        Draft::new(Class::Unknown, Kind::Section, lossy(family), InProgram::Section(SectionFault::Family))
            .values(orders)
    };
    permuted.map(draft).collect()
}
