//! Finds the functions, the Thumb code and the literal pools of ARM code that has lost its mapping symbols.
//!
//! The code is read in order. A pool follows the loads that use it, and a function ends where nothing within it leads
//! further. Calls and pointers tell the instruction set, and the look of the words does where none leads.

use super::functions::rejoined;
use super::step::{Effect, Flow, Step};
use super::{Code, Usage, arm, thumb};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// How many words are read to tell the instruction set.
const SAMPLE: usize = 12;

/// Where functions begin, each with whether it is Thumb code.
pub type Entries = BTreeMap<u64, bool>;

#[derive(Default)]
pub struct Survey {
    pub functions: Vec<Range<u64>>,
    pub thumb: Vec<Range<u64>>,
    pub data: Vec<Range<u64>>,
    /// What the code calls.
    pub callees: Entries,
}

/// What is known of the function that is being read.
#[derive(Default)]
struct Function {
    start: u64,
    /// Where its branches lead.
    labels: BTreeSet<u64>,
    /// The ends of its literals, by their starts.
    literals: BTreeMap<u64, u64>,
    has_frame: bool,
}

struct Surveyor<'a> {
    code: &'a Code<'a>,
    entries: &'a Entries,
    survey: &'a mut Survey,
    function: Function,
    is_thumb: bool,
    jumps: Vec<[u64; 2]>,
}

fn extend(runs: &mut Vec<Range<u64>>, range: Range<u64>) {
    match runs.last_mut() {
        Some(last) if last.end == range.start => last.end = range.end,
        _ => runs.push(range),
    }
}

/// Adds one section to a survey.
pub fn survey(code: &Code, entries: &Entries, survey: &mut Survey) {
    let mut surveyor =
        Surveyor { code, entries, survey, function: Function::default(), is_thumb: false, jumps: Vec::new() };
    let (mut at, mut pieces) = (code.address, Vec::new());
    while at < code.range().end {
        at = surveyor.skip_padding(at);
        let end = surveyor.read_function(at);
        pieces.extend((end > at).then_some(at..end));
        at = end;
    }
    surveyor.survey.functions.extend(rejoined(&pieces, &surveyor.jumps, |start| entries.contains_key(&start)));
}

impl Surveyor<'_> {
    fn decode(&self, address: u64) -> Option<Step> {
        if self.is_thumb { thumb::decode(self.code, address) } else { arm::decode(self.code, address) }
    }

    fn skip_padding(&mut self, start: u64) -> u64 {
        let (mut at, end) = (start, self.code.range().end);
        while at < end && !self.entries.contains_key(&at) {
            at += match (self.code.unit(at, 2), self.code.unit(at, 4)) {
                (_, Some(0xe320_f000 | 0xe1a0_0000 | 0x8000_f3af)) => 4,
                (Some(0 | 0xbf00 | 0x46c0 | 0xd4d4), word) if at % 4 != 0 || word.is_none_or(|it| it >> 28 != 14) => 2,
                (None, _) => 1,
                _ => break,
            };
        }
        self.survey.data.extend((at > start).then_some(start..at));
        at
    }

    /// Nearly every ARM instruction has the condition "always" in its top four bits.
    fn looks_like_arm(&self, start: u64) -> bool {
        let (mut always, mut all) = (0, 0);
        for at in (start..self.code.range().end).step_by(4).take(SAMPLE) {
            let (Some(word), Some(step)) = (self.code.unit(at, 4), arm::decode(self.code, at)) else { break };
            let is_wild = step.label().is_some_and(|it| self.code.space.memory.extent_at(it).is_none());
            // Thumb's calls have such top bits too.
            let is_thumb_call = word & 0xc000_f800 == 0xc000_f000 && word != 0xe51f_f004;
            if is_wild || all == 0 && (word >> 28 < 14 || is_thumb_call) {
                return false;
            }
            (always, all) = (always + usize::from(word >> 28 == 14 || step.label().is_some()), all + 1);
            if !step.flow.goes_on() {
                break;
            }
        }
        start.is_multiple_of(4) && 4 * always >= 3 * all
    }

    /// `push`, in each of its forms.
    fn opens_frame(&self, at: u64) -> bool {
        match self.is_thumb {
            true => self.code.unit(at, 2).is_some_and(|half| half & 0xfe00 == 0xb400 || half == 0xe92d),
            false => self.code.unit(at, 4).is_some_and(|word| word >> 16 == 0xe92d || word == 0xe52d_e004),
        }
    }

    /// Gives its end.
    fn read_function(&mut self, start: u64) -> u64 {
        self.function = Function { start, ..Function::default() };
        self.is_thumb = self.entries.get(&start).copied().unwrap_or_else(|| !self.looks_like_arm(start));
        let limit = self.entries.range(start + 1..).next().map_or(u64::MAX, |next| *next.0).min(self.code.range().end);
        let (mut at, mut last, mut guarded, mut has_ended) = (start, Step::default(), 0u8, false);
        // No-ops after a call that does not return are padding.
        let mut reached = start;
        while at < limit {
            if let Some(end) = self.function.literals.remove(&at) {
                let end = end.min(limit);
                extend(&mut self.survey.data, at..end);
                (at, reached, has_ended) = (end, end, true);
                continue;
            }
            let next_literal = self.function.literals.range(at..limit).next().map(|it| *it.0);
            let leads_on = next_literal.is_some() || self.function.labels.range(at..limit).next().is_some();
            let after_call = last.flow == Flow::Call
                && (self.function.has_frame && self.opens_frame(at)
                    || arm::is_veneer(&Code::new(self.code.space, at..limit)));
            if !leads_on && (has_ended || after_call) {
                break;
            }
            let Some(step) = self.decode(at).filter(|step| step.end() <= next_literal.unwrap_or(limit)) else {
                extend(&mut self.survey.data, at..next_literal.unwrap_or(limit));
                at = next_literal.unwrap_or(limit);
                reached = at;
                continue;
            };
            if self.is_thumb {
                extend(&mut self.survey.thumb, at..step.end());
            }
            self.read_step(&step, &last);
            has_ended = if step.is_padding && step.operand.is_none() {
                has_ended
            } else {
                guarded == 0 && !step.flow.goes_on()
            };
            guarded = guarded.saturating_sub(1).max(step.guards);
            (at, last) = (step.end(), if step.is_padding { last } else { step });
            reached = if step.is_padding && last.flow == Flow::Call { reached } else { at };
            // `bx pc` runs on in the other instruction set.
            if self.is_thumb && self.code.unit(step.address, 2) == Some(0x4778) && at + 2 < limit {
                extend(&mut self.survey.thumb, at..at + 2);
                (at, self.is_thumb) = (at + 2, false);
            }
        }
        reached
    }

    fn read_step(&mut self, step: &Step, before: &Step) {
        self.function.has_frame |= self.opens_frame(step.address);
        let (first, second) =
            (self.code.unit(step.address, 2).unwrap_or(0), self.code.unit(step.address + 2, 2).unwrap_or(0));
        if self.is_thumb && first == 0xe8df && second >> 5 == 0x780 {
            return self.read_table(step.end(), 1 + u64::from(second >> 4 & 1), self.cases(before, second & 15));
        }
        match step.effects[0] {
            Effect::Locate { address, .. } if address > step.address && address % 4 == 0 => {
                return self.read_table(address, 4, None);
            }
            // `ldr pc, [pc, rN, lsl #2]`
            _ if !self.is_thumb && (second & 0x0fff, first & 0xfff0) == (0x079f, 0xf100) => {
                return self.read_table(step.address + 8, 4, None);
            }
            _ => {}
        }
        let Some(operand) = step.operand else { return };
        let target = operand.target;
        match (operand.usage, step.flow) {
            (Usage::Branch, Flow::Call) => {
                let exchanges = if self.is_thumb { second & 0x1000 == 0 } else { second >> 12 == 15 };
                self.survey.callees.insert(target, self.is_thumb != exchanges);
            }
            // It may be a tail call.
            (Usage::Branch, Flow::Jump) if step.length == 4 => self.jumps.push([step.address, target]),
            (Usage::Branch, _) => {
                self.function.labels.extend((!step.is_padding || before.flow.goes_on()).then_some(target))
            }

            (Usage::Access, _) if target > step.address => {
                let is_double = match self.is_thumb {
                    true => first & 0xff7f == 0xe95f || first & 0xff3f == 0xed1f && second & 0x100 != 0,
                    false => {
                        second & 0x0e10 == 0 && first & 0xf0 == 0xd0 || second & 0x0e00 == 0x0c00 && first & 0x100 != 0
                    }
                };
                self.add_data(target, target + if is_double { 8 } else { 4 });
            }
            _ => {}
        }
    }

    /// Literals are kept word by word, since a pair may also be loaded in halves.
    fn add_data(&mut self, start: u64, end: u64) {
        self.function.literals.extend((start..end).step_by(4).map(|at| (at, end.min(at + 4))));
    }

    /// How many values `cmp index, #last; bhi` lets through.
    fn cases(&self, branch: &Step, index: u32) -> Option<u64> {
        let (compare, first) = (self.code.unit(branch.address.checked_sub(2)?, 2)?, self.code.unit(branch.address, 2)?);
        let is_higher = branch.flow == Flow::Conditional && (first >> 8 == 0xd8 || first & 0xfbc0 == 0xf200);
        (is_higher && index < 8 && compare >> 8 == 0x28 | index).then_some(u64::from(compare & 0xff) + 1)
    }

    /// A switch's offsets end with its cases, or where the first arm begins. What else `adr` leads to is a constant of
    /// two words.
    fn read_table(&mut self, start: u64, width: u64, cases: Option<u64>) {
        let (mut at, end) = (start, cases.map_or(u64::MAX, |cases| start + cases * width));
        while let Some(entry) =
            self.code.unit(at, width as usize).filter(|_| at < end && !self.function.labels.contains(&at))
        {
            let target = match width {
                4 if self.code.may_be_address(entry.into()) => u64::from(entry) ^ u64::from(self.is_thumb),
                4 => start.wrapping_add_signed((entry as i32).into()) ^ u64::from(self.is_thumb),
                _ => start + 2 * u64::from(entry),
            };
            let is_arm = target % (if self.is_thumb { 2 } else { 4 }) == 0
                && (self.function.start..start + (1 << 18)).contains(&target);
            if !is_arm || (start..=at).contains(&target) {
                break;
            }
            self.function.labels.insert(target);
            at += width;
        }
        self.add_data(start, if at == start && width == 4 { start + 8 } else { at.next_multiple_of(2) });
    }
}
