//! Location expressions, with the addresses and DIE offsets inside them as links.

use super::attributes::{Decoder, Link, LinkKind};
use super::conversions::Lowering;
use crate::image::Reader;
use crate::util::digest::digest;
use crate::util::limits;
use crate::util::text::hex;
use gimli::{DieReference, DwAt, Operation, UnitOffset};

/// An operation without the choices of its encoding.
pub enum Step<'a> {
    /// Its name, and two operands.
    Plain(gimli::DwOp, u64, u64),
    Linked(gimli::DwOp, u64, u64, LinkKind, u64),
    Branch(gimli::DwOp, i16),
    Nested(Reader<'a>),
    /// An opcode that is not known, with all that follows it.
    Rest(&'a [u8]),
}

impl<'a> Decoder<'_, 'a> {
    /// Takes the first operation off bytes that are not empty.
    #[inline]
    pub fn step(&self, bytes: &mut Reader<'a>) -> gimli::Result<Step<'a>> {
        let before = *bytes;
        let Ok(operation) = Operation::parse(bytes, self.unit.encoding()) else {
            *bytes = before.range_from(before.len()..);
            return Ok(Step::Rest(before.slice()));
        };
        let opcode = gimli::DwOp(before[0]);
        let typed = |name, x, y, offset: UnitOffset| {
            if offset.0 == 0 {
                Step::Plain(name, x, y)
            } else {
                Step::Linked(name, x, y, LinkKind::Die, self.entry.start().wrapping_add(offset.0 as u64))
            }
        };
        let is_thread_local = || {
            matches!(
                bytes.first().copied().map(gimli::DwOp),
                Some(gimli::DW_OP_form_tls_address | gimli::DW_OP_GNU_push_tls_address)
            )
        };
        let static_data = |value| {
            if self.debug.image.has_memory_apart() {
                return Step::Plain(gimli::DW_OP_addr, value, 0);
            }
            Step::Linked(
                gimli::DW_OP_addr,
                0,
                0,
                LinkKind::Address,
                if is_thread_local() { self.debug.image.marks.tls_address(value) } else { value },
            )
        };
        Ok(match operation {
            Operation::Register { register } => Step::Plain(gimli::DW_OP_regx, register.0.into(), 0),
            Operation::RegisterOffset { register, offset, base_type } => {
                typed(gimli::DW_OP_bregx, register.0.into(), offset as u64, base_type)
            }
            Operation::FrameOffset { offset } => Step::Plain(opcode, offset as u64, 0),
            Operation::UnsignedConstant { value } if is_thread_local() => static_data(value),
            Operation::UnsignedConstant { value } => Step::Plain(gimli::DW_OP_consts, value, 0),
            Operation::SignedConstant { value } => Step::Plain(gimli::DW_OP_consts, value as u64, 0),
            Operation::PlusConstant { value } => Step::Plain(opcode, value, 0),
            Operation::Address { address } => static_data(address),
            // A debugger adds the load bias to an address, and not to a constant.
            Operation::ConstantIndex { index } if !is_thread_local() => {
                Step::Linked(gimli::DW_OP_constx, 0, 0, LinkKind::Address, self.indexed_address(index)?)
            }
            Operation::AddressIndex { index } | Operation::ConstantIndex { index } => {
                static_data(self.indexed_address(index)?)
            }
            Operation::Piece { size_in_bits, bit_offset } => {
                Step::Plain(gimli::DW_OP_bit_piece, size_in_bits, bit_offset.unwrap_or(0))
            }
            Operation::Pick { index } => Step::Plain(gimli::DW_OP_pick, index.into(), 0),
            Operation::Deref { base_type, size, space } => {
                typed(gimli::DW_OP_deref_size, size.into(), space.into(), base_type)
            }
            Operation::Bra { target } | Operation::Skip { target } => Step::Branch(opcode, target),
            Operation::EntryValue { expression } => Step::Nested(expression),
            Operation::TLS => Step::Plain(gimli::DW_OP_form_tls_address, 0, 0),
            Operation::ImplicitValue { data } => Step::Plain(opcode, digest(data.slice()), 0),
            Operation::TypedLiteral { base_type, value } => {
                typed(gimli::DW_OP_const_type, digest(value.slice()), 0, base_type)
            }
            Operation::Convert { base_type } => typed(gimli::DW_OP_convert, 0, 0, base_type),
            Operation::Reinterpret { base_type } => typed(gimli::DW_OP_reinterpret, 0, 0, base_type),
            Operation::ParameterRef { offset } => typed(opcode, 0, 0, offset),
            Operation::Call { offset: DieReference::UnitRef(offset) } => typed(gimli::DW_OP_call_ref, 0, 0, offset),
            Operation::Call { offset: DieReference::DebugInfoRef(offset) } | Operation::VariableValue { offset } => {
                Step::Linked(opcode, 0, 0, LinkKind::Die, self.entry.in_info(offset))
            }
            Operation::ImplicitPointer { value, byte_offset } => Step::Linked(
                gimli::DW_OP_implicit_pointer,
                byte_offset as u64,
                0,
                LinkKind::Die,
                self.entry.in_info(value),
            ),
            _ if before.len() == bytes.len() + 1 => Step::Plain(opcode, 0, 0),
            _ => Step::Plain(opcode, digest(&before.slice()[1..before.len() - bytes.len()]), 0),
        })
    }

    /// A digest of an expression's meaning. Its links are appended to `self.links`.
    pub(super) fn expression(&mut self, whole: Reader<'a>, attribute: DwAt, depth: usize) -> gimli::Result<u64> {
        if depth > limits::EXPRESSION_NESTING {
            return Err(gimli::Error::TooManyIterations);
        }
        let (mut bytes, mut hash, mut starts) = (whole, 0, None);
        let mut lowering = Lowering::default();
        let mut add = |name: gimli::DwOp, x: u64, y: u64| hash = digest((hash ^ u64::from(name.0) << 56, x, y));
        while !bytes.is_empty() {
            let (name, x, y) = match self.step(&mut bytes)? {
                Step::Linked(gimli::DW_OP_convert, .., target)
                    if let Some((bits, is_signed)) = self.lowered_type(target) =>
                {
                    lowering.convert(bits, is_signed).into_iter().for_each(|(name, x)| add(name, x, 0));
                    continue;
                }
                Step::Plain(name, x, y) => (name, x, y),
                Step::Linked(name, x, y, kind, target) => {
                    let is_home = attribute == gimli::DW_AT_location && bytes.is_empty() && depth == 0;
                    self.links.push(Link { target, attribute, kind, is_home, placed: false });
                    (name, !x, y)
                }
                // A branch counts bytes, and the size of a DIE's offset depends on where that DIE lies.
                Step::Branch(name, distance) => {
                    let starts = starts.get_or_insert_with(|| self.step_offsets(whole));
                    let target = (whole.len() - bytes.len()).wrapping_add_signed(distance.into());
                    starts.binary_search(&target).map_or((name, distance as u64, 1), |index| (name, index as u64, 0))
                }
                Step::Nested(inner) => (gimli::DW_OP_entry_value, self.expression(inner, attribute, depth + 1)?, 0),
                Step::Rest(rest) => (gimli::DwOp(0), digest(rest), 0),
            };
            lowering.other(name, x);
            add(name, x, y);
        }
        self.is_inexact |= lowering.is_inexact;
        Ok(hash)
    }

    fn step_offsets(&self, whole: Reader<'a>) -> Vec<usize> {
        let (mut bytes, mut offsets) = (whole, vec![0]);
        while !bytes.is_empty() && self.step(&mut bytes).is_ok() {
            offsets.push(whole.len() - bytes.len());
        }
        offsets
    }

    /// An expression as text, with `link` naming what it refers to.
    pub fn expression_text(
        &self,
        mut bytes: Reader<'a>,
        link: &dyn Fn(LinkKind, u64) -> String,
        depth: usize,
    ) -> String {
        let register = |number: u64| self.debug.image.arch.register_name(gimli::Register(number as u16));
        let mut parts = Vec::new();
        while !bytes.is_empty() && depth <= limits::EXPRESSION_NESTING {
            let before = bytes;
            let (opcode, Ok(step)) = (gimli::DwOp(before[0]), self.step(&mut bytes)) else { break };
            let written = &before.slice()[1..before.len() - bytes.len()];
            let operands = |name, x: u64, y: u64| match name {
                gimli::DW_OP_regx => format!(" {}", register(x)),
                gimli::DW_OP_bregx => format!(" {}{:+}", register(x), y as i64),
                _ if written.is_empty() => String::new(),
                gimli::DW_OP_bit_piece if opcode == gimli::DW_OP_piece => format!(" {}", x / 8),
                gimli::DW_OP_bit_piece => format!(" {x} {y}"),
                gimli::DW_OP_consts
                | gimli::DW_OP_fbreg
                | gimli::DW_OP_plus_uconst
                | gimli::DW_OP_pick
                | gimli::DW_OP_deref_size
                | gimli::DW_OP_implicit_pointer => format!(" {}", x as i64),
                gimli::DW_OP_addr
                | gimli::DW_OP_constx
                | gimli::DW_OP_convert
                | gimli::DW_OP_reinterpret
                | gimli::DW_OP_call_ref
                | gimli::DW_OP_GNU_parameter_ref => String::new(),
                _ => format!(" {}", hex(written)),
            };
            parts.push(match step {
                Step::Plain(name, x, y) => format!("{opcode}{}", operands(name, x, y)),
                Step::Linked(name, x, y, kind, target) => {
                    format!("{opcode}{} {}", operands(name, x, y), link(kind, target))
                }
                Step::Branch(_, distance) => format!("{opcode} {distance:+}"),
                Step::Nested(inner) => format!("{opcode}({})", self.expression_text(inner, link, depth + 1)),
                Step::Rest(rest) => format!("unknown operations {}", hex(rest)),
            });
        }
        parts.join(", ")
    }
}
