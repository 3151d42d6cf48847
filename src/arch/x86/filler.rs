//! What lies among instructions and is none: padding, text and tables.

use super::decoder;
use crate::arch::Code;
use iced_x86::{Instruction, Mnemonic, Register};

pub fn is_padding(instruction: &Instruction) -> bool {
    let same_register =
        instruction.op0_register() == instruction.memory_base() && instruction.memory_index() == Register::None;
    match instruction.mnemonic() {
        Mnemonic::Nop | Mnemonic::Int3 => true,
        // The GNU assembler's long no-ops for i386.
        Mnemonic::Lea => {
            same_register && instruction.memory_displacement64() == 0 && instruction.op0_register().is_gpr32()
        }
        _ => false,
    }
}

/// Over a long stretch of no-ops, assemblers and gold put a jump to its end.
fn skips_padding(code: &Code, jump: &Instruction) -> bool {
    jump.is_jmp_short_or_near() && {
        let rest = Code::new(code.space, jump.next_ip()..jump.near_branch_target());
        rest.bytes.len() > 8
            && matches!(rest.bytes[0], 0x90 | 0x66)
            && leading_padding(&rest) == rest.bytes.len() as u64
    }
}

/// gold's no-ops may fill only a part of a gap. No jump of the program leads to the zeros that follow them.
pub fn leads_to_zeros(code: &Code, jump: &Instruction) -> bool {
    code.range().contains(&jump.near_branch_target()) && code.space.word(jump.near_branch_target(), 2) == Some(0)
}

pub fn leading_padding(code: &Code) -> u64 {
    let (mut decoder, mut at, mut has_zeros) = (decoder(code), 0, false);
    loop {
        // gold and mold fill with zeros, and an odd number of them would swallow a byte of code.
        let zeros = code.bytes[at..].iter().take_while(|&&byte| byte == 0).count();
        (at, has_zeros) = (at + zeros, has_zeros || zeros > 0);
        if at == code.bytes.len() || decoder.set_position(at).is_err() {
            return at as u64;
        }
        decoder.set_ip(code.address + at as u64);
        let instruction = decoder.decode();
        // After zeros, a jump to the next function may be the last stub of a table.
        let is_skip = || skips_padding(code, &instruction) && (!has_zeros || leads_to_zeros(code, &instruction));
        if !is_padding(&instruction) && !is_skip() {
            return at as u64;
        }
        at = decoder.position();
    }
}

/// What no compiler emits, and text or a table soon decodes to.
pub fn is_nonsense(instruction: &Instruction) -> bool {
    use iced_x86::Code::*;
    match instruction.code() {
        INVALID | Insb_m8_DX | Insd_m32_DX | Outsb_DX_m8 | Outsd_DX_m32 => !instruction.has_rep_prefix(),
        Add_rm8_r8 => {
            instruction.len() == 2
                && instruction.memory_base() == Register::RAX
                && instruction.op1_register() == Register::AL
        }
        _ => false,
    }
}

pub fn reads_as_nonsense(code: &Code) -> bool {
    const SAMPLE: usize = 64;
    let filled = code.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last as u64 + 1);
    let sample = || decoder(code).into_iter().take(SAMPLE).take_while(|it| it.ip() < code.address + filled);
    sample().take_while(|it| it.code() != iced_x86::Code::Retnq).any(|it| is_nonsense(&it))
        && sample().filter(is_nonsense).count() > 1
}

pub fn reads_as_function(code: &Code) -> bool {
    let mut instructions = decoder(code).into_iter().take_while(|it| !is_nonsense(it));
    instructions.any(|it| matches!(it.mnemonic(), Mnemonic::Ret | Mnemonic::Jmp | Mnemonic::Call))
}
