//! Addresses that several instructions put together: `auipc` and `addi`, `addis` and `ld`, `movw` and `movt`, or a
//! literal and an addition of the program counter. Each part gets a reference to the whole.

use super::registers::{self, Origin, Seen, Use};
use super::relocation::Dynamic;
use super::step::{Effect, Step};
use super::{Arch, Code, Linkage, Reference, Usage, arm, code_address, kind, powerpc};
use std::collections::{BTreeMap, BTreeSet};

struct Joiner<'a> {
    code: &'a Code<'a>,
    steps: &'a [Step],
    seen: Seen,
    /// It starts with the code's relocations.
    references: &'a mut Vec<Reference>,
    relocations: usize,
    /// The addresses of the fields that hold distances, each with what it is measured from.
    relative: BTreeMap<u64, u64>,
}

pub fn join(code: &Code, steps: &[Step], references: &mut Vec<Reference>, relocations: usize) {
    let is_followed = match code.space.arch {
        Arch::Arm | Arch::RiscV => true,
        Arch::PowerPc64 | Arch::S390 => code.space.is_linked(),
        _ => false,
    };
    if is_followed {
        let mut seen = registers::follow(code, steps);
        references.append(&mut seen.references);
        let mut joiner = Joiner { code, steps, seen, references, relocations, relative: BTreeMap::new() };
        for (first, origin) in std::mem::take(&mut joiner.seen.origins) {
            if joiner.measure(first, origin).is_none() {
                joiner.give_up(&steps[first]);
            }
        }
        joiner.settle();
        joiner.literals();
        joiner.mark_tables();
    }
}

impl Joiner<'_> {
    fn give_up(&mut self, step: &Step) {
        self.references.push(Reference::unfollowed(step.address, false));
    }

    /// A reference that keeps the Thumb bit of its pointer in the addend.
    fn pointer(&self, field: Reference) -> Reference {
        let target = code_address(self.code.space, field.target);
        Reference { target, addend: (field.target - target) as i32, ..field }
    }

    /// Corrects the relocation at a field for where the program counter is added.
    fn measure_from(&mut self, field: u64, pc: u64) -> bool {
        let relocations = &mut self.references[..self.relocations];
        let first = relocations.partition_point(|relocation| relocation.at < field);
        let mut own = relocations[first..].iter_mut().take_while(|relocation| relocation.at == field);
        let Some(relocation) = own.find(|relocation| relocation.kind < kind::POINTER) else { return false };
        if arm::is_measured_from_pc(relocation.kind) {
            relocation.addend = relocation.addend.wrapping_add(pc.wrapping_sub(field) as i32);
        }
        true
    }

    /// Whether an address stands for the GOT itself, and not for the slot that lld puts first in it.
    fn is_got(&self, first: usize, origin: Origin, target: u64) -> bool {
        let space = self.code.space;
        let is_argument =
            |it: &Reference| Dynamic::of(space.arch, object::elf::RelocationType(it.kind)) == Dynamic::ThreadModule;
        (space.arch, space.marks.got) == (Arch::Arm, Some(target))
            && origin.usage == Usage::Address
            && !self.seen.accessed.contains(&first)
            && !space.memory.relocations_in(target..target + 1).iter().any(is_argument)
            && (space.marks.tls.is_none() || space.word(target, 4) != Some(1))
    }

    fn measure(&mut self, first: usize, origin: Origin) -> Option<()> {
        let (space, last) = (self.code.space, self.steps[origin.last].address);
        let field = origin.literal.unwrap_or(self.steps[first].address);
        // Only s390x keeps its pools apart from the code.
        (self.code.range().contains(&field) || space.arch == Arch::S390).then_some(())?;

        if let Some(known) = self.relative.insert(field, origin.address) {
            return (known == origin.address).then_some(());
        }
        if self.measure_from(field, origin.address) {
            if first != origin.last && self.relative.insert(last, origin.address).is_none() {
                self.measure_from(last, origin.address);
            }
            return Some(());
        }
        // A linked file's anchors and the ends of its lists may lie in no section.
        let lands = |offset: u64| {
            Some(self.code.wrap(offset.wrapping_add(origin.address)))
                .filter(|&target| space.is_linked() || space.memory.extent_at(target) == space.memory.extent_at(field))
        };
        if origin.literal.is_some() {
            let target = lands(space.word(field, space.pointer_size)?)?;
            let target = if self.is_got(first, origin, target) { 0 } else { target };
            self.references.push(self.pointer(Reference::field(
                field,
                space.pointer_size,
                target,
                kind::OPERAND,
                origin.usage,
            )));
        } else {
            let used = self.seen.uses.get_mut(&first)?.iter_mut().find(|used| used.step == origin.last)?;
            used.target = lands(used.target)?;
        }
        Some(())
    }

    /// Whether a step sets the register from which all code reaches data. Each of its uses is followed, so where it
    /// points is no difference.
    fn sets_global_base(&self, used: &Use) -> Option<bool> {
        let Some((_, pointer)) = self.code.global_base().filter(|it| self.steps[used.step].writes == 1 << it.0) else {
            return Some(false);
        };
        (used.usage == Usage::Address && pointer.is_none_or(|it| it == used.target)).then_some(true)
    }

    fn settle(&mut self) {
        let (mut told, space) = (BTreeSet::new(), self.code.space);
        for (at, step) in self.steps.iter().enumerate().filter(|(_, step)| !step.is_relocated) {
            let is_relative = match step.effects[0] {
                Effect::Begin { is_relative, .. } => is_relative || self.relative.contains_key(&step.address),
                Effect::Raise { .. } if self.code.stub => {
                    self.references.push(step.field(step.immediate, 0, Usage::Page));
                    continue;
                }
                _ => continue,
            };
            let uses = self.seen.uses.remove(&at).unwrap_or_default();
            let leaves_section =
                |used: &Use| space.memory.extent_at(used.target) != space.memory.extent_at(step.address);
            if is_relative && (uses.is_empty() || !space.is_linked() && uses.iter().any(leaves_section)) {
                self.give_up(step);
                continue;
            }
            let is_base = |used: &Use| self.sets_global_base(used) != Some(false);
            if !is_relative && !uses.iter().any(|used| self.code.may_be_address(used.target) || is_base(used)) {
                continue;
            }
            // With several uses, an equal lower part says nothing unless the upper one is equal too.
            let may_be_number = !is_relative && uses.len() == 1 && uses[0].usage == Usage::Address;
            for (part, used) in uses.iter().map(|used| (used.step, used)).chain([(at, &uses[0])]) {
                let part = &self.steps[part];
                let field = match self.sets_global_base(used) {
                    Some(true) => part.field(part.immediate, 0, Usage::Address),
                    Some(false) if powerpc::is_optional(self.code, part) => continue,
                    Some(false) => {
                        part.field(part.immediate, used.target, if may_be_number { Usage::Maybe } else { used.usage })
                    }
                    None => Reference::unfollowed(part.address, false),
                };
                if told.insert(part.address) {
                    self.references.push(self.pointer(field));
                }
            }
        }
        for at in 0..self.relocations {
            let relocation = self.references[at];
            let is_adrift = space.arch == Arch::Arm
                && relocation.in_section
                && arm::is_measured_from_pc(relocation.kind)
                && !self.relative.contains_key(&relocation.at);
            self.references.extend(is_adrift.then(|| Reference::unfollowed(relocation.at, true)));
        }
    }

    /// The words among the instructions that may be pointers.
    fn literals(&mut self) {
        let (code, space) = (self.code, self.code.space);
        if space.linkage != Linkage::Fixed {
            return;
        }
        for at in (code.address.next_multiple_of(4)..code.range().end.saturating_sub(3)).step_by(4) {
            let is_plain = code.data_at(at).is_some() && !self.relative.contains_key(&at);
            if let Some(value) = is_plain.then(|| space.word(at, 4)).flatten()
                && code.may_be_address(value)
                && space.memory.relocations_in(at..at + 4).iter().all(|relocation| relocation.width == 0)
            {
                self.references.push(self.pointer(Reference::field(at, 4, value, kind::POINTER, Usage::Maybe)));
            }
        }
    }

    fn mark_tables(&mut self) {
        let steps = self.seen.tables.iter().map(|&at| &self.steps[at]);
        let fields: BTreeSet<u64> = steps.map(|step| step.operand.map_or(step.address, |it| it.at)).collect();
        for base in self
            .references
            .iter_mut()
            .filter(|it| matches!(it.usage, Usage::Address | Usage::Maybe) && fields.contains(&it.at))
        {
            base.usage = Usage::Table;
        }
    }
}
