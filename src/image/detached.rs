//! A detached debug file repeats its program's sections and symbols, and debuggers read the copies.

use super::{Fact, Image, Symbol, SymbolKind};
use crate::model::{Kind, Part};
use crate::runtime::names::{demangle, stem};

impl Image<'_> {
    /// States whatever the copies say that the program does not.
    pub(super) fn check_detached(&mut self, detached: &Image) {
        let loaded = self.loaded();
        let extents: foldhash::HashSet<_> =
            self.sections.iter().map(|section| (section.name.to_vec(), section.address, section.size)).collect();
        for copy in detached.sections.iter().filter(|copy| loaded.contains(&copy.address) && !copy.is_debug()) {
            let is_odd = !extents.contains(&(copy.name.to_vec(), copy.address, copy.size));
            self.irregular_in(
                Part::Debug,
                "debug file's section",
                &copy.name,
                [(is_odd, "the program has no such section")],
            );
        }
        // A program with no symbols takes over the copies, and they are compared as its own.
        if self.symbols.iter().all(|symbol| symbol.dynamic) {
            return;
        }
        fn key<'i>(image: &'i Image, symbol: &'i Symbol) -> (&'i [u8], u64, &'i str) {
            (symbol.name, symbol.address, image.attributes_of(symbol))
        }
        let own: foldhash::HashSet<_> = self.symbols.iter().map(|symbol| key(self, symbol)).collect();
        let is_news = |symbol: &&Symbol| {
            !matches!(symbol.kind, SymbolKind::Internal | SymbolKind::File) && !own.contains(&key(detached, symbol))
        };
        let fact = |symbol: &Symbol| {
            let subject = format!("{} in the debug file", demangle(&stem(symbol.name)));
            Fact::semantic(Kind::Symbol, subject, detached.attributes_of(symbol)).at([symbol.address]).in_debug()
        };
        let facts: Vec<_> = detached.symbols.iter().filter(is_news).map(fact).collect();
        self.facts.extend(facts);
    }
}
