//! The references within code whose instructions can be read one after another.
//!
//! A branch within one section has no relocation, so equal bytes can reach another function after a
//! move. Each architecture tells what an instruction does with the program counter. What cannot be
//! followed leaves an `UNFOLLOWED` reference, which forbids the move.

use super::step::{Effect, Flow, Step};
use super::{Arch, Code, Reference, Usage, arm, kind, loongarch, mips, parts, powerpc, riscv, s390, thumb};
use crate::util::bytes::read_word;
use crate::util::sequence::range_at;

impl Code<'_> {
    /// So many bytes of instruction, if the code holds them.
    pub(super) fn unit(&self, address: u64, width: usize) -> Option<u32> {
        let bytes = self.bytes.get(address.checked_sub(self.address)? as usize..)?.get(..width)?;
        Some(read_word(self.space.code_endian(), bytes) as u32)
    }

    pub(super) fn is_thumb(&self, address: u64) -> bool {
        range_at(&self.space.marks.thumb, address).is_some()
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
        // Not every linker marks the literals of its stubs.
        let is_loaded =
            |earlier: &Step| earlier.operand.is_some_and(|it| (it.target, it.usage) == (address, Usage::Access));
        if code.stub && steps.iter().rev().take(8).any(is_loaded) {
            address += 4;
            continue;
        }
        let Some(mut step) = decode(code, address) else { break };
        let is_applied = |relocation: &Reference| (1..kind::POINTER).contains(&relocation.kind) || relocation.width > 0;
        step.is_relocated = code.space.memory.relocations_in(address..step.end()).iter().any(is_applied);
        step.is_conditional |= guarded > 0;
        if guarded > 0 && !step.flow.goes_on() {
            step.flow = Flow::Conditional;
        }
        guarded = guarded.saturating_sub(1).max(step.guards);
        address = step.end();
        steps.push(step);
    }
    steps
}

pub fn stub_ends(code: &Code) -> Vec<u64> {
    let steps = steps(&Code { stub: true, ..*code });
    // RISC-V's stubs leave by a call, whose return address tells the loader which stub it was.
    let leaves = |pair: &&[Step]| matches!(pair[0].flow, Flow::Leave | Flow::Return | Flow::Call);
    let ends = steps.windows(2).filter(leaves).map(|pair| pair[1].address);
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
            found.extend((step.effects[0] == Effect::ReadsPc).then(|| Reference::unfollowed(step.address, false)));
            continue;
        };
        let is_inside = code.range().contains(&operand.target);
        if is_inside && step.flow == Flow::Call && takes_return_address(code, step, operand.target)
            || !code.space.is_linked() && code.space.memory.extent_at(operand.target) != section
        {
            found.push(Reference::unfollowed(step.address, false));
        } else if !is_inside
            || step.flow == Flow::Call && operand.target != code.address
            || operand.usage != Usage::Branch && code.is_thumb(step.address)
        {
            // Thumb rounds the program counter down, so even a near literal depends on where the code lies.
            found.push(operand);
        }
    }
    parts::join(code, &steps, &mut found, relocations);

    let (length, runs_on) = extent(code, &steps);
    let optional = steps.iter().filter(|step| step.end() <= code.address + length && powerpc::is_optional(code, step));
    references.extend(optional.map(|step| step.field(0, 0, Usage::Page)));
    references.append(&mut found);
    references.extend(runs_on.then(|| code.fall_through(length)).flatten());
    length
}

/// Whether a call within its own code is made for the address after it. In a linked file the code may be several
/// functions, or have PowerPC's two entries.
fn takes_return_address(code: &Code, call: &Step, target: u64) -> bool {
    let is_just_past = (call.end()..=call.end() + 16).contains(&target);
    match code.space.arch {
        _ if target == code.address || target == call.end() => target == call.end(),
        Arch::PowerPc64 if target == code.address + 8 => false,
        Arch::Arm | Arch::RiscV => !code.space.is_linked(),
        Arch::S390 => !code.space.is_linked() || call.length == 4,
        // `mflr`
        Arch::PowerPc64 if code.space.is_linked() => {
            is_just_past && code.unit(target, 4).is_some_and(|it| it & 0xfc1f_ffff == 0x7c08_02a6)
        }
        _ => true,
    }
}

/// The length without padding, and whether control runs off that end.
fn extent(code: &Code, steps: &[Step]) -> (u64, bool) {
    let mut end = code.range().end;
    // The mark of a literal pool lasts through lld's filler.
    let is_filler =
        |at: u64| code.space.is_linked() && code.data_at(at).is_some() && code.unit(at, 4) == Some(0xd4d4_d4d4);
    while end >= code.address + 4 && is_filler(end - 4) {
        end -= 4;
    }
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
    // s390x's `exrl` runs one instruction that lies after the code.
    let is_operand = |last: &&Step| {
        steps.iter().filter_map(|step| step.operand).any(|it| (it.target, it.usage) == (last.address, Usage::Access))
    };
    let last = last.filter(|last| !is_operand(last));
    (end - code.address, !is_data && last.is_some_and(|last| matches!(last.flow, Flow::Next | Flow::Conditional)))
}
