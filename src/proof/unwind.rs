//! Compares the unwind rules of a rewritten function through its mapping.
//!
//! An instruction that moves past a `push` runs under other rules, and rightly so. So the rules must be
//! the same between windows and at calls, and each instruction must change them in the same way.

use super::Mapping;
use crate::arch::{Arch, effects};
use crate::image::Reader;
use crate::util::Side;
use crate::util::sequence::both;
use gimli::{BaseAddresses, CfaRule, FrameDescriptionEntry, Operation, Register, RegisterRule, UnwindSection};
use std::collections::{BTreeMap, BTreeSet};

/// A rule as text, with the registers whose present values it uses taken out.
type Rule = (String, Vec<Register>);
/// Rules by the register that they recover. The frame's address and the size of arguments come last.
type Row = BTreeMap<u32, Rule>;

const FRAME_ADDRESS: u32 = 1 << 16;
const ARGUMENTS: u32 = FRAME_ADDRESS + 1;

/// One side's rules, each with the address from which it holds.
pub struct Rules(Vec<(u64, Row)>);

impl Rules {
    pub fn read<'a, S: UnwindSection<Reader<'a>>>(
        (mapping, side): (&Mapping, Side),
        entry: &FrameDescriptionEntry<Reader<'a>>,
        section: &S,
        bases: &BaseAddresses,
    ) -> gimli::Result<Self> {
        let expression = |name: &str, expression: &gimli::UnwindExpression<usize>| -> gimli::Result<Rule> {
            let mut operations = expression.get(section)?.operations(entry.cie().encoding());
            let mut rule = (name.to_owned(), Vec::new());
            while let Some(mut operation) = operations.next()? {
                if let Operation::Register { register } | Operation::RegisterOffset { register, .. } = &mut operation {
                    rule.1.push(std::mem::replace(register, Register(0)));
                }
                rule.0 += &format!(" {operation:?}");
            }
            Ok(rule)
        };
        let (mut context, mut rows) = (gimli::UnwindContext::new(), Vec::new());
        let mut table = entry.rows(section, bases, &mut context)?;
        while let Some(row) = table.next_row()? {
            let frame = match row.cfa() {
                CfaRule::RegisterAndOffset { register, offset } => (offset.to_string(), vec![*register]),
                CfaRule::Expression(rule) => expression("value", rule)?,
            };
            let mut own =
                Row::from([(FRAME_ADDRESS, frame), (ARGUMENTS, (row.saved_args_size().to_string(), Vec::new()))]);
            for (register, rule) in row.registers() {
                let rule = match rule {
                    RegisterRule::Register(holder) => ("in".to_owned(), vec![*holder]),
                    RegisterRule::Expression(rule) => expression("at", rule)?,
                    RegisterRule::ValExpression(rule) => expression("value", rule)?,
                    other => (format!("{other:?}"), Vec::new()),
                };
                own.insert(mapping.initial(side, *register).0.into(), rule);
            }
            rows.push((row.start_address(), own));
        }
        rows.push((entry.end_address(), Row::new()));
        Ok(Rules(rows))
    }

    fn at(&self, address: u64) -> &Row {
        static NONE: Row = Row::new();
        self.0[..self.0.partition_point(|row| row.0 <= address)].last().map_or(&NONE, |row| &row.1)
    }
}

/// The addresses of the first pair of instructions at which the rules disagree.
pub fn disagreement(arch: Arch, mapping: &Mapping, rules: &[Rules; 2]) -> Option<[u64; 2]> {
    let steps = both(|side| &mapping.courses[side].steps);
    let row = |side: Side, step: usize| rules[side].at(steps[side][step].address);
    let stack = effects::convention(arch).map(|convention| effects::to_dwarf(arch, convention.stack_pointer));
    let same_rule = |value: &dyn Fn(Side, Register) -> Option<u32>, [a, b]: [Option<&Rule>; 2]| match (a, b) {
        (Some(a), Some(b)) => {
            let same_register = |(&a, &b): (&Register, &Register)| {
                let values = [value(Side::A, a), value(Side::B, b)];
                // Each side moves its own stack pointer, in one order. The instruction pointer has no partner.
                (Some(a), Some(b)) == (stack, stack) || values[0].is_some() && values[0] == values[1]
            };
            a.0 == b.0 && a.1.iter().zip(&b.1).all(same_register)
        }
        _ => a == b,
    };
    let same_row = |pair: [usize; 2]| {
        let rows = both(|side| row(side, pair[side]));
        let value = |side: Side, register| mapping.value(side, pair[side], register);
        rows[0].keys().chain(rows[1].keys()).all(|key| same_rule(&value, rows.map(|row| row.get(key))))
    };
    let same_change = |pair: [usize; 2]| {
        let next = both(|side| rules[side].at(steps[side][pair[side]].end));
        let value = |side: Side, register| mapping.value_after(side, pair[side], register);
        let changed = both(|side| {
            let (before, after) = (row(side, pair[side]), next[side]);
            let keys = before.keys().chain(after.keys());
            keys.filter(|key| before.get(key) != after.get(key)).collect::<BTreeSet<_>>()
        });
        changed[0] == changed[1] && changed[0].iter().all(|key| same_rule(&value, next.map(|row| row.get(key))))
    };
    // The unwinder looks up the byte before a return address.
    let is_even = |side: Side, step: usize| row(side, step) == rules[side].at(steps[side][step].end - 1);
    // A jump changes nothing, so it should run under the rules of its target.
    let strays = both(|side| {
        let detours = mapping.courses[side].detours.iter().map(|&(address, step)| (step, rules[side].at(address)));
        detours.filter(|&(step, own)| own != row(side, step)).collect::<BTreeSet<_>>()
    });
    let stray = strays[0].symmetric_difference(&strays[1]).map(|stray| stray.0).min();
    let agrees = |&at: &usize| {
        let (step, partner) = (&steps[0][at], steps[0][at].partner);
        let is_alone = mapping.windows[step.window].len() == 1;
        (mapping.windows[step.window].start != at || same_row([at, at]))
            && (!step.is_call || same_row([at, partner]))
            && (is_alone || same_change([at, partner]))
            && is_even(Side::A, at)
            && is_even(Side::B, partner)
    };
    let first = (0..steps[0].len()).find(|at| !agrees(at)).or(stray)?;
    Some([steps[0][first].address, steps[1][steps[0][first].partner].address])
}
