//! Which operands of an instruction stand for addresses.

use super::table_loads::TableLoad;
use super::{decoder, names_thread_slot};
use crate::arch::threads::{past_block, past_pointer};
use crate::arch::{Arch, Bases, Code, Linkage, Reference, Role, Space, Usage, kind, thread_variable};
use crate::util::limits::{BASE_DISTANCE, FAR_BASE_DISTANCE};
use iced_x86::{Decoder, FlowControl, Instruction, Mnemonic, OpKind, Register};
use smallvec::SmallVec;

/// The part of an instruction that holds a number.
#[derive(Clone, Copy)]
enum Constant {
    Displacement,
    Immediate,
}

impl Constant {
    fn reference(self, instruction: &Instruction, decoder: &Decoder, target: u64, usage: Usage) -> Reference {
        let offsets = decoder.get_constant_offsets(instruction);
        let (offset, size) = match self {
            Constant::Displacement => (offsets.displacement_offset(), offsets.displacement_size()),
            Constant::Immediate => (offsets.immediate_offset(), offsets.immediate_size()),
        };
        Reference::field(instruction.ip() + offset as u64, size as u8, target, kind::OPERAND, usage)
    }
}

pub struct Scanner<'a> {
    pub(super) code: &'a Code<'a>,
    pub(super) references: &'a mut Vec<Reference>,
    /// The addresses that an immediate may stand for.
    fixed: Option<std::ops::Range<u64>>,
    /// For each register, the reference of the last `lea` into it.
    pub(super) table_bases: [Option<usize>; 16],
    /// Loads from several tables may come before their sums.
    pub(super) table_loads: SmallVec<[TableLoad; 4]>,
    bases: Bases,
    /// Displacements and immediates that stand for thread-local variables, if the function has their base.
    thread_offsets: Vec<Reference>,
    /// Likewise its 64-bit numbers, if it has the address of the GOT.
    got_offsets: Vec<Reference>,
    /// Microsoft's compiler indexes a table by its offset from the image's base, which is not followed.
    has_image_base: bool,
    image_offset: Option<u64>,
}

impl<'a> Scanner<'a> {
    pub fn new(code: &'a Code<'a>, references: &'a mut Vec<Reference>) -> Self {
        let space = code.space;
        let fixed = (space.linkage == Linkage::Fixed).then(|| space.memory.loaded());
        Scanner {
            code,
            references,
            fixed,
            table_bases: [None; 16],
            table_loads: SmallVec::new(),
            bases: code.inherited,
            thread_offsets: Vec::new(),
            got_offsets: Vec::new(),
            has_image_base: false,
            image_offset: None,
        }
    }

    /// Adds the relocations that are left, and the numbers whose base was seen. Gives the bases that the code may hold.
    pub fn finish(self, relocations: &[Reference]) -> Bases {
        let space = self.code.space;
        self.references.extend(relocations);
        // A part of a function may inherit the GOT's address, and no jump need show whose part it is.
        let has_got = self.bases.got;
        let got_offsets = self.got_offsets.iter().filter(|it| has_got || it.usage == Usage::Address);
        self.references
            .extend(got_offsets.map(|&it| if has_got { it } else { Reference { usage: Usage::Maybe, ..it } }));
        let image_offset = self.image_offset.filter(|_| self.has_image_base);
        self.references.extend(image_offset.map(|at| Reference::unfollowed(at, true)));
        let is_offset = |it: &&Reference| {
            let is_negative = space.word(it.at + 3, 1) == Some(0xff);
            is_negative || space.arch == Arch::X86_64 || space.linkage == Linkage::Movable || self.bases.thread_block
        };
        if self.bases.thread {
            self.references.extend(self.thread_offsets.iter().filter(is_offset));
        }
        Bases { thread: self.bases.thread && space.marks.tls.is_some(), ..self.bases }
    }

    pub fn relocations(&mut self, instruction: &Instruction, relocations: &[Reference]) {
        for &(mut relocation) in relocations {
            if relocation.kind < kind::POINTER && relocation.at > instruction.ip() {
                let is_branch = matches!(instruction.op0_kind(), OpKind::NearBranch32 | OpKind::NearBranch64);
                let is_direct = instruction.is_ip_rel_memory_operand();
                if relocation.relative || is_direct && self.code.space.memory.is_symbol(relocation.target) {
                    relocation.addend = relocation.addend.wrapping_add((instruction.next_ip() - relocation.at) as i32);
                }
                if is_branch {
                    relocation.usage = Usage::Branch;
                } else if is_direct && instruction.mnemonic() != Mnemonic::Lea {
                    relocation.usage = Usage::Access;
                }
            }
            self.references.push(relocation);
        }
    }

    pub fn operands(&mut self, instruction: &Instruction, decoder: &Decoder) {
        if instruction.mnemonic() == Mnemonic::Lea && self.code.space.is_linked() {
            self.references.extend(self.start_from_end(instruction));
        }
        // A number that can be an address takes four bytes, which most instructions lack.
        let may_refer = instruction.len() > 4
            || matches!(instruction.op0_kind(), OpKind::NearBranch32 | OpKind::NearBranch64)
            || instruction.has_segment_prefix();
        for operand in 0..if may_refer { instruction.op_count() } else { 0 } {
            match instruction.op_kind(operand) {
                OpKind::NearBranch32 | OpKind::NearBranch64
                    if !self.code.range().contains(&instruction.near_branch_target())
                        || self.calls_neighbour(instruction) =>
                {
                    let target = instruction.near_branch_target();
                    self.references.push(Constant::Immediate.reference(instruction, decoder, target, Usage::Branch));
                }
                OpKind::Memory if instruction.memory_displ_size() >= 4 => self.memory(instruction, decoder),
                OpKind::Memory => self.bases.thread |= self.is_in_thread(instruction),
                OpKind::Immediate32 | OpKind::Immediate32to64 | OpKind::Immediate64 if self.code.space.is_linked() => {
                    self.immediate(instruction, operand, decoder)
                }
                _ => {}
            }
        }
        if !self.table_loads.is_empty() || instruction.mnemonic() == Mnemonic::Movsxd {
            self.follow_table_load(instruction);
        }
    }

    /// Start files, and i386's code for Windows, have functions with no unwind entry, which only their calls tell apart.
    fn calls_neighbour(&self, call: &Instruction) -> bool {
        let (space, target) = (self.code.space, call.near_branch_target());
        (space.arch == Arch::X86_64 || space.marks.got.or(space.marks.image_base).is_some())
            && space.is_linked()
            && call.is_call_near()
            && ![self.code.address, call.next_ip()].contains(&target)
    }

    fn is_in_thread(&self, instruction: &Instruction) -> bool {
        instruction.segment_prefix() == if self.code.space.arch == Arch::X86 { Register::GS } else { Register::FS }
    }

    fn memory(&mut self, instruction: &Instruction, decoder: &Decoder) {
        let space = self.code.space;
        let field = |target, usage| Constant::Displacement.reference(instruction, decoder, target, usage);
        let takes_address = instruction.mnemonic() == Mnemonic::Lea;
        let value = instruction.memory_displacement64();
        if instruction.is_ip_rel_memory_operand() {
            if takes_address {
                self.bases.got |= space.marks.got == Some(value);
                self.has_image_base |= space.marks.image_base == Some(value);

                self.table_bases[instruction.op0_register().number() % 16] = Some(self.references.len());
                self.bases.thread |= names_thread_slot(space, instruction);
            }
            self.references.push(field(value, if takes_address { Usage::Address } else { Usage::Access }));
            return;
        }
        let offset = if space.arch == Arch::X86 { i64::from(value as i32) } else { value as i64 };
        let (based, indexed) =
            (instruction.memory_base() != Register::None, instruction.memory_index() != Register::None);
        let in_image = space.marks.image_base.and_then(|base| space.memory.extent_at(base.wrapping_add(value)));
        if based && instruction.memory_base() != Register::RSP && in_image.is_some() {
            self.image_offset = Some(instruction.ip());
        }
        if self.is_in_thread(instruction) {
            self.bases.thread |= offset == 0 || based;
            let usage = if based || indexed { Usage::Address } else { Usage::Access };
            let before_all = || before_block(space, offset, |it| field(it, usage)).filter(|_| based || indexed);
            // A register that is not scaled may hold a variable's own offset, or that of the block.
            let from_register = self.thread_operand(offset, field).filter(|_| based && offset >= 0);
            self.thread_offsets.extend(from_register.filter(|_| space.arch == Arch::X86_64));
            let after_all = || past_pointer(space, offset, field(0, usage)).filter(|_| indexed && !based);
            let inside = thread_variable(space, offset).map(|target| field(target, usage));
            self.references.extend(inside.or_else(before_all).or_else(after_all));
        } else if self.may_be_address(value) {
            let usage = if based || takes_address {
                Usage::Maybe
            } else if indexed {
                Usage::Address
            } else {
                Usage::Access
            };
            self.references.push(field(value, usage));
        } else if (based || indexed) && self.may_be_base(value) {
            self.references.push(field(value, Usage::Maybe));
        } else if (based || takes_address && !indexed) && instruction.memory_base() != Register::RSP {
            self.thread_offsets.extend(self.thread_operand(offset, field));
        }
    }

    fn immediate(&mut self, instruction: &Instruction, operand: u32, decoder: &Decoder) {
        let value = instruction.immediate(operand);
        let field = |target, usage| Constant::Immediate.reference(instruction, decoder, target, usage);
        let is_narrow = self.code.space.arch == Arch::X86 && self.fixed.is_some();
        let offset = if is_narrow { i64::from(value as i32) } else { value as i64 };
        let is_address = self.may_be_address(value) || self.may_be_base(value);
        let is_wide = instruction.op_kind(operand) == OpKind::Immediate64;
        let leads_to_block = instruction.mnemonic() == Mnemonic::Sub
            && instruction.op0_register() == Register::RAX
            && self.code.space.marks.tls.is_some_and(|it| value == it.rounded_size());
        self.bases.thread_block |= leads_to_block;
        if leads_to_block && self.follows_thread_pointer(instruction) {
            // mold's local-dynamic sequence. The size of the block varies with its padding.
            self.references.push(Reference { kind: kind::COMPUTED, ..field(0, Usage::Access) });
        } else if is_narrow && instruction.mnemonic() == Mnemonic::Sub && self.follows_thread_pointer(instruction) {
            // What linkers make of i386's general-dynamic sequence.
            self.references.extend(thread_variable(self.code.space, -offset).map(|it| field(it, Usage::Address)));
        } else if self.code.stub {
            // A lazy stub tells the loader which slot to fill. i386 counts bytes of `.rel.plt`.
            let index = if self.code.space.arch == Arch::X86 { value / 8 } else { value };
            let slot = self
                .code
                .space
                .marks
                .jump_slots
                .get(index as usize)
                .filter(|_| self.code.space.arch != Arch::X86 || value.is_multiple_of(8))
                .filter(|&&slot| self.slot_before(instruction).is_none_or(|own| own == slot));
            self.references.extend(slot.map(|&slot| field(slot, Usage::Access)));
        } else if is_address && !(is_wide && self.bases.got) {
            // Code that counts from the GOT has no absolute addresses.
            self.references.push(field(value, Usage::Maybe));
        } else if is_wide && crate::arch::missing_thread_offset(self.code.space) != Some(value) {
            // Its flow shows whether it is a thread's offset too.
            self.thread_offsets.extend(thread_variable(self.code.space, offset).map(|it| field(it, Usage::Maybe)));
            self.got_offset(value, field);
        } else if let Some(target) = thread_variable(self.code.space, offset) {
            // No flow tells i386's offsets from its numbers, so their bytes are compared too, and they can only raise a doubt.
            let reference = field(target, Usage::Maybe);
            let is_offset = !is_narrow || matches!(instruction.mnemonic(), Mnemonic::Mov | Mnemonic::Add);
            self.thread_offsets.extend(
                is_offset.then_some(Reference { width: if is_narrow { 0 } else { reference.width }, ..reference }),
            );
        } else if crate::arch::missing_thread_offset(self.code.space) == Some(value) {
            self.thread_offsets.push(field(0, Usage::Address));
        } else if matches!(instruction.mnemonic(), Mnemonic::Add | Mnemonic::Mov)
            && instruction.op0_register().is_gpr64()
            && instruction.op0_register() != Register::RSP
        {
            // No shorter `mov` takes a negative number.
            let is_shortest = instruction.mnemonic() == Mnemonic::Mov && (value as i64) < 0;
            let field = |target, usage| field(target, if is_shortest { Usage::Maybe } else { usage });
            self.thread_offsets.extend(self.thread_operand(value as i64, field));
        }
    }

    /// The slot through which a stub jumps before it pushes an index. lld's stubs for IFUNCs push one that means nothing.
    fn slot_before(&self, push: &Instruction) -> Option<u64> {
        const JUMP: u64 = 0x25ff;
        let (space, at) = (self.code.space, push.ip());
        (space.arch == Arch::X86_64 && space.word(at.checked_sub(6)?, 2)? == JUMP).then_some(())?;
        Some(at.wrapping_add_signed((space.word(at - 4, 4)? as i32).into()))
    }

    fn follows_thread_pointer(&self, instruction: &Instruction) -> bool {
        const LOADS: [&[u8]; 3] = [b"\x65\xa1\0\0\0\0", b"\x31\xc0\x64\x48\x8b\x00", b"\x64\x48\x8b\x04\x25\0\0\0\0"];
        let before = &self.code.bytes[..(instruction.ip() - self.code.address) as usize];
        LOADS.iter().any(|load| before.ends_with(load))
    }

    /// gcc takes the end of a constant array, and makes its start from that. Nothing else may lead to the array.
    fn start_from_end(&self, lea: &Instruction) -> Option<Reference> {
        const NEAR: u64 = 32;
        let (base, length) = (lea.memory_base(), lea.memory_displacement64().wrapping_neg());
        (base.is_gpr64() && lea.memory_index() == Register::None && (1..BASE_DISTANCE).contains(&length))
            .then_some(())?;
        let end = self.references[self.table_bases[base.number() % 16]?];
        (lea.ip() - end.at <= NEAR).then_some(())?;
        let (space, start) = (self.code.space, end.target.checked_sub(length)?);
        let keeps_base =
            |it: Instruction| it.flow_control() == FlowControl::Next && it.op0_register().full_register() != base;
        let is_constant =
            space.memory.extent_at(start).is_some_and(|it| it.role == Role::Constant && end.target <= it.end);
        (is_constant && decoder(&Code::new(space, end.end()..lea.ip())).into_iter().all(keeps_base))
            .then(|| Reference::implied(lea.ip(), start, kind::ARRAY_START, Usage::Address))
    }

    /// A compiler would have put a number that is this small in four bytes, so eight show a linker's hand.
    fn got_offset(&mut self, value: u64, field: impl Fn(u64, Usage) -> Reference) {
        let space = self.code.space;
        let Some(got) = space.marks.got else { return };
        // The large model adds the distance to the GOT to the address of an instruction.
        let origin = got.wrapping_sub(value);
        let takes_itself = || {
            // gcc may schedule other instructions between the label and its `lea`.
            const STEPS: usize = 64;
            decoder(&Code::new(space, origin..self.code.range().end)).into_iter().take(STEPS).any(|lea| {
                lea.mnemonic() == Mnemonic::Lea
                    && lea.is_ip_rel_memory_operand()
                    && lea.ip_rel_memory_address() == origin
            })
        };
        let follows_lea = || self.references.iter().rev().take(2).any(|lea| lea.target == origin);
        if self.code.range().contains(&origin) && (follows_lea() || takes_itself()) {
            self.bases.got = true;
            self.references.push(field(got, Usage::Address));
        } else if space.memory.loaded().contains(&got.wrapping_add(value)) {
            let usage = if i32::try_from(value as i64).is_ok() { Usage::Address } else { Usage::Maybe };
            self.got_offsets.push(field(got.wrapping_add(value), usage));
        }
    }

    fn may_be_address(&self, value: u64) -> bool {
        self.fixed.as_ref().is_some_and(|loaded| value != 0 && (loaded.start..=loaded.end).contains(&value))
    }

    /// The base of `table[year - 2000]` may lie outside the image. Near address 0, any small number would count.
    fn may_be_base(&self, value: u64) -> bool {
        let loaded = self.fixed.as_ref().filter(|it| it.start > 2 * FAR_BASE_DISTANCE);
        loaded.is_some_and(|it| (it.start - FAR_BASE_DISTANCE..it.end.saturating_add(BASE_DISTANCE)).contains(&value))
    }

    /// The reference for a number that leads into the thread-local block, or just outside it.
    fn thread_operand(&self, offset: i64, field: impl Fn(u64, Usage) -> Reference) -> Option<Reference> {
        let (space, usage) = (self.code.space, thread_usage(offset));
        let past = if offset < 0 { past_pointer } else { past_block };
        (self.thread_offset(offset).map(|target| field(target, usage)))
            .or_else(|| past(space, offset, field(0, usage)))
            .or_else(|| just_before_block(space, offset, field))
    }

    /// An offset from the thread pointer is negative, and one from the module's block is not.
    fn thread_offset(&self, offset: i64) -> Option<u64> {
        let space = self.code.space;
        match u64::try_from(offset) {
            Ok(offset) => {
                (offset < space.marks.tls?.size && space.is_linked()).then(|| space.marks.tls_address(offset))
            }
            Err(_) => thread_variable(space, offset),
        }
    }
}

/// The base of `first[i - 1]` lies before the thread-local block, and stands for the variable that begins it.
fn before_block(space: Space, offset: i64, field: impl Fn(u64) -> Reference) -> Option<Reference> {
    let addend = offset.checked_add_unsigned(space.marks.tls?.rounded_size())?;
    Some(Reference { addend: i32::try_from(addend).ok().filter(|&it| it < 0)?, ..field(space.marks.tls_address(0)) })
}

/// The same of an operand that may be any number.
fn just_before_block(space: Space, offset: i64, field: impl Fn(u64, Usage) -> Reference) -> Option<Reference> {
    let is_near = |it: &Reference| u64::from(it.addend.unsigned_abs()) <= BASE_DISTANCE;
    before_block(space, offset, |it| field(it, Usage::Maybe)).filter(|it| space.arch == Arch::X86_64 && is_near(it))
}

/// A compiler would have put a small constant in one byte, so four bytes show a linker's hand.
fn thread_usage(offset: i64) -> Usage {
    if i8::try_from(offset).is_ok() { Usage::Address } else { Usage::Maybe }
}
