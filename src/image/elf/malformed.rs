//! Fields of section headers that mean nothing while they are valid, and make a linker refuse the file otherwise.

use super::{Elf, Loader};
use crate::image::Fact;
use crate::report::Kind;
use object::elf;
use object::read::elf::SectionHeader;

impl<H: Elf> Loader<'_, H> {
    pub(super) fn malformed_headers(&mut self) {
        let (endian, count) = (self.endian, self.table.len());
        for header in self.table.iter().skip(1) {
            let (kind, flags) = (header.sh_type(endian), header.sh_flags(endian));
            let entry_size = match kind {
                elf::SHT_REL => Some(size_of::<H::Rel>()),
                elf::SHT_RELA => Some(size_of::<H::Rela>()),
                elf::SHT_SYMTAB | elf::SHT_DYNSYM => Some(size_of::<H::Sym>()),
                elf::SHT_GROUP | elf::SHT_SYMTAB_SHNDX => Some(4),
                _ => None,
            };
            let align: u64 = header.sh_addralign(endian).into();
            let (link, info) = (header.sh_link(endian), header.sh_info(endian));
            let names_section = flags.contains(elf::SHF_INFO_LINK) || matches!(kind, elf::SHT_REL | elf::SHT_RELA);
            let is_malformed = link as usize >= count
                || names_section && info as usize >= count
                || align != 0 && !align.is_power_of_two()
                || entry_size.is_some_and(|size| header.sh_entsize(endian).into() != size as u64);
            if is_malformed {
                let subject = format!("the malformed header of {}", crate::names::lossy(self.name(header)));
                let value = format!(
                    "link {link}, info {info}, aligned to {align}, entries of {}",
                    header.sh_entsize(endian).into()
                );
                self.image.facts.push(Fact::new(crate::Class::Unknown, Kind::Section, subject, value));
            }
        }
    }
}
