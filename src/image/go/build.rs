//! What `go version -m` prints, and the ids that Go's linker computes.

use super::module::Module;
use super::{Reader, counted};
use crate::image::{Fact, Image, Role};
use crate::model::{Class, Kind, Part};
use crate::util::bytes::without_padding;
use crate::util::text::{hex, lossy};
use memchr::memmem;

/// One line of the build information.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Setting<'d> {
    Version(&'d [u8]),
    /// The main module or a dependency, with its version and checksum.
    Module {
        path: &'d [u8],
        version: &'d [u8],
    },
    /// A flag, a variable of the environment, or what version control said.
    Build {
        key: &'d [u8],
        value: &'d [u8],
    },
    Other(&'d [u8]),
}

impl<'d> Setting<'d> {
    fn parse(line: &'d [u8]) -> Self {
        let split = |text: &'d [u8], mark| memchr::memchr(mark, text).map(|at| (&text[..at], &text[at + 1..]));
        let known = split(line, b'\t').and_then(|(word, rest)| match word {
            b"mod" | b"dep" => split(rest, b'\t').map(|(path, version)| Setting::Module { path, version }),
            b"build" => split(rest, b'=').map(|(key, value)| Setting::Build { key, value }),
            _ => None,
        });
        known.unwrap_or(Setting::Other(line))
    }
}

/// Where the build information begins in some bytes.
pub fn header_in(bytes: &[u8]) -> Option<usize> {
    memmem::find_iter(bytes, b"\xff Go buildinf:").find(|at| at % 16 == 0)
}

impl<'d> Reader<'_, 'd> {
    pub(super) fn build(&mut self, module: &Module) -> Vec<Setting<'d>> {
        self.id_in_code(module);
        self.checksum_of_cryptography();
        self.build_information().unwrap_or_default()
    }

    fn search(&self, role: Role, find: impl Fn(&[u8]) -> Option<usize>) -> Option<u64> {
        let mut sections = self.image.sections.iter().filter(|it| it.role == role);
        sections.find_map(|it| Some(it.address + find(&it.data)? as u64))
    }

    fn build_information(&mut self) -> Option<Vec<Setting<'d>>> {
        const HEADER: usize = 32;
        /// The lines lie between two marks of this length.
        const MARK: usize = 16;
        let start = self.search(Role::Variable, header_in)?;
        let whole = self.rest(start)?;
        let (header, mut rest) = whole.split_at_checked(HEADER)?;
        // The flags say that the texts follow, and perhaps that the byte order is big.
        matches!(without_padding(&header[14..]), &[word, 2 | 3] if u64::from(word) == self.word).then_some(())?;
        let (version, marked) = (counted(&mut rest)?, counted(&mut rest)?);
        self.table(start, (whole.len() - rest.len()) as u64)?;
        let lines = marked.get(MARK..marked.len().saturating_sub(MARK)).unwrap_or_default();
        if !lines.is_empty() {
            self.copy_of(marked);
        }
        let lines = lines.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
        Some([Setting::Version(version)].into_iter().chain(lines.map(Setting::parse)).collect())
    }

    /// The program reads a copy among its constants, through a variable that holds its address and length.
    fn copy_of(&mut self, text: &[u8]) -> Option<()> {
        let (copy, length) = (self.search(Role::Constant, |bytes| memmem::find(bytes, text))?, text.len() as u64);
        let variables = self.image.sections.iter().filter(|it| it.role == Role::Variable);
        let mut words =
            variables.flat_map(|it| (it.address..it.address + it.data.len() as u64).step_by(self.word as usize));
        let holder = words.find(|&at| self.field(at, 0) == Some(copy) && self.field(at, 1) == Some(length));
        self.found.computed.extend(holder.map(|at| at..at + 2 * self.word));
        self.table(copy, length)
    }

    /// Formats without notes have the id in front of the first function.
    fn id_in_code(&mut self, module: &Module) -> Option<()> {
        const START: &[u8] = b"\xff Go build ID: \"";
        const END: &[u8] = b"\"\n \xff";
        let text = module.text(self)?;
        let rest = self.rest(text)?.strip_prefix(START)?;
        let id = &rest[..memmem::find(&rest[..rest.len().min(1024)], END)?];
        self.found.ids.push(lossy(id));
        self.table(text, (START.len() + id.len() + END.len()) as u64)
    }

    /// From Go 1.24 on, the linker hashes the code and data of the FIPS 140 module.
    fn checksum_of_cryptography(&mut self) -> Option<()> {
        const MARK: &[u8] = b"\xff Go fipsinfo \xff\0";
        let start = self.search(Role::Variable, |bytes| memmem::find(bytes, MARK))?;
        let sum = start + MARK.len() as u64;
        self.found.ids.push(hex(self.bytes(sum, 32)?));
        self.found.pools.push(start);
        self.found.computed.push(sum..sum + 32);
        Some(())
    }
}

/// The linker derives the format's own ids from Go's, so they are all one.
pub fn join_ids(image: &mut Image, ids: Vec<String>) {
    image.facts.extend(ids.into_iter().map(|id| Fact::new(Class::Metadata, Kind::Id, "", id)));
    let is_id = |fact: &&mut Fact| (fact.class, fact.kind, fact.part) == (Class::Metadata, Kind::Id, Part::Program);
    image.facts.iter_mut().filter(is_id).for_each(|fact| fact.subject = "Go build id".to_owned());
}
