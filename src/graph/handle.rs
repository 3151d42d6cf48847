//! `__dso_handle`, which the start files of a position-independent program define in a section of its own.

use super::Graph;
use crate::arch::{Reference, Usage};
use crate::image::Purpose;
use crate::runtime::names::takes_module_handle;

impl Graph<'_> {
    pub fn is_module_handle(&self, atom: usize) -> bool {
        self.symbol(atom).is_some_and(|it| it.name == b"__dso_handle")
            || self.module_handle == Some(self.atom(atom).start)
    }

    /// Whether a function calls one of those that the handle is for.
    pub fn registers_callback(&self, function: usize) -> bool {
        let callees = self.layout.references_of(function).iter().filter_map(|it| self.layout.index_at(it.target));
        let mut names = callees.filter_map(|it| self.import(it).or_else(|| self.symbol(it)));
        names.any(|it| takes_module_handle(it.name))
    }

    /// Ends it after one word, since the unused data of any unit may follow. Its address may also be the base of that data.
    pub(super) fn part_module_handle(&mut self) {
        let Some(pointer) = self.find_module_handle() else { return };
        self.module_handle = Some(pointer.at);
        let is_base = |it: &Reference| it.target == pointer.at && it.at != pointer.at && it.usage != Usage::Access;
        let goes_on = self.layout.atom_at(pointer.at).is_some_and(|it| !self.is_blank(pointer.end()..it.end));
        if goes_on && !self.layout.references.iter().any(is_base) {
            self.layout.cut(&[pointer.end()]);
        }
    }

    /// It points at itself, and a destructor of the start files hands it to `__cxa_finalize`.
    fn find_module_handle(&self) -> Option<Reference> {
        let atom = |reference: &Reference| self.layout.index_at(reference.target);
        let lists = self.image.sections.iter().filter(|it| it.purpose == Purpose::Constructors);
        let functions = lists.flat_map(|it| self.references_in(it.address..it.end())).filter_map(atom);
        let finalizes =
            |it: &Reference| atom(it).and_then(|it| self.import(it)).is_some_and(|it| it.name == b"__cxa_finalize");
        let own = functions.map(|it| self.layout.references_of(it)).find(|it| it.iter().any(finalizes))?;
        let mut loaded = own.iter().filter(|it| it.usage == Usage::Access).map(|it| it.target);
        loaded.find_map(|at| self.references_in(at..at + 1).iter().find(|it| it.target == at).copied())
    }
}
