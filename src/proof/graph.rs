//! The control-flow graph without its layout, and the pairing of two such graphs.
//!
//! Jumps and padding only lead from one instruction to another, so they are edges here. A block
//! runs on across them until control forks or joins.

use super::frame::Frame;
use super::function::Function;
use crate::arch::effects::{Flow, Order};

pub struct Block {
    /// Indices of instructions, in the order in which they run.
    pub nodes: Vec<usize>,
    /// The first instruction of each block that may follow, in an order that depends on meaning alone.
    successors: Vec<Option<usize>>,
}

pub struct BlockGraph {
    /// For each instruction, the first at or after it that is neither a jump nor padding.
    pub leads_to: Vec<usize>,
    starts_block: Vec<bool>,
    successors: Vec<Vec<Option<usize>>>,
}

pub struct BlockPair {
    pub nodes: [Vec<usize>; 2],
    /// Indices of pairs.
    pub successors: Vec<usize>,
}

impl BlockGraph {
    pub fn new(function: &Function, frame: &Frame) -> Option<Self> {
        let nodes = &function.nodes;
        let leads_to = thread(function, frame)?;
        let mut successors = vec![Vec::new(); nodes.len()];
        let mut ways_in = vec![0; nodes.len()];
        ways_in[leads_to[0]] = 2;
        for (at, (node, fact)) in nodes.iter().zip(&frame.facts).enumerate() {
            if !fact.is_reached {
                // Code that nothing is seen to reach may be reached in a way that is not seen.
                let is_filler =
                    matches!(node.effect.flow, Flow::Idle | Flow::Trap) && node.effect.references.is_empty();
                is_filler.then_some(())?;
                continue;
            }
            if leads_to[at] != at {
                continue;
            }
            let next = (!node.stops).then_some(at + 1);
            let ways = match (node.effect.flow, fact.table) {
                (_, Some(table)) => function.tables[table].arms.clone(),
                // A jump that cannot be a tail call, or might take an arm, has targets that are not known.
                (Flow::Leave, _) if !fact.is_level || !function.tables.is_empty() => return None,
                _ if node.effect.is_inverted => vec![next, node.target],
                (Flow::Conditional, _) if node.target.is_some() => vec![node.target, next],
                _ if node.pad.is_some() => vec![next, node.pad],
                _ => next.map(Some).into_iter().collect(),
            };
            for &way in ways.iter().flatten() {
                ways_in[leads_to[way]] += ways.len().min(2);
                // An indirect branch must land on its mark, and not on a jump to it.
                if fact.table.is_some() && leads_to[way] != way && nodes[leads_to[way]].effect.order == Order::Pinned {
                    return None;
                }
            }
            successors[at] = ways.into_iter().map(|way| Some(leads_to[way?])).collect();
        }
        if leads_to[0] != 0 && nodes[leads_to[0]].effect.order == Order::Pinned {
            return None;
        }
        Some(BlockGraph { leads_to, starts_block: ways_in.into_iter().map(|ways| ways > 1).collect(), successors })
    }

    fn block(&self, mut at: usize) -> Block {
        let mut nodes = vec![at];
        while let [Some(next)] = self.successors[at][..]
            && !self.starts_block[next]
        {
            nodes.push(next);
            at = next;
        }
        Block { nodes, successors: self.successors[at].clone() }
    }
}

/// Gives nothing for a loop of jumps.
fn thread(function: &Function, frame: &Frame) -> Option<Vec<usize>> {
    let nodes = &function.nodes;
    let onward = |at: usize| match nodes[at].effect.flow {
        _ if !frame.facts[at].is_reached => None,
        Flow::Jump => nodes[at].target,
        _ => nodes[at].is_padding.then_some(at + 1),
    };
    let mut leads_to = vec![usize::MAX; nodes.len()];
    for start in 0..nodes.len() {
        let (mut chain, mut at) = (vec![start], start);
        while let Some(next) = onward(at).filter(|_| leads_to[at] == usize::MAX) {
            if chain.len() > nodes.len() {
                return None;
            }
            chain.push(next);
            at = next;
        }
        let end = if leads_to[at] == usize::MAX { at } else { leads_to[at] };
        chain.into_iter().for_each(|link| leads_to[link] = end);
    }
    Some(leads_to)
}

/// Walks both graphs from their entries. The entry's pair comes first.
pub fn pair(graphs: &[BlockGraph; 2]) -> Option<Vec<BlockPair>> {
    let mut starts = vec![graphs.each_ref().map(|graph| graph.leads_to[0])];
    let mut numbers = graphs.each_ref().map(|graph| vec![None; graph.leads_to.len()]);
    (numbers[0][starts[0][0]], numbers[1][starts[0][1]]) = (Some(0), Some(0));
    let mut pairs = Vec::new();
    while let Some(&[a, b]) = starts.get(pairs.len()) {
        let (one, other) = (graphs[0].block(a), graphs[1].block(b));
        if one.nodes.len() != other.nodes.len() || one.successors.len() != other.successors.len() {
            return None;
        }
        let mut successors = Vec::new();
        for ways in one.successors.into_iter().zip(other.successors) {
            let (a, b) = match ways {
                (Some(a), Some(b)) if numbers[0][a] == numbers[1][b] => (a, b),
                (None, None) => continue,
                _ => return None,
            };
            let number = numbers[0][a].unwrap_or_else(|| {
                starts.push([a, b]);
                starts.len() - 1
            });
            (numbers[0][a], numbers[1][b]) = (Some(number), Some(number));
            successors.push(number);
        }
        successors.sort_unstable();
        successors.dedup();
        pairs.push(BlockPair { nodes: [one.nodes, other.nodes], successors });
    }
    Some(pairs)
}
