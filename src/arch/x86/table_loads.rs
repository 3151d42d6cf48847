//! Which addresses are those of tables whose entries are added to them.

use super::decoder;
use super::operands::Scanner;
use crate::arch::{Code, Usage};
use crate::util::limits::BASE_DISTANCE;
use iced_x86::{Instruction, Mnemonic, OpKind, Register};

/// A register that holds what `movsxd` read from memory.
#[derive(Clone, Copy)]
pub(super) struct TableLoad {
    entry: Register,
    /// The reference that gave its base, if it read `[base + index*4]`.
    table: Option<usize>,
    /// No call, jump or sum has come since, after which the base's register often holds something else.
    is_fresh: bool,
}

impl Scanner<'_> {
    /// Marks the base of a table whose entries are added to it.
    pub(super) fn follow_table_load(&mut self, instruction: &Instruction) {
        let (mnemonic, to) = (instruction.mnemonic(), instruction.op0_register().full_register());
        let (base, scale) = (instruction.memory_base(), instruction.memory_index_scale());
        let terms = match mnemonic {
            Mnemonic::Movsxd if base.is_gpr64() => {
                self.table_loads.retain(|it| it.table.is_some() && it.entry != to);
                let table = self.table_bases[base.number()].filter(|_| scale == 4);
                return self.table_loads.push(TableLoad { entry: to, table, is_fresh: true });
            }
            Mnemonic::Ret => return self.table_loads.clear(),
            Mnemonic::Call | Mnemonic::Jmp => {
                self.table_loads
                    .retain(|it| it.table.is_some() && (mnemonic == Mnemonic::Jmp || it.entry != Register::RAX));
                return self.table_loads.iter_mut().for_each(|it| it.is_fresh = false);
            }
            Mnemonic::Add if instruction.op1_kind() == OpKind::Register => [to, instruction.op1_register()],
            // An access may make the sum too.
            _ => [base, if scale == 1 { instruction.memory_index() } else { Register::None }],
        };
        if let Some((load, at)) =
            self.table_loads.iter().find_map(|&it| Some((it, self.summed_table(it, terms, instruction)?)))
        {
            load.table.into_iter().chain([at]).for_each(|at| self.references[at].usage = Usage::Table);
            return self.table_loads.retain(|it| it.entry != load.entry && it.entry != to);
        }
        // An index may be added to the entry first.
        let sources = match mnemonic {
            Mnemonic::Add if instruction.op1_kind() != OpKind::Register => [to; 2],
            Mnemonic::Add | Mnemonic::Lea => terms,
            Mnemonic::Mov => [instruction.op1_register(); 2],
            Mnemonic::Cmp | Mnemonic::Test | Mnemonic::Push => return,
            _ => [Register::None; 2],
        };
        let table = self.table_loads.iter().filter(|it| sources.contains(&it.entry)).find_map(|it| it.table);
        self.table_loads.retain(|it| it.entry != to || it.table.is_none());
        self.table_loads.extend(table.filter(|_| to.is_gpr64()).map(|at| TableLoad {
            entry: to,
            table: Some(at),
            is_fresh: false,
        }));
    }

    /// The reference to the table that an instruction adds an entry to.
    fn summed_table(&self, load: TableLoad, terms: [Register; 2], sum: &Instruction) -> Option<usize> {
        let base = terms[usize::from(terms[0] == load.entry)];
        (terms.contains(&load.entry) && base.is_gpr64()).then_some(())?;
        let at = self.table_bases[base.number()]?;
        let table = &self.references[at];
        let is_own = load.table.is_some_and(|it| self.references[it].target == table.target);
        // A loop steps through the table with another register.
        let may_be_entry = is_own || self.code.space.leads_to_constants(table.target);
        (is_own && load.is_fresh || may_be_entry && self.keeps(base, table.end()..sum.ip())).then_some(at)
    }

    /// Whether no instruction in a short range has a register for its first operand, or for a call's result.
    fn keeps(&self, register: Register, range: std::ops::Range<u64>) -> bool {
        let is_result = matches!(register, Register::RAX | Register::RDX);
        range.end - range.start <= BASE_DISTANCE
            && decoder(&Code::new(self.code.space, range)).into_iter().all(|it| {
                it.op0_register().full_register() != register && !(is_result && it.mnemonic() == Mnemonic::Call)
            })
    }
}
