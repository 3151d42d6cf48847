//! The effects of x86-64 instructions.

use super::{Access, Convention, Effect, FLAGS, Flow, Motion, Operand, Order, Shift, VECTORS};
use crate::arch::x86::decoder;
use crate::arch::{Code, Reference, kind};
use crate::util::digest::digest;
use iced_x86::{
    ConstantOffsets, CpuidFeature as Feature, EncodingKind, FlowControl, Instruction, InstructionInfoFactory,
    Mnemonic as M, OpAccess, OpKind, Register,
};

const RSP: u8 = 4;
const RBP: u8 = 5;

pub const CONVENTION: Convention = Convention {
    // With `rax`, which counts vector arguments, and `r10`, the static chain.
    arguments: 0x07c7 | 0xff << VECTORS,
    first_argument: 7,
    // LLVM returns a third integer in `rcx`.
    results: 0x0007 | 0x0f << VECTORS,
    scalar_results: None,
    saved: 0xf028,
    stack_pointer: RSP,
    frame_pointer: RBP,
    link: 0,
};

/// ELF's relocations of the sequences for thread-local storage, which the linker rewrites as a whole.
const SEQUENCES: [u32; 4] = [19, 20, 34, 35];

pub fn census(code: &Code) -> u64 {
    let counts = |instruction: &Instruction| {
        !instruction.is_jmp_short_or_near()
            && !instruction.is_jcc_short_or_near()
            && !matches!(instruction.mnemonic(), M::Nop | M::Int3 | M::Ud2)
    };
    let opcodes = decoder(code).into_iter().filter(counts);
    opcodes.fold(0, |sum, instruction| sum.wrapping_add(digest(instruction.mnemonic() as u32)))
}

pub fn decode<'a>(code: &'a Code, references: &'a [Reference]) -> impl Iterator<Item = Option<Effect>> + 'a {
    let (mut decoder, mut factory) = (decoder(code), InstructionInfoFactory::new());
    std::iter::from_fn(move || {
        let instruction = decoder.can_decode().then(|| decoder.decode())?;
        let offsets = decoder.get_constant_offsets(&instruction);
        let own = Reference::within(references, instruction.ip()..instruction.next_ip());
        Some(effect(code, &instruction, &offsets, own, &mut factory))
    })
}

fn effect(
    code: &Code,
    instruction: &Instruction,
    offsets: &ConstantOffsets,
    references: &[Reference],
    factory: &mut InstructionInfoFactory,
) -> Option<Effect> {
    let address = instruction.ip();
    let mut bytes = code.space.memory.bytes(address..instruction.next_ip()).to_vec();
    let fields = [offsets.displacement_offset(), offsets.immediate_offset()];
    let mut referring = [false; 2];
    for reference in references {
        let at = (reference.at - address) as usize;
        let field = fields.iter().position(|&field| field == at && at > 0)?;
        if SEQUENCES.contains(&reference.kind)
            || reference.kind > kind::OPERAND
            || std::mem::replace(&mut referring[field], true)
        {
            return None;
        }
        bytes.get_mut(at..at + usize::from(reference.width))?.fill(0);
    }
    if instruction.is_invalid() || instruction.is_ip_rel_memory_operand() && !referring[0] {
        return None;
    }
    let sizes = [offsets.displacement_size(), offsets.immediate_size()];
    // The bytes under a relocation may hold a part of its addend.
    let remains: [Option<u64>; 2] = std::array::from_fn(|field| {
        let held = bytes.iter().skip(fields[field]).take(sizes[field]);
        referring[field].then(|| held.fold(0, |value, &byte| value << 8 | u64::from(byte)))
    });
    let mut effect =
        Effect { address, length: instruction.len() as u8, references: references.into(), ..Effect::default() };
    effect.flow = flow(instruction, !references.is_empty())?;
    let condition = instruction.condition_code() as u64;
    let is_local = matches!(effect.flow, Flow::Jump | Flow::Conditional) && references.is_empty();
    effect.label = is_local.then(|| instruction.near_branch_target());
    effect.through = operand(instruction.op0_register()).filter(|_| effect.flow == Flow::Leave).map(|own| own.register);
    match effect.flow {
        // Each condition is followed by its opposite, from 1 on.
        Flow::Conditional if is_local => {
            effect.operation.push(1 << 63 | ((condition - 1) / 2));
            effect.is_inverted = condition.is_multiple_of(2);
        }
        Flow::Jump if is_local => {}
        Flow::Idle => effect.operation.push(1 << 62),
        _ => {
            let is_known = effect.flow != Flow::Next || is_general(instruction) || is_vector(instruction);
            let described = is_known && describe(instruction, remains, factory, &mut effect).is_some();
            if !described || effect.writes_twice() {
                let encoding = bytes.iter().copied().chain(referring.map(u8::from)).map(u64::from);
                let base = Some(instruction.memory_base())
                    .filter(|it| it.is_gpr64() && instruction.memory_index() != Register::None);
                let indexed_base = base.map(|it| it.number() as u8);
                return (effect.flow == Flow::Next).then(|| Effect { indexed_base, ..effect.into_barrier(encoding) });
            }
        }
    }
    effect.adds_to_memory =
        matches!(instruction.mnemonic(), M::Add | M::Sub) && instruction.op0_kind() == OpKind::Memory;
    effect.ignores_old_value = references.is_empty() && ignores_old_value(instruction);
    flags(instruction, &mut effect);
    Some(effect)
}

/// `or $-1` is short for -1, and `sbb` of a register from itself spreads the carry.
fn ignores_old_value(instruction: &Instruction) -> bool {
    let register = instruction.op0_register();
    register != Register::None
        && match instruction.mnemonic() {
            M::Or => instruction.try_immediate(1).is_ok_and(|it| it == u64::MAX),
            M::Sbb => instruction.op1_register() == register,
            _ => false,
        }
}

fn flow(instruction: &Instruction, refers: bool) -> Option<Flow> {
    Some(match instruction.flow_control() {
        _ if instruction.mnemonic() == M::Nop && !refers => Flow::Idle,
        _ if matches!(instruction.mnemonic(), M::Ud2 | M::Int3) => {
            // A debugger goes on after a breakpoint.
            if instruction.mnemonic() == M::Ud2 { Flow::Trap } else { Flow::Next }
        }
        _ if matches!(instruction.mnemonic(), M::Syscall | M::Int) => Flow::Next,
        FlowControl::Next => Flow::Next,
        _ if instruction.is_jmp_short_or_near() => Flow::Jump,
        _ if instruction.is_jcc_short_or_near() => Flow::Conditional,
        _ if instruction.is_call_near() || instruction.is_call_near_indirect() => Flow::Call,
        _ if instruction.is_jmp_near_indirect() => Flow::Leave,
        FlowControl::Return if instruction.mnemonic() == M::Ret => Flow::Return,
        _ => return None,
    })
}

#[rustfmt::skip]
fn is_general(instruction: &Instruction) -> bool {
    is_shift(instruction)
        || instruction.condition_code() != iced_x86::ConditionCode::None
            && instruction.encoding() == EncodingKind::Legacy
        || matches!(
            instruction.mnemonic(),
            M::Mov | M::Movzx | M::Movsx | M::Movsxd | M::Movbe | M::Lea | M::Push | M::Pop | M::Leave | M::Xchg
                | M::Add | M::Adc | M::Sub | M::Sbb | M::And | M::Or | M::Xor | M::Not | M::Neg | M::Inc | M::Dec
                | M::Cmp | M::Test | M::Imul | M::Mul | M::Div | M::Idiv | M::Xadd | M::Cmpxchg | M::Bswap
                | M::Cbw | M::Cwde | M::Cdqe | M::Cwd | M::Cdq | M::Cqo | M::Bt | M::Bts | M::Btr | M::Btc
                | M::Bsf | M::Bsr | M::Tzcnt | M::Lzcnt | M::Popcnt | M::Crc32 | M::Andn | M::Bextr | M::Blsi
                | M::Blsmsk | M::Blsr | M::Bzhi | M::Mulx | M::Pdep | M::Pext | M::Rorx | M::Sarx | M::Shlx
                | M::Shrx | M::Endbr64
        )
}

fn is_shift(instruction: &Instruction) -> bool {
    matches!(instruction.mnemonic(), M::Shl | M::Shr | M::Sar | M::Rol | M::Ror | M::Shld | M::Shrd)
}

#[rustfmt::skip]
fn is_vector(instruction: &Instruction) -> bool {
    let is_plain = |feature: &Feature| matches!(
        feature,
        Feature::SSE | Feature::SSE2 | Feature::SSE3 | Feature::SSSE3 | Feature::SSE4_1 | Feature::SSE4_2
            | Feature::AVX | Feature::AVX2 | Feature::FMA | Feature::F16C | Feature::AES | Feature::PCLMULQDQ
    );
    instruction.cpuid_features().iter().all(is_plain)
        && !instruction.is_vsib()
        && (0..instruction.op_count()).any(|at| instruction.op_register(at).is_vector_register())
}

/// Floating-point sums are left out: the first operand decides which NaN comes out.
#[rustfmt::skip]
fn is_commutative(mnemonic: M) -> bool {
    matches!(
        mnemonic,
        M::Add | M::Adc | M::And | M::Or | M::Xor | M::Test | M::Imul | M::Pand | M::Por | M::Pxor | M::Andps
            | M::Andpd | M::Orps | M::Orpd | M::Xorps | M::Xorpd | M::Paddb | M::Paddw | M::Paddd | M::Paddq
            | M::Pmullw | M::Pmulld | M::Pmuludq | M::Pcmpeqb | M::Pcmpeqw | M::Pcmpeqd | M::Vpand | M::Vpor
            | M::Vpxor | M::Vandps | M::Vorps | M::Vxorps | M::Vpaddb | M::Vpaddw | M::Vpaddd | M::Vpaddq
            | M::Vpmullw | M::Vpmulld | M::Vpmuludq | M::Vpcmpeqb | M::Vpcmpeqw | M::Vpcmpeqd
    )
}

fn operand(register: Register) -> Option<Operand> {
    let number = register.full_register().number() as u8;
    let (register, lanes) = match register {
        Register::AH | Register::CH | Register::DH | Register::BH => (number, 2),
        _ if register.is_gpr8() => (number, 1),
        _ if register.is_gpr16() => (number, 3),
        _ if register.is_gpr() => (number, 7),
        _ if register.is_xmm() && number < 16 => (VECTORS + number, 1),
        _ if register.is_vector_register() && number < 16 => (VECTORS + number, 3),
        _ => return None,
    };
    Some(Operand { register, lanes })
}

fn note(effect: &mut Effect, instruction: &Instruction, register: Register, access: OpAccess) -> Option<()> {
    let own = operand(register)?;
    // With a source of zero these leave their result alone, on some processors or all.
    let may_keep = matches!(instruction.mnemonic(), M::Bsf | M::Bsr);
    if access != OpAccess::None && (access != OpAccess::Write || may_keep) {
        effect.reads.push(own);
    }
    if matches!(access, OpAccess::Write | OpAccess::CondWrite | OpAccess::ReadWrite | OpAccess::ReadCondWrite) {
        let clears_rest = register.is_xmm() && instruction.encoding() != EncodingKind::Legacy;
        effect.writes.push(if clears_rest { Operand { lanes: 3, ..own } } else { own });
    }
    effect.operation.push(1 << 48 | (register.size() as u64) << 16 | u64::from(own.lanes) << 8 | access as u64);
    Some(())
}

fn describe(
    instruction: &Instruction,
    [displacement, immediate]: [Option<u64>; 2],
    factory: &mut InstructionInfoFactory,
    effect: &mut Effect,
) -> Option<()> {
    let prefixes = [instruction.has_lock_prefix(), instruction.has_rep_prefix(), instruction.has_repne_prefix()];
    effect.operation.extend([
        (instruction.mnemonic() as u64) << 32
            | (instruction.encoding() as u64) << 24
            | (instruction.segment_prefix() as u64) << 8
            | prefixes
                .iter()
                .chain(&[displacement.is_some(), immediate.is_some()])
                .fold(0, |all, &bit| all << 1 | u64::from(bit)),
        instruction.stack_pointer_increment() as u64,
    ]);
    let info = factory.info(instruction);
    let accesses: [OpAccess; 5] = std::array::from_fn(|at| info.op_access(at as u32));
    // No instruction uses r8 to r15 or xmm8 to xmm15 implicitly, so with those as operands the rest stands out.
    let mut probe = *instruction;
    for at in 0..instruction.op_count() {
        match instruction.op_kind(at) {
            OpKind::Register => {
                note(effect, instruction, instruction.op_register(at), accesses[at as usize])?;
                probe.set_op_register(at, stand_in(instruction.op_register(at), at));
            }
            OpKind::Memory => {
                memory(instruction, displacement, effect)?;
                probe.set_memory_base(Register::R14);
                probe.set_memory_index(Register::None);
            }
            // A call into the function's own code would see where it lies.
            OpKind::NearBranch64 => effect.operation.extend([2 << 48, immediate?]),
            kind => {
                let value = instruction.try_immediate(at).ok()?;
                let value = match kind {
                    OpKind::Immediate8to16 => value & 0xffff,
                    OpKind::Immediate8to32 => value & 0xffff_ffff,
                    _ => value,
                };
                effect.operation.extend(immediate.map_or([3 << 48, value], |rest| [4 << 48 | kind as u64, rest]));
            }
        }
    }
    if is_commutative(instruction.mnemonic())
        && effect.access.is_none()
        && let [a, b] = effect.reads[..]
        && a.lanes == b.lanes
    {
        effect.commutes = Some(0);
    }
    if effect.flow != Flow::Next {
        effect.order = Order::Fixed;
        return Some(());
    }
    for used in factory.info(&probe).used_registers() {
        let register = used.register();
        if !register.is_segment_register() && register.full_register().number() < 8 {
            note(effect, instruction, register, used.access())?;
        }
    }
    effect.order = match instruction.mnemonic() {
        M::Endbr64 => Order::Pinned,
        // A division may trap.
        M::Div | M::Idiv => Order::Fixed,
        M::Lea => Order::Free,
        _ if effect.access.is_none() => Order::Free,
        // A bit's index may reach far outside the operand.
        M::Xchg | M::Bt | M::Bts | M::Btr | M::Btc => Order::Fixed,
        _ if instruction.has_lock_prefix() || instruction.segment_prefix() != Register::None => Order::Fixed,
        _ => Order::Memory,
    };
    motion(instruction, effect);
    Some(())
}

fn stand_in(register: Register, index: u32) -> Register {
    let first = match register.size() {
        1 => Register::R8L,
        2 => Register::R8W,
        4 => Register::R8D,
        8 => Register::R8,
        16 => Register::XMM8,
        _ => Register::YMM8,
    };
    first + index
}

fn memory(instruction: &Instruction, displacement: Option<u64>, effect: &mut Effect) -> Option<()> {
    let (base, index) = (instruction.memory_base(), instruction.memory_index());
    let scale = if index == Register::None { 0 } else { instruction.memory_index_scale() as u8 };
    let mut registers = [None; 2];
    for (at, register) in [base, index].into_iter().enumerate() {
        if !matches!(register, Register::None | Register::RIP) {
            // Addresses of 32 bits wrap, which offsets in the frame do not.
            let own = operand(register).filter(|_| register.is_gpr64())?;
            effect.reads.push(own);
            registers[at] = Some(own.register);
        }
    }
    if registers[0].is_some() && scale == 1 {
        effect.commutes = Some(effect.reads.len() - 2);
    }
    let offset = displacement.unwrap_or(instruction.memory_displacement64());
    let form = u64::from(scale) << 2 | u64::from(base == Register::RIP) << 1 | u64::from(base == Register::None);
    effect.operation.extend([5 << 48 | (instruction.memory_size() as u64) << 16 | form, offset]);
    let size = instruction.memory_size().size() as u8;
    effect.access = Some(Access { base: registers[0], index: registers[1], scale, offset: offset as i64, size });
    Some(())
}

fn motion(instruction: &Instruction, effect: &mut Effect) {
    let wide = |at: u32| {
        let register = instruction.op_register(at);
        (instruction.op_kind(at) == OpKind::Register && register.is_gpr64()).then(|| register.number() as u8)
    };
    let constant = instruction.try_immediate(1).ok().filter(|_| effect.references.is_empty()).map(|value| value as i64);
    let stack = |base, offset| Some(Access { base: Some(base), index: None, scale: 0, offset, size: 8 });
    let step = i64::from(instruction.stack_pointer_increment());
    match (instruction.mnemonic(), wide(0), wide(1), effect.access) {
        (M::Mov, Some(_), Some(_), _) => effect.motion = Motion::Copy,
        (M::Mov, to @ Some(_), _, Some(_)) => effect.motion = Motion::Load([to, None]),
        (M::Mov, _, from @ Some(_), Some(_)) => effect.motion = Motion::Store([from, None]),
        (M::Movsxd, Some(_), _, Some(_)) => effect.motion = Motion::LoadOffset,
        (M::Add, Some(_), Some(_), _) => effect.motion = Motion::Sum,
        (M::Add, Some(to), ..) => effect.shift = constant.map(|by| Shift { to, from: to, by }),
        (M::Sub, Some(to), ..) => effect.shift = constant.map(|by| Shift { to, from: to, by: -by }),
        (M::Lea, Some(to), _, Some(access)) => match (access.base, access.scale, effect.references.is_empty()) {
            (None, 0, false) => effect.motion = Motion::Address,
            (Some(from), 0, true) => effect.shift = Some(Shift { to, from, by: access.offset }),
            (Some(_), 1, true) if access.offset == 0 => effect.motion = Motion::Sum,
            _ => {}
        },
        (M::Push | M::Pop, register, _, access) => {
            effect.shift = Some(Shift { to: RSP, from: RSP, by: step });
            if access.is_none() {
                effect.access = stack(RSP, step.min(0));
                effect.motion = if step < 0 { Motion::Store([register, None]) } else { Motion::Load([register, None]) };
            }
        }
        (M::Leave, ..) if instruction.code() == iced_x86::Code::Leaveq => {
            (effect.access, effect.motion) = (stack(RBP, 0), Motion::Load([Some(RBP), None]));
            effect.shift = Some(Shift { to: RSP, from: RBP, by: 8 });
        }
        _ => {}
    }
    effect.ceiling = match instruction.mnemonic() {
        _ if instruction.op0_kind() != OpKind::Register || instruction.op0_register().size() < 4 => None,
        M::And => constant.and_then(|mask| u32::try_from(mask).ok()),
        M::Movzx if instruction.op1_register().is_gpr8() || effect.access.is_some_and(|it| it.size == 1) => Some(255),
        _ => None,
    };
    let is_set = instruction.mnemonic() == M::Mov && wide(0).is_some();
    effect.negative = constant.filter(|&it| is_set && it < 0).and_then(|it| i32::try_from(it).ok());
    if instruction.mnemonic() == M::Lea {
        effect.access = None;
    }
}

fn flags(instruction: &Instruction, effect: &mut Effect) {
    // The six arithmetic flags are the lowest bits. A shift by zero leaves them as they are.
    let unsure = if is_shift(instruction) { instruction.rflags_modified() } else { instruction.rflags_undefined() };
    let sets = [
        (&mut effect.reads, instruction.rflags_read()),
        (&mut effect.writes, instruction.rflags_modified() & !unsure),
        (&mut effect.merges, unsure),
    ];
    for (operands, bits) in sets {
        let halves = [0, 1].map(|half| Operand { register: FLAGS + half, lanes: (bits >> (3 * half) & 7) as u8 });
        operands.extend(halves.into_iter().filter(|half| half.lanes != 0));
    }
}
