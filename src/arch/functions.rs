//! Where functions begin in code that has neither symbols nor unwind entries.

use super::step::{Action, Effect, Flow, Step};
use super::{Arch, Code, aarch64, sweep, x86};
use iced_x86::FlowControl;
use std::ops::Range;

/// Joins sorted pieces where a jump, from one address to another, leads into the middle of one. A tail call would
/// lead to its start. No function reaches across an entry.
pub fn rejoined(pieces: &[Range<u64>], jumps: &[[u64; 2]], is_entry: impl Fn(u64) -> bool) -> Vec<Range<u64>> {
    let index = |address: u64| pieces.partition_point(|piece| piece.end <= address).min(pieces.len() - 1);
    let entries: Vec<_> = (0..pieces.len()).filter(|&at| is_entry(pieces[at].start)).collect();
    let mut reach: Vec<usize> = (0..pieces.len()).collect();
    for &[from, to] in jumps.iter().filter(|[_, to]| !pieces.is_empty() && pieces[index(*to)].start < *to) {
        let (first, last) = (index(from.min(to)), index(from.max(to)));
        if pieces[index(to)].contains(&to)
            && entries.get(entries.partition_point(|&at| at <= first)).is_none_or(|&at| at > last)
        {
            reach[first] = reach[first].max(last);
        }
    }
    let (mut functions, mut reached) = (Vec::<Range<u64>>::new(), 0);
    for (at, piece) in pieces.iter().enumerate() {
        match functions.last_mut() {
            Some(function) if at <= reached => function.end = piece.end,
            _ => functions.push(piece.clone()),
        }
        reached = reached.max(reach[at]);
    }
    functions
}

/// `addi sp, sp, -n`, or `stmg` to the stack.
fn opens_frame(code: &Code, step: &Step) -> bool {
    let Effect::Sum(sum) = step.effects[0] else { return false };
    match code.space.arch {
        Arch::S390 => {
            sum.base == 15 && code.unit(step.address, 1) == Some(0xeb) && code.unit(step.address + 5, 1) == Some(0x24)
        }
        _ => (sum.base, sum.action) == (2, Action::Compute(2)) && sum.offset < 0,
    }
}

/// Of linked code that may have no unwind entries. A function ends where nothing leads further.
pub fn function_starts(code: &Code) -> Vec<u64> {
    match code.space.arch {
        Arch::RiscV | Arch::S390 if code.space.is_linked() => by_steps(code),
        Arch::X86_64 if code.space.is_linked() && code.space.marks.image_base.is_none() => after_fillers(code),
        Arch::Aarch64 if code.space.is_linked() && code.space.marks.image_base.is_none() => aarch64::thunk_edges(code),
        // On Windows a leaf function has no entry, and on i386 none has.
        _ if code.space.marks.image_base.is_none() => Vec::new(),
        Arch::X86 | Arch::X86_64 => after_exits(x86_transfers(code), 16),
        // The table of a switch names no arm, so any code from its label on may be one.
        _ => {
            let switch = aarch64::first_label(code).unwrap_or(u64::MAX);
            after_exits(aarch64_transfers(code), 4).into_iter().take_while(|&start| start < switch).collect()
        }
    }
}

/// Those that show before any reference is read, and without which the reading would go astray.
pub fn evident_starts(code: &Code) -> Vec<u64> {
    match code.space.arch {
        Arch::X86_64 if code.space.is_linked() => after_zeros(code),
        Arch::Aarch64 if code.space.is_linked() && code.space.marks.image_base.is_none() => aarch64::entries(code),
        _ => Vec::new(),
    }
}

/// An assembler pads with no-ops, so traps that align code were put there by a linker, between two input sections.
fn after_fillers(code: &Code) -> Vec<u64> {
    const FILLER: [u8; 2] = [0xcc; 2];
    if memchr::memmem::find(code.bytes, &FILLER).is_none() || x86::reads_as_nonsense(code) {
        return Vec::new();
    }
    let transfers: Vec<_> = x86_transfers(code).collect();
    let start = |[(last, flow, _), (next, ..)]: &[Transfer; 2]| {
        let is_filled = code.space.memory.bytes(last.end..next.start).ends_with(&FILLER);
        (is_filled && !flow.goes_on() && next.start.is_multiple_of(16)).then_some(next.start)
    };
    transfers.array_windows().filter_map(start).collect()
}

/// gold and mold align the input sections of x86-64 with zeros, which throw a reading of the next one out of step.
fn after_zeros(code: &Code) -> Vec<u64> {
    let (mut starts, mut start, end) = (Vec::new(), code.address, code.range().end);
    while start < end {
        let mut may_end = false;
        let next_start = |it: iced_x86::Instruction| {
            let zeros =
                code.bytes[(it.next_ip() - code.address) as usize..].iter().take_while(|&&byte| byte == 0).count();
            let next = it.next_ip() + zeros as u64;
            may_end = may_end && x86::is_padding(&it)
                || !matches!(it.flow_control(), FlowControl::Next | FlowControl::ConditionalBranch);
            (may_end && zeros > 0 && next.is_multiple_of(16)).then_some(next)
        };
        let instructions = x86::decoder(&Code::new(code.space, start..end)).into_iter();
        let Some(next) = instructions.take_while(|it| !x86::is_nonsense(it)).find_map(next_start) else { break };
        starts.extend((next < end).then_some(next));
        start = next;
    }
    starts
}

/// The addresses in x86 or AArch64 code that no instruction covers or runs on into, as sorted ranges. A function may begin only there.
pub fn possible_entries(code: &Code) -> Vec<Range<u64>> {
    let (mut entries, mut last) = (Vec::new(), (code.address, Flow::Return));
    let (is_table, transfers): (_, Vec<_>) = match code.space.arch {
        Arch::Aarch64 => {
            let is_filler =
                |it: &Transfer| aarch64::words(&Code::new(code.space, it.0.clone())).all(aarch64::is_padding);
            (false, aarch64_transfers(code).filter(|it| !is_filler(it)).collect())
        }
        _ => (x86::reads_as_nonsense(code), x86_transfers(code).collect()),
    };
    for (range, flow, _) in transfers {
        // A call may not return. In a table, only a run of padding is more than chance.
        let is_entry = match is_table {
            true => last.0 + 4 <= range.start,
            false => !matches!(last.1, Flow::Next | Flow::Conditional) || last.0 < range.start,
        };
        if is_entry {
            entries.push(last.0..range.start + 1);
        }
        last = (range.end, flow);
    }
    entries
}

/// Whether code jumps through a register or a table.
pub fn jumps_indirectly(code: &Code) -> bool {
    match code.space.arch {
        Arch::X86_64 | Arch::X86 => {
            x86::decoder(code).into_iter().any(|it| it.is_jmp_near_indirect() && !it.is_ip_rel_memory_operand())
        }
        Arch::Aarch64 => aarch64_transfers(code).any(|it| it.1 == Flow::Leave),
        _ => super::sweep::steps(code).iter().any(|it| it.flow == Flow::Leave),
    }
}

/// An instruction that is not padding, whether control goes on after it, and where it jumps or branches to.
type Transfer = (Range<u64>, Flow, Option<u64>);

fn x86_transfers<'c>(code: &Code<'c>) -> impl Iterator<Item = Transfer> + 'c {
    let instructions = x86::decoder(code).into_iter().filter(|it| !x86::is_padding(it));
    instructions.map(|it| {
        let flow = match it.flow_control() {
            FlowControl::Return | FlowControl::IndirectBranch | FlowControl::Exception => Flow::Leave,
            FlowControl::UnconditionalBranch => Flow::Jump,
            FlowControl::ConditionalBranch => Flow::Conditional,
            FlowControl::Call | FlowControl::IndirectCall => Flow::Call,
            _ => Flow::Next,
        };
        (it.ip()..it.next_ip(), flow, matches!(flow, Flow::Jump | Flow::Conditional).then(|| it.near_branch_target()))
    })
}

fn aarch64_transfers<'c>(code: &'c Code) -> impl Iterator<Item = Transfer> + 'c {
    let words = aarch64::words(code).zip((code.address..).step_by(4)).filter(|&(word, _)| word != 0);
    words.map(|(word, at)| {
        let label = aarch64::displacement(word).filter(|_| aarch64::flow(word) != Flow::Call);
        (at..at + 4, aarch64::flow(word), label.map(|(_, offset)| at.wrapping_add_signed(offset)))
    })
}

fn after_exits(transfers: impl Iterator<Item = Transfer>, alignment: u64) -> Vec<u64> {
    let (mut pieces, mut jumps, mut last) = (Vec::<Range<u64>>::new(), Vec::new(), Flow::Return);
    for (range, flow, label) in transfers {
        jumps.extend(label.map(|to| [range.start, to.wrapping_add((flow == Flow::Conditional).into())]));
        match pieces.last_mut() {
            Some(piece) if last.goes_on() || !range.start.is_multiple_of(alignment) => piece.end = range.end,
            _ => pieces.push(range),
        }
        last = flow;
    }
    rejoined(&pieces, &jumps, |_| false).into_iter().skip(1).map(|function| function.start).collect()
}

fn by_steps(code: &Code) -> Vec<u64> {
    let mut steps = sweep::steps(code);
    steps.retain(|step| !step.is_padding);
    let callees: foldhash::HashSet<u64> =
        steps.iter().filter(|step| step.flow == Flow::Call).filter_map(Step::label).collect();
    let (mut pieces, mut jumps) = (Vec::<Range<u64>>::new(), Vec::new());
    let (mut reach, mut last, mut has_switch) = (0, Flow::Return, false);
    for (at, step) in steps.iter().enumerate() {
        // No branch leads to a switch's arms, and a call may not return.
        let has_ended = if has_switch || last == Flow::Call {
            last != Flow::Next && opens_frame(code, step)
        } else {
            !last.goes_on()
        };
        match pieces.last_mut() {
            Some(piece) if !callees.contains(&step.address) && (!has_ended || reach >= step.address) => {
                piece.end = step.end()
            }
            _ => {
                pieces.push(step.address..step.end());
                has_switch = false;
            }
        }
        let follows_sum = || {
            steps[at.saturating_sub(4)..=at]
                .iter()
                .any(|it| matches!(it.effects[0], Effect::Sum(sum) if sum.index.is_some() ))
        };
        let is_far_jump = at > 0 && matches!(steps[at - 1].effects[0], Effect::Begin { .. });
        has_switch |= step.flow == Flow::Leave && !is_far_jump && follows_sum();
        reach = reach.max(step.label().filter(|_| step.flow == Flow::Conditional).unwrap_or(0));
        // No conditional branch is a tail call, so it counts as leading past the start.
        jumps.extend(
            step.label()
                .filter(|_| step.flow != Flow::Call)
                .map(|to| [step.address, to + u64::from(step.flow == Flow::Conditional)]),
        );
        last = step.flow;
    }
    rejoined(&pieces, &jumps, |start| callees.contains(&start))
        .into_iter()
        .skip(1)
        .map(|function| function.start)
        .collect()
}
