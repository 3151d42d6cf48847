//! The paths along which a page gets from its `adrp` to its uses.
//!
//! In a correct program every path to a use brings the same page, so one visit along any feasible path finds it. The
//! paths that are least sure to be feasible are tried last.

use super::callees::may_keep;
use super::{NOP, Scanner, State, Value, displacement, flow, is_adr, signed_field};
use crate::arch::flow::Flow;
use crate::arch::{Landing, Reference, Usage, kind};
use foldhash::HashSet;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// For each instruction, the steps in following the pages that the first walk did not see used.
const RETRACING: usize = 64;
/// How many entries of a table are read, whose end is not known, and how far its label is sought before the jump.
const ENTRIES: u64 = 256;
const DISPATCH: usize = 8;

/// The places from which the walk goes on, each with what the registers hold there.
#[derive(Default)]
struct Agenda {
    sure: Vec<(usize, State)>,
    /// Another path leads to these too, so the call before them may not return.
    after_calls: VecDeque<(usize, State)>,
    /// A table may give a pad to calls that cannot throw, so each has the pages of all its calls.
    pads: BTreeMap<usize, State>,
    /// The call before these ends some function, or they are landing pads.
    after_dead_ends: Vec<(usize, State)>,
    at_switches: BTreeMap<usize, State>,
    /// What the tables of switches may name: the entry's index, its arm, and the jump. Early entries are the surest.
    named_arms: BTreeSet<(u64, usize, usize)>,
    /// The pages in saved registers at any call, for a landing pad that no table shows.
    at_calls: State,
    /// How far the searches for the arms of switches, and for any other code, have come.
    searched: [usize; 2],
}

impl Agenda {
    fn next(
        &mut self,
        words: &[u32],
        visited: &[bool],
        is_join: &[bool],
        arms: &mut Vec<usize>,
    ) -> Option<(usize, State)> {
        if let Some(next) = self.sure.pop().or_else(|| self.after_calls.pop_front()).or_else(|| self.pads.pop_first()) {
            return Some(next);
        }
        // No branch shows the way to a switch's arms.
        let is_arm = |at: usize| {
            let before = at.saturating_sub(1);
            !visited[at] && !is_join[at] && (visited[before] || !flow(words[before]).goes_on())
        };
        while let Some((_, arm, jump)) = self.named_arms.pop_first() {
            if is_arm(arm) || !visited[arm] && words[arm.saturating_sub(1)] == NOP {
                arms.push(arm);
                return Some((arm, self.at_switches[&jump].clone()));
            }
        }
        let mut search = |kind: usize, is_wanted: &dyn Fn(usize) -> bool| {
            self.searched[kind] += (self.searched[kind]..visited.len()).take_while(|&at| !is_wanted(at)).count();
            Some(self.searched[kind]).filter(|&at| at < visited.len())
        };
        let arm = (!self.at_switches.is_empty()).then(|| search(0, &is_arm)).flatten();
        if arm.is_none() && !self.after_dead_ends.is_empty() {
            return self.after_dead_ends.pop();
        }
        let at = arm.or_else(|| search(1, &|at| !visited[at]))?;
        let nearest = self.at_switches.range(..at).next_back().or(self.at_switches.iter().next());
        arms.push(at);
        Some((at, nearest.map_or(&self.at_calls, |(_, state)| state).clone()))
    }
}

impl State {
    /// The rest keep their values: with -fipa-ra a caller may rely on any of them.
    pub(super) fn call(&mut self) {
        [0, 1, 16, 17, 30].into_iter().for_each(|register| self.registers[register] = Value::Unknown);
    }

    fn add_saved_pages(&mut self, other: &State) {
        for (known, &value) in self.registers.iter_mut().zip(&other.registers).skip(19) {
            *known = if matches!(value, Value::Page(_)) { value } else { *known };
        }
    }

    fn holds(&self, value: Value) -> bool {
        self.registers.contains(&value) || self.spills.iter().any(|spill| spill.1 == value)
    }
}

impl Scanner<'_> {
    fn index(&self, address: u64) -> Option<usize> {
        Some(address.wrapping_sub(self.code.address) / 4).filter(|&at| at < self.count as u64).map(|at| at as usize)
    }

    fn target(&self, at: usize) -> Option<u64> {
        Some(self.address(at).wrapping_add_signed(displacement(self.words[at])?.1))
    }

    /// Where a branch leads, or an exception from a call.
    fn label(&self, at: usize) -> Option<usize> {
        match flow(self.words[at]) {
            Flow::Call => self.index(Landing::pad(&self.landings, self.address(at) + 4)?),
            _ => self.index(self.target(at)?),
        }
    }

    /// Whether a jump follows a call and leads to the function's end, where clang leaves a block that nothing reaches.
    /// After a call that does not return, it may be a tail call that a branch or a switch leads to.
    fn leads_nowhere(&self, at: usize, is_entered: bool) -> bool {
        (1..self.count - 1).contains(&at)
            && [at - 1, at].map(|it| flow(self.words[it])) == [Flow::Call, Flow::Jump]
            && self.target(at) == Some(self.code.range().end)
            && !is_entered
    }

    /// Whether a jump through a register follows the closing of the frame.
    fn is_tail_call(&self, at: usize) -> bool {
        let closes_frame = |word: &u32| word & 0xffc0_03e0 == 0xa8c0_03e0 || word & 0xff80_03ff == 0x9100_03ff;
        self.words[..at].iter().rev().take(DISPATCH).take_while(|&&word| flow(word) == Flow::Next).any(closes_frame)
    }

    /// The arms that the table of a jump may name, each after its entry's index. gcc's entries have a sign.
    fn named_arms(&self, jump: usize, state: &State) -> Option<impl Iterator<Item = (u64, usize)>> {
        let (table, size) = state.table?;
        let label = (jump.saturating_sub(DISPATCH)..jump).rfind(|&at| is_adr(self.words[at]))?;
        let base = self.address(label).wrapping_add_signed(4 * signed_field(self.words[label], 5, 19));
        let is_signed = self.words[jump.checked_sub(1)?] & 0xffe0_8000 == 0x8b20_8000;
        Some((0..ENTRIES).map_while(move |index| {
            let entry = self.code.space.word(table.wrapping_add(index * u64::from(size)), size)?;
            let steps =
                if is_signed { signed_field(entry as u32, 0, 8 * u32::from(size.min(4))) } else { entry as i64 };
            Some((index, self.index(base.wrapping_add_signed(steps.wrapping_mul(4)))?))
        }))
    }

    /// Applies a call to a function that is not read through.
    fn call(&self, callee: Option<u64>, state: &mut State) {
        let before = [0, 1].map(|register| state.registers[register]);
        state.call();
        for (register, value) in (0..).zip(before).filter(|it| !matches!(it.1, Value::Unknown | Value::Frame(..))) {
            if callee.is_some_and(|it| self.code.space.is_linked() && may_keep(self.code.space, it, register)) {
                state.registers[register as usize] = value;
            }
        }
    }

    fn is_data(&self, at: usize) -> bool {
        self.words[at] == 0 || self.code.data_at(self.address(at)).is_some()
    }

    /// The index of an instruction's relocation, among the first so many references.
    fn relocation(&self, at: usize, relocations: usize) -> Option<usize> {
        let first = self.references[..relocations].partition_point(|it| it.at < self.address(at));
        let mut own = (first..relocations).take_while(|&own| self.references[own].at == self.address(at));
        own.find(|&own| self.references[own].kind < kind::POINTER)
    }

    fn is_nowhere(&self, target: u64) -> bool {
        target != 0 && self.code.space.memory.extent_at(target).is_none()
    }

    /// Whether the words from here on cannot be run, as those of a table in a file that has lost its marks cannot.
    fn is_nonsense(&self, first: usize) -> bool {
        for at in (first..self.count).take_while(|&at| at == first || self.words[at] != 0) {
            let (word, flow) = (self.words[at], flow(self.words[at]));
            let is_unallocated = super::pools::is_unallocated(word);
            let is_wild = self.target(at).is_some_and(|it| it != self.address(at) + 4 && self.is_nowhere(it));
            if is_unallocated || is_wild || !matches!(flow, Flow::Next | Flow::Conditional) {
                return is_unallocated || is_wild;
            }
        }
        false
    }

    /// Visits each instruction once, and gives those to which no branch showed the way.
    pub(super) fn walk(&mut self, relocations: usize) -> Vec<usize> {
        let count = self.count;
        let (mut is_join, mut visited, mut arms) = (vec![false; count + 1], vec![false; count], Vec::new());
        (0..count).filter_map(|at| self.label(at)).for_each(|at| is_join[at] = true);
        let pads: HashSet<_> = self.landings.iter().filter_map(|it| self.index(it.pad)).collect();
        // Code that was outlined, or moved to a cold part, may get the thread pointer in any register but an argument's.
        let mut entry = State::default();
        if self.code.space.is_linked() && self.code.space.marks.tls.is_some() {
            entry.registers[8..29].fill(Value::ThreadPointer { is_read: false });
        }
        let mut agenda = Agenda { sure: vec![(0, entry)], ..Agenda::default() };
        let mut named = HashSet::default();
        let has_marks = !self.code.space.is_linked() || !self.code.space.marks.data_in_code.is_empty();
        while let Some((mut at, mut state)) = agenda.next(&self.words, &visited, &is_join, &mut arms) {
            let is_guess = at == 0 || arms.last() == Some(&at);
            if is_guess && !has_marks && at < count && !visited[at] && self.is_nonsense(at) {
                let end = (at..count).find(|&end| visited[end]).unwrap_or(count);
                visited[at..end].fill(true);
                self.tables.push(at..end);
                arms.pop_if(|&mut last| last == at);
            }
            while at < count && !std::mem::replace(&mut visited[at], true) && !self.is_data(at) {
                let (own, flow) = (self.relocation(at, relocations), flow(self.words[at]));
                if let Some(((mask, _), target)) = displacement(self.words[at]).zip(self.target(at)) {
                    match (own, self.index(target)) {
                        (Some(own), _) => self.references[own].usage = Usage::Branch,
                        (None, Some(target)) => {
                            agenda.sure.extend((flow != Flow::Call).then(|| (target, state.clone())))
                        }
                        (None, None) if self.leads_nowhere(at, is_join[at] || named.contains(&at)) => {}
                        // No compiler leaves a function so. It is a constant in a pool that has lost its mark.
                        (None, None) if flow == Flow::Conditional && !has_marks && self.is_nowhere(target) => {
                            self.tables.push(at..at + 1)
                        }
                        (None, None) => {
                            self.references.push(Reference::bits(self.address(at), mask, target, Usage::Branch))
                        }
                    }
                }
                let callee = self.target(at).filter(|&it| own.is_none() && self.index(it).is_none());
                match flow {
                    Flow::Next if self.pair(at, own, &mut state) => {
                        at += 1;
                        visited[at] = true;
                    }
                    Flow::Next => self.step(at, own, &mut state),
                    Flow::Conditional => {}
                    Flow::Call if let Some(offset) = self.descriptor_call(at, &state) => {
                        (state.registers[0], state.registers[30]) = (offset, Value::Unknown);
                    }
                    Flow::Call => {
                        if !callee.is_some_and(|it| self.read_through(at, it, &mut state)) {
                            self.call(callee, &mut state);
                        }
                        agenda.at_calls.add_saved_pages(&state);
                        if let Some(pad) = self.label(at).filter(|&pad| !visited[pad]) {
                            agenda.pads.entry(pad).or_insert_with(|| state.clone()).add_saved_pages(&state);
                        }
                        let is_dead_end = |it: u64| self.code.space.marks.dead_ends.binary_search(&it).is_ok();
                        if self.target(at).is_some_and(is_dead_end) || pads.contains(&(at + 1)) {
                            agenda.after_dead_ends.push((at + 1, state));
                            break;
                        } else if is_join[at + 1] {
                            agenda.after_calls.push_back((at + 1, state));
                            break;
                        }
                    }
                    Flow::Leave if !self.is_tail_call(at) => {
                        for (entry, arm) in self.named_arms(at, &state).into_iter().flatten() {
                            agenda.named_arms.insert((entry, arm, at));
                            named.insert(arm);
                        }
                        agenda.at_switches.insert(at, state);
                        break;
                    }
                    Flow::Jump if let Some(callee) = callee => {
                        self.read_through(at, callee, &mut state);
                        break;
                    }
                    _ => break,
                }
                at += 1;
            }
        }
        arms
    }

    /// Of the pages that the walk did not see used, those that another path brings to a use or a slot of the same page.
    pub(super) fn retrace(&mut self, unused: &[u32], arms: &[usize]) -> HashSet<u32> {
        let (known, mut steps) = (self.references.len(), RETRACING * self.count);
        let (uses, reloads) = (std::mem::take(&mut self.page_uses), std::mem::take(&mut self.reloads));
        let mut is_used = |&first: &u32| {
            let (page, mut state) = (Value::Page(first), State::default());
            state.registers[self.words[first as usize] as usize & 31] = page;
            let (mut paths, mut visited) = (VecDeque::from([(first as usize + 1, state)]), HashSet::default());
            while let Some((at, mut state)) = paths.pop_front().filter(|_| steps > 0) {
                if at >= self.count || self.is_data(at) || !state.holds(page) || !visited.insert(at) {
                    continue;
                }
                let is_base =
                    |base: usize| state.registers[base] == page && uses.contains(&(at, base, self.page(first)));
                if (0..32).any(is_base)
                    || state.spills.iter().any(|it| it.1 == page && reloads.contains(&(it.0, self.page(first))))
                {
                    return true;
                }
                let flow = flow(self.words[at]);
                match flow {
                    Flow::Next => self.step(at, None, &mut state),
                    Flow::Call => state.call(),
                    _ => {}
                }
                let arms = arms.iter().copied().filter(|_| flow == Flow::Leave);
                for next in self.label(at).into_iter().chain(flow.goes_on().then_some(at + 1)).chain(arms) {
                    steps = steps.saturating_sub(1);
                    paths.push_back((next, state.clone()));
                }
            }
            false
        };
        let used = unused.iter().copied().filter(|it| is_used(it)).collect();
        self.references.truncate(known);
        used
    }
}
