//! What calls of the runtime show about the addresses that code takes.

use super::{Graph, Layout};
use crate::arch::effects::{self, Effect};
use crate::arch::{self, Code, Reference, Space, kind};
use crate::runtime::names::{acquires_guard, handles_cfi_failure};
use foldhash::HashSet;

impl Layout {
    pub fn effects(&self, space: Space, atom: usize) -> Vec<Effect> {
        let is_operand = |it: &&Reference| !space.is_linked() || it.kind <= kind::OPERAND && it.width > 0;
        let operands: Vec<_> = self.references_of(atom).iter().filter(is_operand).copied().collect();
        effects::decode(&Code::new(space, self.atoms[atom].range()), &operands).flatten().collect()
    }
}

impl<'a> Graph<'a> {
    /// The name of the function whose first argument is the address that the instruction with this index takes.
    pub fn receiver(&self, effects: &[Effect], at: usize) -> Option<&'a [u8]> {
        // An anchor is the base of its neighbours too.
        let convention = effects::convention(self.image.arch).filter(|_| !self.image.arch.has_anchors())?;
        self.callee(effects::uses::first_receiver(effects, at, convention)?.target)
    }

    /// Whether a function has a check of clang's control-flow integrity, which ends in a trap or in the runtime.
    pub fn checks_control_flow(&self, function: usize) -> bool {
        let mut callees = self.layout.references_of(function).iter().filter_map(|it| self.callee(it.target));
        arch::has_cfi_trap(&self.image.code(self.atom(function).range())) || callees.any(handles_cfi_failure)
    }

    fn callee(&self, address: u64) -> Option<&'a [u8]> {
        let atom = self.layout.index_at(address).filter(|&it| self.atom(it).start == address)?;
        self.import(atom).map(|it| it.name).or(self.identity(atom))
    }

    /// Whether an atom begins with the guard of a static variable in a C++ function.
    pub fn is_guard(&self, atom: usize) -> bool {
        self.guards.get_or_init(|| self.find_guards()).contains(&self.atom(atom).start)
    }

    fn find_guards(&self) -> HashSet<u64> {
        let atoms = || 0..self.layout.atoms.len();
        let starts = atoms().map(|atom| self.atom(atom).start);
        let entries: HashSet<_> = starts.filter(|&it| self.callee(it).is_some_and(acquires_guard)).collect();
        let acquires = |&atom: &usize| {
            self.atom(atom).is_code() && self.layout.references_of(atom).iter().any(|it| entries.contains(&it.target))
        };
        let guards = |atom: usize| {
            let effects = self.layout.effects(self.image.space(), atom);
            let handed = (0..effects.len()).filter(|&at| self.receiver(&effects, at).is_some_and(acquires_guard));
            handed.filter_map(|at| Some(effects[at].references.first()?.target)).collect::<Vec<_>>()
        };
        atoms().filter(acquires).flat_map(guards).collect()
    }
}
