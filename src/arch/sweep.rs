//! The references within code whose instructions can be read one after another.
//!
//! A branch within one section has no relocation, so equal bytes can reach another function after a
//! move. Each architecture tells what an instruction does with the program counter. What cannot be
//! followed leaves an `UNFOLLOWED` reference, which forbids the move.

use super::{Arch, Code, Reference, Usage, arm, kind, loongarch, mips, parts, powerpc, riscv, s390, thumb};
use crate::util::bytes::read_word;

pub use super::flow::Flow;

/// What an instruction contributes to an address that takes several to compute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Effect {
    #[default]
    None,
    /// It uses the program counter in a way that is not followed.
    ReadsPc,
    /// `lui`, `auipc` or `movw`.
    Begin {
        register: u8,
        value: u64,
        is_relative: bool,
    },
    /// It adds its immediate to a register.
    Finish {
        base: u8,
        offset: i64,
        usage: Usage,
    },
    /// `movt`.
    Extend {
        register: u8,
        upper: u64,
    },
    /// It loads the word that its operand points at.
    Load {
        register: u8,
    },
    AddPc {
        register: u8,
        pc: u64,
    },
    /// A move, or the addition of an index.
    Copy {
        to: u8,
        from: [u8; 2],
    },
    Store {
        register: u8,
    },
}

/// One instruction.
#[derive(Debug, Clone, Copy, Default)]
pub struct Step {
    pub address: u64,
    pub length: u8,
    pub flow: Flow,
    /// Its pc-relative operand.
    pub operand: Option<Reference>,
    pub effect: Effect,
    /// The bits of the immediate that `effect` speaks of.
    pub immediate: u32,
    /// The registers that it may write, as a set.
    pub writes: u32,
    /// How many of the next instructions it makes conditional.
    pub guards: u8,
    pub is_padding: bool,
    pub is_relocated: bool,
}

impl Step {
    pub fn new(address: u64, length: u8) -> Self {
        Step { address, length, ..Step::default() }
    }

    pub fn flow(self, flow: Flow) -> Self {
        Step { flow, ..self }
    }

    pub fn effect(self, effect: Effect, immediate: u32) -> Self {
        Step { effect, immediate, ..self }
    }

    pub fn reads_pc(self) -> Self {
        self.effect(Effect::ReadsPc, 0)
    }

    pub fn writes(self, register: u32) -> Self {
        Step { writes: self.writes | 1 << (register & 31), ..self }
    }

    pub fn padding(self) -> Self {
        Step { is_padding: true, ..self }
    }

    pub fn field(&self, mask: u32, target: u64, usage: Usage) -> Reference {
        Reference { width: self.length.min(4), ..Reference::bits(self.address, mask, target, usage) }
    }

    pub fn refers(self, mask: u32, offset: i64, usage: Usage) -> Self {
        Step { operand: Some(self.field(mask, self.address.wrapping_add_signed(offset), usage)), ..self }
    }

    pub fn branch(self, flow: Flow, mask: u32, offset: i64) -> Self {
        self.refers(mask, offset, Usage::Branch).flow(flow)
    }

    pub fn end(&self) -> u64 {
        self.address + u64::from(self.length)
    }

    /// Where it branches, if the instruction itself says.
    pub fn label(&self) -> Option<u64> {
        self.operand.filter(|operand| operand.usage == Usage::Branch && !self.is_relocated).map(|branch| branch.target)
    }
}

/// The low bits of a value, as a signed number.
pub fn signed(value: u32, bits: u32) -> i64 {
    super::aarch64::signed_field(value, 0, bits)
}

impl Code<'_> {
    /// So many bytes of instruction, if the code holds them.
    pub(super) fn unit(&self, address: u64, width: usize) -> Option<u32> {
        let bytes = self.bytes.get(address.checked_sub(self.address)? as usize..)?.get(..width)?;
        Some(read_word(self.space.code_endian(), bytes) as u32)
    }

    pub(super) fn is_thumb(&self, address: u64) -> bool {
        let runs = &self.space.marks.thumb;
        runs.get(runs.partition_point(|run| run.end <= address)).is_some_and(|run| run.start <= address)
    }
}

/// Gives `None` where the code ends within the instruction, or the architecture has no decoder.
pub fn decode(code: &Code, address: u64) -> Option<Step> {
    let step = match code.space.arch {
        Arch::Arm if code.is_thumb(address) => thumb::decode(code, address),
        Arch::Arm => arm::decode(code, address),
        Arch::RiscV => riscv::decode(code, address),
        Arch::S390 => s390::decode(code, address),
        Arch::PowerPc | Arch::PowerPc64 => powerpc::decode(code, address),
        Arch::Mips => mips::decode(code, address),
        Arch::LoongArch => loongarch::decode(code, address),
        _ => None,
    };
    step.filter(|step| step.end() <= code.range().end)
}

pub fn leading_padding(code: &Code) -> u64 {
    let mut address = code.address;
    loop {
        // Padding counts as whatever it follows, even as data.
        let is_unread = |step: Option<Step>| step.is_none() || code.data_at(address).is_some();
        address = match (decode(code, address), code.unit(address, 2), code.unit(address, 1)) {
            (Some(step), ..) if step.is_padding => step.end(),
            (step, Some(0xbf00 | 0x46c0), _) if is_unread(step) && code.space.arch == Arch::Arm => address + 2,
            (step, _, Some(0 | 0xd4)) if is_unread(step) => address + 1,
            _ => return address - code.address,
        };
    }
}

pub fn steps(code: &Code) -> Vec<Step> {
    let (mut steps, mut address, mut guarded) = (Vec::new(), code.address, 0u8);
    while address < code.range().end {
        if let Some(data) = code.data_at(address) {
            address = data.end;
            continue;
        }
        let Some(mut step) = decode(code, address) else { break };
        let is_applied = |relocation: &Reference| (1..kind::POINTER).contains(&relocation.kind) || relocation.width > 0;
        step.is_relocated = code.space.memory.relocations_in(address..step.end()).iter().any(is_applied);
        if guarded > 0 && matches!(step.flow, Flow::Jump | Flow::Leave) {
            step.flow = Flow::Conditional;
        }
        guarded = guarded.saturating_sub(1).max(step.guards);
        address = step.end();
        steps.push(step);
    }
    steps
}

pub fn stub_ends(code: &Code) -> Vec<u64> {
    // RISC-V's stubs leave by a call, whose return address tells the loader which stub it was.
    let leaves = |step: &Step| matches!(step.flow, Flow::Leave | Flow::Call) && !step.is_padding;
    let ends = steps(code).into_iter().filter(leaves).map(|step| step.end());
    ends.map(|end| end + leading_padding(&Code::new(code.space, end..code.range().end))).collect()
}

pub fn scan(code: &Code, references: &mut Vec<Reference>) -> u64 {
    let steps = steps(code);
    let mut found = code.relocations().to_vec();
    let relocations = found.len();
    let section = code.space.memory.extent_at(code.address);
    for step in &steps {
        if step.is_relocated {
            let first = found[..relocations].partition_point(|relocation| relocation.at < step.address);
            if step.operand.is_some_and(|operand| operand.usage == Usage::Branch) {
                found[first].usage = Usage::Branch;
            }
            continue;
        }
        let Some(operand) = step.operand else {
            found.extend((step.effect == Effect::ReadsPc).then(|| Reference::unfollowed(step.address, false)));
            continue;
        };
        let is_inside = code.range().contains(&operand.target);
        // A call into the middle of its own function is made for its return address.
        if is_inside && step.flow == Flow::Call && operand.target != code.address
            || !code.space.is_linked() && code.space.memory.extent_at(operand.target) != section
        {
            found.push(Reference::unfollowed(step.address, false));
        } else if !is_inside || operand.usage != Usage::Branch && code.is_thumb(step.address) {
            // Thumb rounds the program counter down, so even a near literal depends on where the code lies.
            found.push(operand);
        }
    }
    parts::join(code, &steps, &mut found, relocations);

    let (length, runs_on) = extent(code, &steps);
    references.append(&mut found);
    references.extend(runs_on.then(|| code.fall_through(length)).flatten());
    length
}

/// The length without padding, and whether control runs off that end.
fn extent(code: &Code, steps: &[Step]) -> (u64, bool) {
    let mut end = code.range().end;
    let mut steps = steps;
    while let Some((last, rest)) = steps.split_last()
        && last.end() == end
        && last.is_padding
        && code.space.memory.relocations_in(last.address..end).is_empty()
    {
        (end, steps) = (last.address, rest);
    }
    let is_data = steps
        .iter()
        .rfind(|step| step.flow == Flow::End)
        .is_some_and(|marker| !steps.iter().filter_map(Step::label).any(|label| (marker.end()..end).contains(&label)));
    let last =
        steps.iter().rfind(|step| !step.is_padding).filter(|_| steps.last().is_some_and(|last| last.end() == end));
    (end - code.address, !is_data && last.is_some_and(|last| matches!(last.flow, Flow::Next | Flow::Conditional)))
}
