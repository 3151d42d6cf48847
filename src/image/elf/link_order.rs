//! Lists whose sections each follow another (`SHF_LINK_ORDER`). A linker sorts and collects them along with those leaders.

use super::{Elf, Loader, Slot};
use crate::image::{Fact, Purpose};
use crate::model::Kind;
use crate::util::text::lossy;
use object::elf;
use object::read::elf::SectionHeader;
use std::collections::BTreeMap;

impl<H: Elf> Loader<'_, H> {
    /// States what the leaders' names, which are among the attributes, leave open.
    pub(super) fn link_order_facts(&mut self) {
        let address = |index: usize| match self.slots.get(index)? {
            Slot::Placed { address, .. } => Some(*address),
            _ => None,
        };
        let mut lists = BTreeMap::<_, Vec<_>>::new();
        for (index, header) in self.table.iter().enumerate() {
            if header.sh_flags(self.endian).contains(elf::SHF_LINK_ORDER)
                && let (Some(own), Some(leader)) = (address(index), address(header.link(self.endian).0))
                && self.image.section_at(own).is_some_and(|it| it.purpose == Purpose::List)
            {
                lists.entry(lossy(self.name(header))).or_default().push([leader, own]);
            }
        }
        if lists.is_empty() || self.image.is_linked() {
            return;
        }
        let mut namesakes = foldhash::HashMap::<_, usize>::default();
        self.image.sections.iter().for_each(|it| *namesakes.entry((&it.name, it.group)).or_default() += 1);
        let has_namesake =
            |it: &&[u64; 2]| self.image.section_at(it[0]).is_some_and(|it| namesakes[&(&it.name, it.group)] > 1);
        let mut facts = Vec::new();
        for (name, mut entries) in lists {
            let subject = format!("what the entries of {name} follow");
            facts.extend(
                entries.iter().filter(has_namesake).map(|&it| Fact::semantic(Kind::Section, &subject, "").at(it)),
            );
            if !entries.is_sorted() {
                entries.sort_unstable();
                let subject = format!("the order that a linker gives {name}");
                facts.push(Fact::semantic(Kind::Section, subject, "").at(entries.iter().map(|it| it[1])));
            }
        }
        self.image.facts.extend(facts);
    }
}
