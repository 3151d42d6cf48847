//! Sections that a linker script gathers into one list. With `.commands.*`, it takes an object's sections in their order.

use super::Program;
use crate::image::{Purpose, Section};
use crate::model::difference::{InProgram, SectionFault};
use crate::model::{Class, Draft, Kind};
use crate::runtime::sections::{gathering, is_rebuilt_by_linker, list_of_elf};
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::{lossy, some_of};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The list that a section adds to, along with sections of other names. `.ctors` and `.init_array` become one.
fn list<'s>(section: &'s Section, is_object: bool) -> Option<Cow<'s, [u8]>> {
    let name = &*section.name;
    (section.is_ordered() && section.size > 0).then_some(())?;
    match section.purpose {
        Purpose::Constructors if is_object => list_of_elf(name),
        Purpose::List if !is_rebuilt_by_linker(name) && !name.contains(&b'$') && !name.starts_with(b".note") => {
            gathering(name).map(Cow::from)
        }
        _ => None,
    }
}

pub fn compare(program: &Program) -> Vec<Draft> {
    let is_object = !program.images()[0].is_linked();
    let mut sections =
        program.images().map(|it| it.sections.iter().filter(|it| list(it, is_object).is_some()).collect::<Vec<_>>());
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for pair in pair_by(&mut sections, Ties::InOrder, |_, it| Some((&it.name, it.group))) {
        families.entry(list(pair[0], is_object).unwrap_or_default()).or_default().push(pair);
    }
    let permuted = families
        .into_iter()
        .filter(|(_, pairs)| pairs.array_windows().any(|[a, b]| a[1].address > b[1].address && a[0].name != b[0].name));
    let draft = |(family, mut pairs): (Cow<[u8]>, Vec<[&Section; 2]>)| {
        let orders = both(|side| {
            pairs.sort_by_key(|pair| pair[side].address);
            some_of(pairs.iter().map(|pair| lossy(&pair[side].name)))
        });
        Draft::new(Class::Unknown, Kind::Section, lossy(&family), InProgram::Section(SectionFault::Family))
            .values(orders)
    };
    permuted.map(draft).collect()
}
