//! The references within x86-64 and i386 instructions.

mod filler;
mod operands;
mod table_loads;

pub use filler::{is_nonsense, is_padding, leading_padding, reads_as_function, reads_as_nonsense};

use super::relocation::Dynamic;
use super::{Arch, Bases, Code, Reference, Space, Usage, kind};
use iced_x86::{Decoder, DecoderOptions, FlowControl, Instruction, Mnemonic, OpKind, Register};
use operands::Scanner;

pub fn decoder<'a>(code: &Code<'a>) -> Decoder<'a> {
    Decoder::with_ip(if code.space.arch == Arch::X86 { 32 } else { 64 }, code.bytes, code.address, DecoderOptions::NONE)
}

pub fn stub_ends(code: &Code) -> Vec<u64> {
    let jumps = decoder(code).into_iter().filter(|instruction| instruction.mnemonic() == Mnemonic::Jmp);
    let padding_after = |end: u64| leading_padding(&Code::new(code.space, end..code.range().end));
    jumps.map(|jump| jump.next_ip() + padding_after(jump.next_ip())).collect()
}

pub fn scan(code: &Code, references: &mut Vec<Reference>, bases: &mut Bases) -> u64 {
    let (space, first) = (code.space, references.len());
    let mut is_garbled = false;
    let mut scanner = Scanner::new(code, references);
    let mut relocations = code.relocations();
    let (mut decoder, mut instruction) = (decoder(code), Instruction::default());
    let filled = code.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    // The last instruction that is not padding, unless control cannot get past it.
    let (mut length, mut last) = (0, None);
    let has_data = !space.marks.data_in_code.is_empty();
    while decoder.position() < filled {
        if has_data && let Some(data) = code.data_at(decoder.ip()) {
            length = (data.end - code.address).min(code.bytes.len() as u64);
            last = None;
            decoder.set_ip(code.address + length);
            if decoder.set_position(length as usize).is_err() {
                break;
            }
            continue;
        }
        decoder.decode_out(&mut instruction);
        let own = relocations.iter().take_while(|relocation| relocation.at < instruction.next_ip()).count();
        let own = relocations.split_off(..own).unwrap_or_default();
        let is_trailing_jump = || {
            let follows_exit = |(last, _): (iced_x86::Code, _)| {
                last == iced_x86::Code::Retnq
                    || last.is_jmp_short_or_near() && filler::leads_to_zeros(code, &instruction)
            };
            instruction.is_jmp_short_or_near()
                && last.is_some_and(follows_exit)
                && leading_padding(&Code::new(space, instruction.ip()..code.range().end))
                    == code.range().end - instruction.ip()
                && !is_entered(code, instruction.ip())
        };
        // clang leaves a block that nothing reaches at the end of an unoptimized function. A tail call would close the frame.
        let leads_nowhere = instruction.is_jmp_short_or_near()
            && instruction.near_branch_target() == code.range().end
            && instruction.next_ip() < code.range().end
            && last.is_some_and(|(last, _): (iced_x86::Code, _)| last.mnemonic() == Mnemonic::Call)
            && sets_frame_pointer(code)
            && !is_entered(code, instruction.ip());
        let is_filler = (is_padding(&instruction) || is_trailing_jump()) && own.is_empty();
        is_garbled |= is_nonsense(&instruction);
        if !is_filler {
            length = decoder.position() as u64;
            last = Some((instruction.code(), !own.is_empty()));
        } else if instruction.mnemonic() == Mnemonic::Int3 {
            last = None;
        }
        let relocated = |relocation: &Reference| relocation.kind < kind::POINTER || relocation.width > 0;
        if !own.is_empty() {
            scanner.relocations(&instruction, own);
        }
        if !is_filler && !leads_nowhere && !own.iter().any(relocated) {
            scanner.operands(&instruction, &decoder);
        }
    }
    *bases = scanner.finish(relocations);
    if let Some(got) = space.marks.got.filter(|_| space.arch == Arch::X86 && space.is_linked()) {
        let fields = super::i386::scan(code, got, bases);
        let others = references.split_off(first).into_iter();
        let is_replaced =
            |it: &Reference| it.kind == kind::OPERAND && !Reference::within(&fields, it.at..it.at + 1).is_empty();
        references.extend(others.filter(|it| !is_replaced(it)));
        references.extend(fields);
    }
    if space.is_linked() && !code.stub && (is_garbled || references[first..].iter().any(|it| is_wild(space, it))) {
        // Tables and strings lie among these instructions, so any operand may be a part of one.
        references[first..]
            .iter_mut()
            .filter(|it| it.kind == kind::OPERAND && it.usage != Usage::Table)
            .for_each(|it| it.usage = Usage::Maybe);
        last = None;
        // The last of them may have swallowed padding.
        length = code.bytes[..length as usize]
            .iter()
            .rposition(|byte| !matches!(byte, 0 | 0xcc))
            .map_or(0, |last| last as u64 + 1);
    }
    let runs_on = last.is_some_and(|(last, is_relocated)| {
        is_relocated && last == iced_x86::Code::INVALID || lets_control_run_on(last)
    });
    references.extend(runs_on.then(|| code.fall_through(length)).flatten());
    relocations
        .last()
        .map_or(length, |last| length.max(last.end().max(last.at + 1) - code.address))
        .min(code.bytes.len() as u64)
}

/// Whether a branch is a jump that may lead to another part of its function. i386 passes arguments in the registers
/// that may hold the GOT's address, so there a tail call must not count.
pub fn may_enter_part(space: Space, branch: &Reference) -> bool {
    match space.word(branch.at.wrapping_sub(1), 1) {
        Some(0x70..=0x8f) => true,
        Some(0xe9 | 0xeb) => space.arch == Arch::X86_64,
        _ => false,
    }
}

fn is_entered(code: &Code, address: u64) -> bool {
    decoder(code).into_iter().any(|it| it.near_branch_target() == address)
}

/// A relative operand that leads far outside the image. A call of an undefined weak function leads to 0.
fn is_wild(space: Space, reference: &Reference) -> bool {
    const FAR: u64 = 1 << 24;
    let is_far =
        || reference.target < super::THREAD_BSS && reference.target > space.memory.loaded().end.saturating_add(FAR);
    reference.target.abs_diff(reference.at) > FAR
        && reference.kind == kind::OPERAND
        && ((reference.target as i64) < 0 || is_far())
}

/// A call at the very end is taken not to return.
fn lets_control_run_on(instruction: iced_x86::Code) -> bool {
    matches!(instruction.flow_control(), FlowControl::Next | FlowControl::ConditionalBranch)
        && instruction.mnemonic() != Mnemonic::Hlt
}

/// Whether a `lea` takes the argument of `__tls_get_addr`, or a descriptor.
pub fn names_thread_slot(space: Space, lea: &Instruction) -> bool {
    let slot = lea.memory_displacement64();
    let fills = |relocation: &Reference| {
        matches!(
            Dynamic::of(space.arch, object::elf::RelocationType(relocation.kind)),
            Dynamic::ThreadModule | Dynamic::ThreadOffset
        )
    };
    space.marks.tls.is_some()
        && lea.is_ip_rel_memory_operand()
        && matches!(lea.op0_register(), Register::RDI | Register::RAX)
        && space.memory.relocations_in(slot..slot.saturating_add(1)).iter().any(fills)
}

fn sets_frame_pointer(code: &Code) -> bool {
    let sets = |it: Instruction| {
        (it.mnemonic(), it.op0_register(), it.op1_register()) == (Mnemonic::Mov, Register::RBP, Register::RSP)
    };
    let mut opening = decoder(code).into_iter().take(16);
    // Without a frame pointer, `rbp` may get the address of a buffer, but only after the frame is made.
    opening.any(|it| it.mnemonic() == Mnemonic::Push && it.op0_register() == Register::RBP)
        && opening.take_while(|it| it.stack_pointer_increment() == 0 && it.op0_register() != Register::RSP).any(sets)
}

pub fn number_at(code: &Code, address: u64) -> Option<super::Number> {
    let mut decoder = decoder(code);
    let instruction = decoder.decode();
    if code.address + decoder.get_constant_offsets(&instruction).displacement_offset() as u64 == address {
        return match (instruction.memory_base(), instruction.memory_index()) {
            (Register::None | Register::RIP, Register::None) => None,
            // The segment holds the thread pointer, so the register is an index.
            (_, Register::None) if instruction.segment_prefix() != Register::FS => Some(super::Number::Displacement),
            _ => Some(super::Number::Indexed),
        };
    }
    match instruction.mnemonic() {
        Mnemonic::And | Mnemonic::Or | Mnemonic::Test | Mnemonic::Imul => Some(super::Number::Arithmetic),
        Mnemonic::Mov | Mnemonic::Cmp
            if instruction.op0_kind() == OpKind::Memory
                && instruction.memory_size().size() < code.space.pointer_size.into() =>
        {
            Some(super::Number::Narrow)
        }
        _ => None,
    }
}

/// i386 adds a number to its own address to get that of the GOT, and reaches data by displacements from there.
pub fn offset_fields(code: &Code) -> Vec<std::ops::Range<u64>> {
    let may_hold_one = |it: &Instruction| it.memory_displ_size() == 4 || it.mnemonic() == Mnemonic::Add && it.len() > 4;
    decoder(code).into_iter().filter(may_hold_one).map(|it| it.ip()..it.next_ip()).collect()
}
