//! Which general registers an instruction reads and writes, for every processor whose linked code is followed.

use super::effects::{self, Operand, Order};
use super::step::{Action, Effect, Flow, Step};
use super::{Arch, Code, Reference, disassembly, s390, x86};
use capstone::arch::arm::{ArmInsn, ArmOperandType, ArmReg};

use capstone::arch::ArchOperand;
use capstone::arch::ppc::{PpcOperand, PpcReg};
use capstone::arch::riscv::{RiscVOperand, RiscVReg};
use capstone::arch::sysz::{SysZOperand, SysZReg};
use capstone::{Capstone, RegId};
use iced_x86::{InstructionInfoFactory, OpAccess};

/// Sets of registers.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traffic {
    /// What it may read.
    pub reads: u32,
    /// What it may write.
    pub writes: u32,
    /// What it is sure to write whole.
    pub replaces: u32,
    pub touches_memory: bool,
}

/// Decodes the instructions of one function.
pub struct Reader<'a> {
    code: &'a Code<'a>,
    engine: Option<Capstone>,
    /// Of each AArch64 instruction.
    effects: Vec<Option<effects::Effect>>,
}

impl<'a> Reader<'a> {
    pub fn new(code: &'a Code<'a>, references: &[Reference]) -> Self {
        let mut reader = Reader { code, engine: None, effects: Vec::new() };
        if code.space.arch == Arch::Aarch64 {
            reader.effects.extend(effects::decode(code, references));
        } else if let Some(mut engine) = disassembly::engine(code, code.is_thumb(code.address)) {
            reader.engine = engine.set_detail(true).ok().map(|()| engine);
        }
        reader
    }

    /// Gives nothing for an instruction that is not understood.
    pub fn traffic(&self, step: &Step) -> Option<Traffic> {
        match self.code.space.arch {
            _ if step.is_padding => Some(Traffic::default()),
            Arch::X86_64 | Arch::X86 => of_x86(&Code::new(self.code.space, step.address..step.end())),
            Arch::Aarch64 => of_aarch64(self.effects.get((step.address - self.code.address) as usize / 4)?.as_ref()?),
            _ => self.with_capstone(step),
        }
    }

    fn with_capstone(&self, step: &Step) -> Option<Traffic> {
        let (engine, arch) = (self.engine.as_ref()?, self.code.space.arch);
        let decoded =
            engine.disasm_count(self.code.space.memory.bytes(step.address..step.end()), step.address, 1).ok()?;
        let detail = engine.insn_detail(decoded.first()?).ok()?;
        let set = |registers: &[RegId]| registers.iter().fold(0, |set, &register| set | bit(arch, register));
        let (mut named, mut touches_memory) = (Vec::new(), false);
        for operand in detail.arch_detail().operands() {
            let (registers, is_memory) = registers_of(&operand);
            named.extend(registers);
            touches_memory |= is_memory;
        }
        let first = set(named.get(..1).unwrap_or_default());
        let is_move =
            [ArmInsn::ARM_INS_MOV, ArmInsn::ARM_INS_MOVS].map(|it| it as u32).contains(&decoded.first()?.id().0);
        // Capstone does not always know which operands are written.
        let (replaces, sources) = match step.effects[0] {
            _ if step.is_conditional => (0, 0),
            Effect::Sum(sum) if let Action::Compute(to) | Action::Load(to) = sum.action => {
                (1 << to, sum.index.map_or(0, |index| 1 << index) | 1 << sum.base)
            }
            Effect::Begin { register, .. } | Effect::Locate { register, .. } | Effect::Literal { register } => {
                (1 << register, 0)
            }
            _ if arch == Arch::Arm && is_move => (first, 0),
            _ => (0, 0),
        };
        let mut reads = set(detail.regs_read()) | first & !replaces | set(named.get(1..).unwrap_or_default()) | sources;
        // One register may stand for a pair, and two for all from one to the other.
        if arch == Arch::S390 && replaces == 0 && step.flow != Flow::Call {
            reads |= step.writes | first << 1;
            if let [first, last, _, ..] = named[..] {
                reads |= s390::run(bit(arch, first).trailing_zeros() & 15, bit(arch, last).trailing_zeros() & 15)
                    * u32::from(matches!(self.code.unit(step.address, 1), Some(0x90 | 0xeb)));
            }
        }
        Some(Traffic { reads, writes: step.writes | replaces, replaces, touches_memory })
    }
}

fn of_aarch64(effect: &effects::Effect) -> Option<Traffic> {
    let set = |operands: &[Operand]| {
        operands.iter().fold(0, |set, it| set | 1u32.checked_shl(it.register.into()).unwrap_or(0))
    };
    let (replaces, merges) = (set(&effect.writes), set(&effect.merges));
    let traffic = Traffic {
        reads: set(&effect.reads) | merges,
        writes: replaces | merges,
        replaces,
        touches_memory: effect.access.is_some() || effect.order != Order::Free && effect.flow == Flow::Next,
    };
    (effect.order != Order::Barrier).then_some(traffic)
}

fn of_x86(code: &Code) -> Option<Traffic> {
    let (instruction, mut factory) = (x86::decoder(code).decode(), InstructionInfoFactory::new());
    let info = factory.info(&instruction);
    let mut traffic = Traffic { touches_memory: !info.used_memory().is_empty(), ..Traffic::default() };
    for used in info.used_registers().iter().filter(|used| used.register().is_gpr()) {
        let bit = 1 << used.register().full_register().number();
        match used.access() {
            OpAccess::Read | OpAccess::CondRead => traffic.reads |= bit,
            OpAccess::Write if used.register().size() >= 4 => {
                (traffic.writes, traffic.replaces) = (traffic.writes | bit, traffic.replaces | bit);
            }
            _ => (traffic.reads, traffic.writes) = (traffic.reads | bit, traffic.writes | bit),
        }
    }
    (!instruction.is_invalid()).then_some(traffic)
}

/// The registers that an operand names, and whether it lies in memory.
fn registers_of(operand: &ArchOperand) -> (Vec<RegId>, bool) {
    match operand {
        ArchOperand::ArmOperand(it) if let ArmOperandType::Mem(place) = &it.op_type => {
            (vec![place.base(), place.index()], true)
        }
        ArchOperand::ArmOperand(it) if let ArmOperandType::Reg(register) = it.op_type => (vec![register], false),
        ArchOperand::PpcOperand(PpcOperand::Mem(place)) => (vec![place.base()], true),
        ArchOperand::RiscVOperand(RiscVOperand::Mem(place)) => (vec![place.base()], true),
        ArchOperand::SysZOperand(SysZOperand::Mem(place)) => {
            ([place.base(), place.index()].map(|it| RegId(it.into())).into(), true)
        }
        ArchOperand::PpcOperand(PpcOperand::Reg(register))
        | ArchOperand::RiscVOperand(RiscVOperand::Reg(register))
        | ArchOperand::SysZOperand(SysZOperand::Reg(register)) => (vec![*register], false),
        _ => (Vec::new(), false),
    }
}

/// A general register as a set. Capstone numbers them in a row, but for ARM's last three.
fn bit(arch: Arch, register: RegId) -> u32 {
    let (first, count) = match arch {
        Arch::Arm => (ArmReg::ARM_REG_R0, 13),
        Arch::RiscV => (RiscVReg::RISCV_REG_X0, 32),
        Arch::S390 => (SysZReg::SYSZ_REG_0, 16),
        _ => (PpcReg::PPC_REG_R0, 32),
    };
    u32::from(register.0).checked_sub(first).filter(|&it| it < count).map_or(0, |number| 1 << number)
}
