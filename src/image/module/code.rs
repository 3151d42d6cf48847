//! The indices of functions and types within instructions.

use super::Loader;
use crate::arch::{Reference, Usage, kind};
use crate::util::Trouble;
use wasmparser::{BlockType, ConstExpr, FunctionBody, Operator, ValType};

pub fn names_type(value: &ValType) -> bool {
    matches!(value, ValType::Ref(reference) if reference.is_concrete_type_ref())
}

/// Whether an instruction that begins with this byte may name a type in a way that is not followed: `call_ref` and its
/// tail call, a typed `select`, `ref.null`, and those for garbage collection and for switching stacks.
fn may_name_type(opcode: u8) -> bool {
    matches!(opcode, 0x14 | 0x15 | 0x1c | 0xd0 | 0xfb | 0xe0..=0xe6)
}

impl<'d> Loader<'d> {
    pub(super) fn body(&mut self, body: &FunctionBody<'d>) -> Result<(), Trouble> {
        for local in body.get_locals_reader()? {
            self.pins_types |= names_type(&local?.1);
        }
        for operator in body.get_operators_reader()?.into_iter_with_offsets() {
            let (operator, at) = operator?;
            let target = match operator {
                Operator::Call { function_index }
                | Operator::ReturnCall { function_index }
                | Operator::RefFunc { function_index } => Some(self.function(function_index)?.start),
                Operator::CallIndirect { type_index, .. } | Operator::ReturnCallIndirect { type_index, .. } => {
                    Some(self.signature(type_index)?.1)
                }
                Operator::Block { blockty }
                | Operator::Loop { blockty }
                | Operator::If { blockty }
                | Operator::Try { blockty } => self.block(blockty)?,
                Operator::TryTable { try_table } => self.block(try_table.ty)?,
                _ => None,
            };
            let instruction = &self.data[at as usize..];
            self.pins_types |= may_name_type(instruction[0]);
            // The index comes first, after an opcode of one byte.
            let width = 1 + instruction[1..].iter().take(4).take_while(|&&byte| byte >= 0x80).count() as u8;
            let reference =
                |target| Reference::field(at + 1 - self.code_start, width, target, kind::OPERAND, Usage::Access);
            self.image.relocations.extend(target.map(reference));
        }
        Ok(())
    }

    fn block(&mut self, block: BlockType) -> Result<Option<u64>, Trouble> {
        self.pins_types |= matches!(block, BlockType::Type(value) if names_type(&value));
        let BlockType::FuncType(index) = block else { return Ok(None) };
        Ok(Some(self.signature(index)?.1))
    }

    /// A constant expression as text, and the functions that it refers to.
    pub(super) fn constant(&mut self, expression: &ConstExpr<'d>) -> Result<(String, Vec<u64>), Trouble> {
        let (mut words, mut functions) = (Vec::new(), Vec::new());
        for operator in expression.get_operators_reader().into_iter_with_offsets() {
            let (operator, at) = operator?;
            self.pins_types |= may_name_type(self.data[at as usize]);
            match operator {
                Operator::RefFunc { function_index } => {
                    functions.push(self.function(function_index)?.start);
                    words.push("RefFunc".to_owned());
                }
                Operator::End => {}
                other => words.push(format!("{other:?}")),
            }
        }
        Ok((words.join(", "), functions))
    }
}
