//! Instructions as text, with a gap for the name of what each refers to.

use super::{Arch, Code, Reference, aarch64, kind, sweep, x86};
use capstone::Capstone;
use iced_x86::{Formatter, IntelFormatter, OpKind, SymbolResolver, SymbolResult};
use std::cell::Cell;
use std::rc::Rc;

/// Stands in an instruction's text for the target of its reference or branch.
pub const TARGET: &str = "\u{1}";

pub struct Instruction {
    pub address: u64,
    pub length: u64,
    pub text: String,
    /// Where it branches within the code.
    pub label: Option<u64>,
}

fn references_of(references: &[Reference], address: u64, length: u64) -> impl Iterator<Item = &Reference> {
    Reference::within(references, address..address + length)
        .iter()
        .filter(|reference| reference.kind < kind::POINTER || reference.width > 0)
}

pub fn disassemble(code: &Code, references: &[Reference]) -> Vec<Instruction> {
    match code.space.arch {
        Arch::X86_64 | Arch::X86 => with_iced(code, references),
        Arch::Aarch64 => of_aarch64(code, references),
        Arch::Wasm => of_wasm(code).unwrap_or_else(|_| by_steps(code, references)),
        _ => by_steps(code, references),
    }
}

/// Which of an instruction's displacement and immediate are references.
struct Gaps(Rc<Cell<[bool; 2]>>);

impl SymbolResolver for Gaps {
    fn symbol(
        &mut self,
        instruction: &iced_x86::Instruction,
        _: u32,
        operand: Option<u32>,
        address: u64,
        _: u32,
    ) -> Option<SymbolResult<'_>> {
        let [displacement, immediate] = self.0.get();
        let is_gap = match instruction.op_kind(operand?) {
            OpKind::Memory => displacement,
            OpKind::NearBranch32 | OpKind::NearBranch64 => true,
            _ => immediate,
        };
        is_gap.then(|| SymbolResult::with_str(address, TARGET))
    }
}

fn with_iced(code: &Code, references: &[Reference]) -> Vec<Instruction> {
    let gaps = Rc::new(Cell::new([false; 2]));
    let mut formatter = IntelFormatter::with_options(Some(Box::new(Gaps(gaps.clone()))), None);
    let options = formatter.options_mut();
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_space_after_operand_separator(true);
    options.set_show_branch_size(false);
    let mut decoder = x86::decoder(code);
    let mut listing = Vec::new();
    while decoder.can_decode() {
        let instruction = decoder.decode();
        let (address, length) = (instruction.ip(), instruction.len() as u64);
        let offsets = decoder.get_constant_offsets(&instruction);
        let refers_at = |offset: usize| {
            offset > 0
                && references_of(references, address, length).any(|reference| reference.at == address + offset as u64)
        };
        gaps.set([offsets.displacement_offset(), offsets.immediate_offset()].map(refers_at));
        let mut text = String::new();
        formatter.format(&instruction, &mut text);
        if instruction.is_invalid() {
            text = raw(code.space.memory.bytes(address..address + length));
        }
        let is_local = matches!(instruction.op0_kind(), OpKind::NearBranch32 | OpKind::NearBranch64)
            && references_of(references, address, length).next().is_none();
        listing.push(Instruction { address, length, text, label: is_local.then(|| instruction.near_branch_target()) });
    }
    listing
}

fn raw(bytes: &[u8]) -> String {
    format!(".bytes {}", crate::util::text::hex(bytes))
}

fn of_wasm(code: &Code) -> wasmparser::Result<Vec<Instruction>> {
    let body = wasmparser::FunctionBody::new(wasmparser::BinaryReader::new(code.bytes, code.address));
    let locals = body.get_locals_reader()?.into_iter().map(|run| run.map(|(count, kind)| format!(" {count} {kind}")));
    let text = format!("locals{}", locals.collect::<Result<String, _>>()?);
    let mut operators = body.get_operators_reader()?;
    let length = operators.original_position() - code.address;
    let mut listing = vec![Instruction { address: code.address, length, text, label: None }];
    while !operators.eof() {
        let (operator, address) = operators.read_with_offset()?;
        let end = operators.original_position();
        let mut text = format!("{operator:?}");
        // A relocated index says only where its target happens to come.
        if let Some((name, _)) =
            text.split_once(' ').filter(|_| !code.space.memory.relocations_in(address..end).is_empty())
        {
            text = format!("{name} {TARGET}");
        }
        listing.push(Instruction { address, length: end - address, text, label: None });
    }
    Ok(listing)
}

pub(super) fn engine(code: &Code, is_thumb: bool) -> Option<Capstone> {
    use capstone::{Arch as Family, Endian, ExtraMode, Mode};
    let by_width = |narrow, wide| if code.space.pointer_size == 4 { narrow } else { wide };
    let (family, mode, extra) = match code.space.arch {
        Arch::Arm => (Family::ARM, if is_thumb { Mode::Thumb } else { Mode::Arm }, None),
        Arch::Aarch64 => (Family::ARM64, Mode::Arm, None),
        Arch::RiscV => (Family::RISCV, by_width(Mode::RiscV32, Mode::RiscV64), Some(ExtraMode::RiscVC)),
        Arch::S390 => (Family::SYSZ, Mode::Default, None),
        Arch::PowerPc | Arch::PowerPc64 => (Family::PPC, by_width(Mode::Mode32, Mode::Mode64), None),
        Arch::Mips => (Family::MIPS, by_width(Mode::Mips32, Mode::Mips64), None),
        _ => return None,
    };
    let endian = if code.space.code_endian() == gimli::RunTimeEndian::Big { Endian::Big } else { Endian::Little };
    Capstone::new_raw(family, mode, extra.into_iter(), Some(endian)).ok()
}

fn by_steps(code: &Code, references: &[Reference]) -> Vec<Instruction> {
    let engines = [false, true].map(|is_thumb| engine(code, is_thumb));
    let mut listing = Vec::new();
    let mut address = code.address;
    while address < code.range().end {
        let step = sweep::decode(code, address).filter(|_| code.data_at(address).is_none());
        let end = step.map_or(code.range().end.min((address | 3) + 1), |step| step.end());
        let mut bytes = code.space.memory.bytes(address..end).to_vec();
        let mut is_referring = false;
        for reference in references_of(references, address, end - address) {
            is_referring = true;
            // The bits of a moved address are noise.
            let width = usize::from(reference.width).min(4);
            let mut mask = if reference.mask == 0 { u32::MAX } else { reference.mask }.to_le_bytes();
            if code.space.code_endian() == gimli::RunTimeEndian::Big {
                mask[..width].reverse();
            }
            let field = bytes.iter_mut().skip((reference.at - address) as usize);
            field.zip(&mask[..width]).for_each(|(byte, mask)| *byte &= !mask);
        }
        let engine = engines[usize::from(code.is_thumb(address))].as_ref().filter(|_| step.is_some());
        let decoded = engine.and_then(|engine| engine.disasm_count(&bytes, address, 1).ok());
        let words = decoded.as_ref().and_then(|decoded| decoded.first()).map(|instruction| {
            format!("{} {}", instruction.mnemonic().unwrap_or(""), instruction.op_str().unwrap_or(""))
                .trim_end()
                .to_owned()
        });
        let operand = step.and_then(|step| step.operand);
        let (text, label) = match (words, operand) {
            // The operand is printed as an address, which moves with the code.
            (Some(words), Some(operand)) if code.space.arch != Arch::Arm || operand.usage == super::Usage::Branch => {
                let before = words.rsplit_once(' ').map_or(&*words, |parts| parts.0);
                (format!("{before} {TARGET}"), (!is_referring).then_some(operand.target))
            }
            (words, _) => (words.unwrap_or_else(|| raw(&bytes)), None),
        };
        listing.push(Instruction { address, length: end - address, text, label });
        address = end;
    }
    listing
}

fn of_aarch64(code: &Code, references: &[Reference]) -> Vec<Instruction> {
    let engine = engine(code, false);
    let mut listing = Vec::new();
    let mut address = code.address;
    while address < code.range().end {
        let rest = &code.bytes[(address - code.address) as usize..];
        let mut bytes = rest[..rest.len().min(8)].to_vec();
        let reference = references_of(references, address, 4).next();
        // The bits of a moved address are noise.
        if let Some(reference) = reference.filter(|reference| reference.mask != 0 && reference.at == address) {
            let kept = (!reference.mask | 1 << 31).to_le_bytes();
            bytes.iter_mut().zip(kept).for_each(|(byte, kept)| *byte &= kept);
        }
        let decoded = engine
            .as_ref()
            .filter(|_| code.data_at(address).is_none())
            .and_then(|engine| engine.disasm_count(&bytes, address, 1).ok());
        let (mut length, mut text) = match decoded.as_ref().and_then(|decoded| decoded.first()) {
            Some(instruction) => (
                instruction.len(),
                format!("{} {}", instruction.mnemonic().unwrap_or(""), instruction.op_str().unwrap_or(""))
                    .trim_end()
                    .to_owned(),
            ),
            None => (rest.len().min(4), raw(&rest[..rest.len().min(4)])),
        };
        let mut label = None;
        if let Some(word) = aarch64::words(&Code { bytes: rest, ..*code }).next() {
            let branch = match aarch64::displacement(word) {
                Some((_, offset)) => Some(offset),
                _ if word & 0x1f00_0000 == 0x1000_0000 => Some(aarch64::signed_field(word, 5, 19) << 2),
                _ if word & 0x3b00_0000 == 0x1800_0000 => Some(aarch64::signed_field(word, 5, 19) << 2),
                _ => None,
            };
            if let Some(pair) = reference.filter(|reference| reference.width == 8 && reference.kind == kind::OPERAND) {
                (length, text) = (8, format!("adrl x{}, {TARGET}", pair.addend));
            } else if let (Some(offset), Some(operand)) = (branch, text.rfind([' ', '#'])) {
                text.replace_range(operand.., "");
                text = format!("{} {TARGET}", text.trim_end());
                label = reference.is_none().then(|| address.wrapping_add_signed(offset));
            }
        }
        listing.push(Instruction { address, length: length as u64, text, label });
        address += length as u64;
    }
    listing
}
