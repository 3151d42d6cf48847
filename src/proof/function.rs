//! One side's function as instructions whose effects include those of calls and returns.

use super::callee::{self, Callee};
use super::landing;
use crate::arch::effects::aarch64_switch::{self, Switch};
use crate::arch::effects::{
    self, Convention, Effect, FLAGS, Flow, Motion, Operand, Order, REGISTERS, VECTORS, members,
};
use crate::arch::{Reference, Usage, kind};
use crate::graph::Graph;
use crate::image::{Role, Section};
use crate::util::bytes::read_word;
use crate::util::limits;
use std::ops::Range;

pub struct Node {
    pub effect: Effect,
    /// The instruction that a branch or jump leads to.
    pub target: Option<usize>,
    /// Where an exception from this call lands.
    pub pad: Option<usize>,
    /// Control does not go on to the next instruction.
    pub stops: bool,
    /// It calls code that may reach its frame without a pointer, as `longjmp` does after `setjmp`.
    pub exposes_frame: bool,
    /// A no-op that only aligns what follows.
    pub is_padding: bool,
    /// The jump table that it refers to.
    pub table: Option<usize>,
    /// The table that it loads from or jumps through, on AArch64.
    pub switch: Option<usize>,
    /// It leaves the function as the calling convention has it.
    pub is_exit: bool,
}

pub struct JumpTable {
    pub atom: usize,
    /// The size of an entry, and its kind of reference.
    pub form: (u64, u32),
    /// An arm that cannot be taken points at the function's end.
    pub arms: Vec<Option<usize>>,
}

pub struct Function {
    pub range: Range<u64>,
    pub convention: &'static Convention,
    pub nodes: Vec<Node>,
    pub tables: Vec<JumpTable>,
    pub exception_table: Option<usize>,
    pub personality: Option<Reference>,
}

/// The references that are operands, and not facts about the whole function.
pub fn operands(side: &Graph, atom: usize, range: Range<u64>) -> Vec<Reference> {
    let is_operand = |reference: &&Reference| {
        !matches!(reference.kind, kind::PERSONALITY | kind::EXCEPTION_TABLE | kind::FALL_THROUGH | kind::PREFIX)
    };
    side.layout.references_from(atom, range).iter().filter(is_operand).copied().collect()
}

impl Function {
    pub fn read(side: &Graph, atom: usize) -> Option<Self> {
        let (range, references) = (side.atom(atom).range(), operands(side, atom, side.atom(atom).range()));
        let (code, convention) = (side.image.code(range.clone()), effects::convention(side.image.arch)?);
        let holds_data = side.image.marks.data_in_code.iter().any(|run| run.start < range.end && range.start < run.end);
        // Code that takes the address of its own instructions may do anything with it.
        let takes_label = references.iter().any(|reference| (range.start + 1..range.end).contains(&reference.target));
        if code.range() != range || holds_data || takes_label {
            return None;
        }
        let node = |effect: Effect| Node {
            stops: !effect.flow.goes_on(),
            effect,
            target: None,
            pad: None,
            exposes_frame: false,
            is_padding: false,
            table: None,
            switch: None,
            is_exit: false,
        };
        let decoded = effects::decode(&code, &references).take(limits::PROOF_INSTRUCTIONS + 1);
        let effects: Vec<_> = decoded.collect::<Option<_>>()?;
        if effects.is_empty() || effects.len() > limits::PROOF_INSTRUCTIONS {
            return None;
        }
        let switches = aarch64_switch::find(&code, &effects);
        let nodes: Vec<_> = effects.into_iter().map(node).collect();
        let only = |kind: u32| {
            let mut found = side.layout.references_of(atom).iter().filter(|reference| reference.kind == kind);
            let first = found.next().copied();
            found.next().is_none().then_some(first)
        };
        let personality = only(kind::PERSONALITY)?;
        let mut function =
            Function { range, convention, nodes, tables: Vec::new(), exception_table: None, personality };
        function.link(side, &switches)?;
        if let Some(table) = only(kind::EXCEPTION_TABLE)? {
            function.exception_table = Some(landing::attach(side, &table, &mut function)?);
        }
        function.check_switches(&switches)?;
        function.mark_padding();
        let keeps_convention = callee::is_self_contained(side, atom);
        // Labels may be counted from the first instruction.
        let takes_start = references.iter().any(|it| it.target == function.range.start && it.usage != Usage::Branch);
        let has_parts = function.tables.is_empty() && callee::may_switch_to_parts(side, &references);
        for node in &mut function.nodes {
            let is_indirect = node.effect.flow == Flow::Leave && node.effect.references.is_empty();
            (!(is_indirect && takes_start)).then_some(())?;
            constrain(side, convention, node, keeps_convention && !(has_parts && node.effect.flow == Flow::Leave));
        }
        // As elsewhere, a call at the very end is taken not to return.
        let last = function.nodes.iter_mut().rfind(|node| node.effect.flow != Flow::Idle)?;
        last.stops |= last.effect.flow == Flow::Call;
        Some(function)
    }

    pub fn index_at(&self, address: u64) -> Option<usize> {
        self.nodes.binary_search_by_key(&address, |node| node.effect.address).ok()
    }

    fn link(&mut self, side: &Graph, switches: &[Switch]) -> Option<()> {
        let mut known = foldhash::HashMap::default();
        for switch in switches {
            let table = Some(self.tables.len());
            self.tables.push(self.compact_table(side, switch)?);
            (self.nodes[switch.load].switch, self.nodes[switch.jump].switch) = (table, table);
            known.insert(switch.table, table).is_none().then_some(())?;
        }
        for at in 0..self.nodes.len() {
            if let Some(target) = self.nodes[at].effect.label {
                self.nodes[at].target = Some(self.index_at(target)?);
            }
            if let [reference] = self.nodes[at].effect.references[..]
                && reference.addend == 0
            {
                self.nodes[at].table = *known.entry(reference.target).or_insert_with(|| {
                    self.tables.push(self.jump_table(side, reference.target)?);
                    Some(self.tables.len() - 1)
                });
            }
        }
        Some(())
    }

    /// The constant at an address, if it holds nothing but places in this function.
    fn jump_table(&self, side: &Graph, address: u64) -> Option<JumpTable> {
        let atom = side.layout.index_at(address).filter(|&atom| side.atom(atom).start == address)?;
        let entries = side.layout.references_of(atom);
        let stride = entries.get(1)?.at - entries[0].at;
        if side.section(atom).role != Role::Constant || !matches!(stride, 4 | 8) {
            return None;
        }
        let arm = |(entry, index): (&Reference, u64)| {
            let target = entry.target.wrapping_add_signed(entry.addend.into());
            let is_blank = || side.image.word(entry.at, stride as u8) == Some(0);
            let fits = entry.at == address + index * stride
                && entry.kind == entries[0].kind
                && (u64::from(entry.width) == stride || is_blank());
            fits.then(|| if target == self.range.end { Some(None) } else { self.index_at(target).map(Some) })?
        };
        let arms: Vec<_> = entries.iter().zip(0..).map(arm).collect::<Option<_>>()?;
        let rest = side.bytes(atom).get(arms.len() * stride as usize..)?;
        (rest.iter().all(|&byte| byte == 0) && arms.iter().any(|arm| arm.is_some_and(|arm| arm > 0)))
            .then_some(JumpTable { atom, form: (stride, entries[0].kind), arms })
    }

    fn compact_table(&self, side: &Graph, switch: &Switch) -> Option<JumpTable> {
        let atom = side.layout.index_at(switch.table).filter(|&atom| side.atom(atom).start == switch.table)?;
        let size = usize::from(switch.entry_size);
        let (entries, rest) = side.bytes(atom).split_at_checked(switch.entries * size)?;
        let is_plain = side.section(atom).role == Role::Constant
            && side.layout.references_of(atom).iter().all(Reference::is_tentative)
            && rest.iter().all(|&byte| byte == 0);
        let arm = |entry: &[u8]| match switch.arm(read_word(side.image.endian, entry)) {
            target if target == self.range.end => Some(None),
            target => self.index_at(target).map(Some),
        };
        let arms = entries.chunks(size).map(arm).collect::<Option<_>>()?;
        is_plain.then_some(JumpTable { atom, form: (size as u64, kind::OPERAND), arms })
    }

    /// Every label whose address is taken must be that of a switch, which control enters only at its start.
    fn check_switches(&self, switches: &[Switch]) -> Option<()> {
        let labels: foldhash::HashSet<_> = switches.iter().map(|switch| switch.label).collect();
        let taken = self.nodes.iter().filter(|node| matches!(node.effect.motion, Motion::Label(_))).count();
        let arms = self.tables.iter().flat_map(|table| table.arms.iter().copied());
        let entered: foldhash::HashSet<_> = arms.chain(self.nodes.iter().map(|node| node.pad)).flatten().collect();
        let mut paths = switches.iter().flat_map(|switch| &switch.path);
        (taken == labels.len() && !paths.any(|at| entered.contains(at))).then_some(())
    }

    /// For each instruction, whether control may get there from elsewhere than the one before.
    pub fn labels(&self) -> Vec<bool> {
        let mut labels = vec![false; self.nodes.len()];
        let arms = self.tables.iter().flat_map(|table| table.arms.iter().copied());
        for at in self.nodes.iter().flat_map(|node| [node.target, node.pad]).chain(arms).flatten() {
            labels[at] = true;
        }
        labels[0] = true;
        labels
    }

    fn mark_padding(&mut self) {
        let (labels, mut aligns) = (self.labels(), true);
        for (node, is_label) in self.nodes.iter_mut().zip(labels).rev() {
            node.is_padding = aligns && node.effect.flow == Flow::Idle;
            aligns = is_label || node.is_padding;
        }
        // No-ops at the entry are room for a patch.
        let is_room = |node: &&mut Node| node.effect.flow == Flow::Idle || node.effect.order == Order::Pinned;
        for node in self.nodes.iter_mut().take_while(is_room) {
            (node.is_padding, node.effect.order) = (false, Order::Pinned);
            node.effect.operation.push(node.effect.length.into());
        }
    }
}

/// Adds what the calling convention, the stack and constant data say of an instruction.
fn constrain(side: &Graph, convention: &Convention, node: &mut Node, keeps_convention: bool) {
    let effect = &mut node.effect;
    let is_direct = effect.is_tail_call() || effect.flow == Flow::Call && effect.reads.is_empty();
    let callee = effect.references.first().filter(|_| is_direct).map(|to| callee::classify(side, to));
    let leaves = effect.is_tail_call() || matches!(effect.flow, Flow::Leave | Flow::Return);
    let everything = (0..REGISTERS as u8).map(Operand::whole);
    let stack = 1 << convention.stack_pointer;
    let kept = |register: u8| Operand { register, lanes: if register < VECTORS { 7 } else { 1 } };
    match (effect.flow, callee) {
        (Flow::Call, Some(Callee::Irregular)) => {
            node.exposes_frame = true;
            effect.reads.extend(everything.clone());
            effect.writes.extend(everything);
        }
        (Flow::Call, _) => {
            node.stops = callee == Some(Callee::NeverReturns);
            effect.reads.extend(members(convention.arguments | stack).map(Operand::whole));
            // With -fipa-ra, a caller may know that the callee leaves some of these alone.
            let lost = |own: Operand| match own.register {
                FLAGS.. => own,
                register if (convention.saved | stack) >> register & 1 == 0 => own,
                register => Operand { register, lanes: 7 & !kept(register).lanes },
            };
            effect.merges.extend(everything.map(lost).filter(|lost| lost.lanes != 0));
        }
        (_, Some(Callee::Irregular | Callee::Nameless)) => effect.reads.extend(everything),
        _ if leaves && !keeps_convention => effect.reads.extend(everything),
        // What an indirect jump reads waits until it is known to leave.
        _ if leaves => node.is_exit = true,
        _ => {}
    }
    // A program may keep a variable in `.data.rel.ro`, and lift the protection to set it.
    let is_constant = |section: &Section| section.role == Role::Constant && !section.name.starts_with(b".data.rel.ro");
    let reads_constant = |reference: &Reference| {
        reference.usage != Usage::Derived
            && reference.addend == 0
            && side.image.section_at(reference.target).is_some_and(is_constant)
    };
    let is_direct = effect.access.is_some_and(|access| access.base.is_none() && access.scale == 0);
    // Debug information names the frame pointer, so no other register may take its part.
    if effect.reads.iter().any(|own| own.register == convention.stack_pointer)
        && effect.access.is_none()
        && effect.flow == Flow::Next
        && effect.writes.iter().any(|own| own.register == convention.frame_pointer)
    {
        effect.operation.push(u64::MAX - 1);
    }
    if effect.writes.iter().any(|own| own.register == convention.stack_pointer) {
        // A signal overwrites what lies below the stack pointer.
        effect.order = Order::Fixed;
        effect.operation.push(u64::MAX);
    } else if effect.order == Order::Memory
        && is_direct
        && !effect.writes.is_empty()
        && matches!(&effect.references[..], [only] if reads_constant(only))
    {
        effect.order = Order::Free;
    }
}
