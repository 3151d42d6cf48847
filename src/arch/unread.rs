//! Addresses that only a branch which is never taken would read.
//!
//! Without optimization, gfortran assigns `""` by `if (n > 0) { if (n > 0) memset(…); else memmove(to, "", n); }`.
//! That constant has no size, so its address is also that of whatever a linker puts next.

use super::step::{Flow, Step};
use super::traffic::Reader;
use super::{Arch, Code, Reference, Usage, aarch64, i386, sweep, x86};
use crate::util::limits::USE_STEPS;
use std::ops::Range;

/// The instructions that build an address and copy it, before the first test.
const MOST_MOVES: usize = 3;
/// Those, the two tests and their branches fit in so many bytes.
const REACH: u64 = 32;

/// The registers that a call may overwrite, and those that hold the arguments of `memset`. The first leave out that of
/// a result, which a call may well fill for the caller. On s390x, unoptimized code copies every result through `r1`.
fn convention(arch: Arch) -> Option<(u32, u32)> {
    Some(match arch {
        Arch::X86_64 => (0x0fc6, 0x00c4),
        Arch::X86 => (0x0006, 0),
        Arch::Aarch64 => (0x0003_fffe, 0x0007),
        Arch::Arm => (0x100e, 0x0007),
        Arch::RiscV => (0xf003_f8e0, 0x1c00),
        Arch::PowerPc64 => (0x1ff1, 0x0038),
        Arch::S390 => (0x003f, 0x001c),
        _ => return None,
    })
}

fn steps<'c>(code: &'c Code) -> Box<dyn Iterator<Item = Step> + 'c> {
    match code.space.arch {
        Arch::X86_64 | Arch::X86 => Box::new(x86::decoder(code).into_iter().map(|it| i386::step(&it))),
        Arch::Aarch64 => Box::new(aarch64::words(code).zip((code.address..).step_by(4)).map(|(word, at)| {
            let step = Step { is_padding: word == aarch64::NOP, ..Step::new(at, 4).flow(aarch64::flow(word)) };
            aarch64::displacement(word).map_or(step, |(mask, offset)| step.refers(mask, offset, Usage::Branch))
        })),
        _ => Box::new(sweep::steps(code).into_iter()),
    }
}

/// How many steps a test with its branch takes, if the steps begin with two that differ only in their targets.
fn repeated_test(code: &Code, steps: &[Step]) -> Option<usize> {
    let bytes = |range: Range<u64>| code.space.memory.bytes(range);
    let condition = |branch: &Step| {
        let field = branch.operand.filter(|_| branch.flow == Flow::Conditional && !branch.is_conditional)?;
        let kept = code.unit(field.at, field.width.into()).filter(|_| field.mask != 0).map(|it| it & !field.mask);
        Some((bytes(branch.address..field.at), kept, bytes(field.end()..branch.end())))
    };
    let (length, first, second) = match steps {
        [test, first, again, second, ..] if test.flow == Flow::Next && first.flow == Flow::Conditional => {
            (bytes(test.address..test.end()) == bytes(again.address..again.end())).then_some((2, first, second))?
        }
        [first, second, ..] if first.flow == Flow::Conditional => (1, first, second),
        _ => return None,
    };
    (condition(first)? == condition(second)?).then_some(length)
}

/// A quick look, which spares most functions a second decoding.
fn may_repeat_test(code: &Code, references: &[Reference]) -> bool {
    let has_one = |range: Range<u64>| {
        let code = Code::new(code.space, range);
        let steps: smallvec::SmallVec<[Step; 8]> = steps(&code).collect();
        (0..steps.len()).any(|at| repeated_test(&code, &steps[at..]).is_some())
    };
    let is_x86 = matches!(code.space.arch, Arch::X86_64 | Arch::X86);
    let follows = |reference: &Reference| {
        let range = reference.end()..code.range().end.min(reference.end() + REACH);
        // A length is tested by `jle`.
        (!is_x86 || memchr::memchr_iter(0x7e, code.space.memory.bytes(range.clone())).nth(1).is_some())
            && has_one(range)
    };
    let mut addresses = references.iter().filter(|it| is_address(it));
    // ARM keeps its addresses apart from the code that takes them.
    if code.space.arch == Arch::Arm {
        addresses.next().is_some() && has_one(code.range())
    } else {
        addresses.any(follows)
    }
}

fn is_address(reference: &Reference) -> bool {
    matches!(reference.usage, Usage::Address | Usage::Maybe) && reference.width > 0
}

/// Marks such addresses among the sorted references of a linked function.
pub fn mark_unread(code: &Code, references: &mut [Reference], is_memset: &dyn Fn(u64) -> bool) {
    let Some((scratch, arguments)) = convention(code.space.arch).filter(|_| may_repeat_test(code, references)) else {
        return;
    };
    let steps: Vec<_> = steps(code).collect();
    let function =
        Function { code, steps: &steps, reader: Reader::new(code, references), scratch, arguments, is_memset };
    for test in 0..steps.len() {
        let Some(length) = repeated_test(code, &steps[test..]) else { continue };
        let unread = (test.saturating_sub(MOST_MOVES)..test).find_map(|first| {
            let (fields, holders) = function.address(references, first..test)?;
            function.never_reads(references, holders, test, length).map(|()| fields)
        });
        for at in unread.into_iter().flatten() {
            references[at] = Reference { target: 0, usage: Usage::Unread, ..references[at] };
        }
    }
}

struct Function<'a> {
    code: &'a Code<'a>,
    steps: &'a [Step],
    reader: Reader<'a>,
    scratch: u32,
    arguments: u32,
    is_memset: &'a dyn Fn(u64) -> bool,
}

impl Function<'_> {
    fn target(&self, branch: &Step) -> Option<usize> {
        self.steps.binary_search_by_key(&branch.label()?, |step| step.address).ok()
    }

    /// If some steps do nothing but build one address and copy it, its references and the registers that hold it then.
    fn address(&self, references: &[Reference], moves: Range<usize>) -> Option<(Range<usize>, u32)> {
        let steps = &self.steps[moves];
        let first = &steps[0];
        let literal = first.operand.filter(|it| it.usage == Usage::Access && self.code.data_at(it.target).is_some());
        let loaders =
            |slot: u64| self.steps.iter().filter(|it| it.operand.is_some_and(|own| own.target == slot)).count();
        let place = match literal {
            Some(load) => (loaders(load.target) == 1).then(|| load.target..load.target + 1)?,
            None => first.address..steps.last()?.end(),
        };
        let [start, end] = [place.start, place.end].map(|at| references.partition_point(|it| it.at < at));
        let own = references[start..end].first().filter(|it| literal.is_some() || it.at < first.end())?;
        if !references[start..end].iter().all(|it| is_address(it) && it.target == own.target) {
            return None;
        }
        let mut holders = 0;
        for step in steps.iter().filter(|step| !step.is_padding) {
            let traffic =
                self.reader.traffic(step).filter(|it| it.writes.is_power_of_two() && step.flow == Flow::Next)?;
            let is_move = match holders {
                0 => literal.is_some() || !traffic.touches_memory,
                _ => traffic.reads & holders != 0 && !traffic.touches_memory,
            };
            holders |= is_move.then_some(traffic.writes)?;
        }
        (holders != 0 && holders & !self.scratch == 0).then_some((start..end, holders))
    }

    /// Holds if no path from a repeated test reads some registers.
    fn never_reads(&self, references: &[Reference], holders: u32, test: usize, length: usize) -> Option<()> {
        for step in &self.steps[test..test + length] {
            let traffic = self.reader.traffic(step)?;
            // s390x tests a register by copying it to itself.
            let is_copy = self.code.space.arch == Arch::S390 && traffic.replaces == traffic.reads;
            if traffic.touches_memory || traffic.reads & holders != 0 || traffic.writes != 0 && !is_copy {
                return None;
            }
        }
        let [join, arm] = [1, 2].map(|count| self.target(&self.steps[test + count * length - 1]));
        self.overwrites(arm?..join?, holders)?;
        let (mut paths, mut seen) =
            (vec![(join?, holders, true), (test + 2 * length, holders, false)], foldhash::HashSet::default());
        while let Some(path @ (at, holders, has_joined)) = paths.pop() {
            if holders == 0 || !seen.insert(path) {
                continue;
            }
            let (step, has_joined) = (self.steps.get(at)?, has_joined || Some(at) == join);
            let traffic = self.reader.traffic(step).filter(|it| it.reads & holders == 0 && seen.len() < USE_STEPS)?;
            let kept = holders & !traffic.replaces;
            match step.flow {
                Flow::Call | Flow::Return if has_joined => {}
                Flow::Call if holders & self.arguments == 0 && self.calls_memset(references, step) => {}
                Flow::Next | Flow::Idle => paths.push((at + 1, kept, has_joined)),
                Flow::Jump => paths.push((self.target(step)?, kept, has_joined)),
                Flow::Conditional => paths.extend([at + 1, self.target(step)?].map(|next| (next, kept, has_joined))),
                _ => return None,
            }
        }
        Some(())
    }

    /// Holds if an arm runs straight through a call, which leaves nothing in some registers. Its compiler took the arm
    /// for one that can run, so what follows it passes those registers to no callee and to no caller.
    fn overwrites(&self, arm: Range<usize>, holders: u32) -> Option<()> {
        let arm = self.steps.get(arm)?;
        let call = arm.iter().position(|step| step.flow != Flow::Next).filter(|&at| arm[at].flow == Flow::Call)?;
        let spares = |step: &Step| {
            step.flow == Flow::Next && self.reader.traffic(step).is_some_and(|it| it.writes & holders == 0)
        };
        arm[call + 1..].iter().all(spares).then_some(())
    }

    fn calls_memset(&self, references: &[Reference], call: &Step) -> bool {
        let own = Reference::within(references, call.address..call.end());
        own.iter().any(|it| it.usage == Usage::Branch && (self.is_memset)(it.target))
    }
}
