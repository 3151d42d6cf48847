//! Carries what registers hold through a function, with one visit to each instruction.
//!
//! In a correct program every path to the use of a base, or of half an address, brings the same one. So any feasible
//! path finds it. The path after a call is tried last, since the call may not return.

use super::step::{Flow, Step};
use std::collections::{BTreeMap, VecDeque};

pub trait Tracker {
    type State: Clone + Default;

    fn step(&mut self, at: usize, state: &mut Self::State);
    /// Adds what a landing pad may get from the state at a call.
    fn remember_call(&self, at_pads: &mut Self::State, at_call: &Self::State);
    /// Fills in what the state at an indirect jump lacks, since the jump may be a tail call and no switch.
    fn complete(&self, at_jump: &mut Self::State, at_pads: &Self::State);
    /// A second path reaches an instruction.
    fn meet(&mut self, _earlier: &Self::State, _later: &Self::State) {}
}

pub fn walk<T: Tracker>(steps: &[Step], entry: T::State, tracker: &mut T) {
    let successor = |step: &Step| {
        let label = step.label().filter(|_| step.flow != Flow::Call)?;
        steps.binary_search_by_key(&label, |step| step.address).ok()
    };
    let (mut visited, mut is_join) = (vec![false; steps.len()], vec![false; steps.len() + 1]);
    steps.iter().filter_map(successor).for_each(|at| is_join[at] = true);
    let (mut on_entry, mut at_switches) = (foldhash::HashMap::default(), BTreeMap::new());
    let (mut paths, mut at_pads, mut unvisited) = (VecDeque::from([(0, entry)]), T::State::default(), 0);
    loop {
        // No branch shows the way to a switch's arms or to a landing pad.
        let unreached = || {
            unvisited += (unvisited..steps.len()).take_while(|&at| visited[at] || steps[at].is_padding).count();
            let nearest = at_switches.range(..unvisited).next_back().or(at_switches.iter().next());
            let mut state = nearest.map_or(&at_pads, |(_, state)| state).clone();
            tracker.complete(&mut state, &at_pads);
            (unvisited < steps.len()).then_some((unvisited, state))
        };
        let Some((first, mut state)) = paths.pop_front().or_else(unreached) else { return };
        for (at, step) in steps.iter().enumerate().skip(first) {
            if std::mem::replace(&mut visited[at], true) {
                on_entry.get(&at).into_iter().for_each(|earlier| tracker.meet(earlier, &state));
                break;
            }
            if is_join[at] {
                on_entry.insert(at, state.clone());
            }
            tracker.step(at, &mut state);
            successor(step).into_iter().for_each(|target| paths.push_front((target, state.clone())));
            match step.flow {
                Flow::Call => {
                    tracker.remember_call(&mut at_pads, &state);
                    let next = (at + 1..steps.len()).take(8).find(|&next| is_join[next] || !steps[next].is_padding);
                    if next.is_some_and(|next| is_join[next]) {
                        paths.push_back((at + 1, state));
                        break;
                    }
                }
                Flow::Leave => {
                    at_switches.insert(at, state);
                    break;
                }
                flow if !flow.goes_on() => break,
                _ => {}
            }
        }
    }
}
