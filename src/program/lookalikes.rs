//! Tells apart unpaired atoms that look alike, by what they use and what uses them.
//!
//! This is colour refinement. It matters for nameless code that the walk from the entry point never
//! reaches, where nothing else says which of two equal functions is which.

use super::Program;
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::{Ties, both_in_parallel, pair_by};
use foldhash::HashMap;

/// How many references away a difference between twins is still seen.
const DEPTH: usize = 8;

/// The unpaired atoms of one side, and the references among them.
struct Colouring {
    colours: Vec<u64>,
    /// The user, the used, and where the reference lies in one and leads in the other.
    edges: Vec<(usize, usize, u64)>,
}

impl Colouring {
    fn new(program: &Program, side: Side, atoms: &[usize]) -> Self {
        let this = &program.graphs[side];
        let mut graph = Colouring { colours: Vec::new(), edges: Vec::new() };
        for (user, &atom) in atoms.iter().enumerate() {
            graph.colours.push(program.content_digests(side, atom)[0]);
            for reference in this.layout.references_of(atom).iter().filter(|reference| !reference.is_tentative()) {
                let Some(target) = this.layout.index_at(reference.target) else { continue };
                let offsets = (reference.at - this.atom(atom).start, reference.target - this.atom(target).start);
                graph.edges.extend(atoms.binary_search(&target).ok().map(|used| (user, used, digest(offsets))));
            }
        }
        graph
    }

    fn refine(&mut self) {
        let mut next: Vec<u64> = self.colours.iter().map(digest).collect();
        for &(user, used, label) in &self.edges {
            next[user] = next[user].wrapping_add(digest((label, self.colours[used], false)));
            next[used] = next[used].wrapping_add(digest((label, self.colours[user], true)));
        }
        self.colours = next;
    }

    /// For each node, one node that stands for all that it is connected with.
    fn components(&self) -> Vec<usize> {
        let mut neighbours = vec![Vec::new(); self.colours.len()];
        for &(user, used, _) in &self.edges {
            neighbours[user].push(used);
            neighbours[used].push(user);
        }
        let mut components = vec![usize::MAX; neighbours.len()];
        for first in 0..neighbours.len() {
            let mut stack = vec![first];
            while let Some(node) = stack.pop() {
                if components[node] == usize::MAX {
                    components[node] = first;
                    stack.append(&mut neighbours[node]);
                }
            }
        }
        components
    }
}

/// Pairs the functions and objects among `free` that their surroundings single out. Where that leaves
/// only true twins, it pairs one in each connected group, since that choice decides the others.
pub fn tell_apart(program: &Program, free: &[Vec<usize>; 2]) -> Vec<[usize; 2]> {
    let mut graphs = both_in_parallel(|side| Colouring::new(program, side, &free[side]));
    let mut nodes = both_in_parallel(|side| {
        (0..free[side].len()).filter(|&node| program.graphs[side].is_landmark(free[side][node])).collect()
    });
    let mut pairs = Vec::new();
    for _ in 0..DEPTH {
        pairs.extend(pair_by(&mut nodes, Ties::Leave, |side, node: usize| Some(graphs[side].colours[node])));
        graphs.iter_mut().for_each(Colouring::refine);
    }
    if pairs.is_empty() {
        pairs = one_for_each_component(&graphs, &nodes);
    }
    pairs.into_iter().map(|[a, b]| [free[0][a], free[1][b]]).collect()
}

fn one_for_each_component(graphs: &[Colouring; 2], nodes: &[Vec<usize>; 2]) -> Vec<[usize; 2]> {
    let components = graphs.each_ref().map(Colouring::components);
    let mut taken = components.each_ref().map(|components| vec![false; components.len()]);
    let mut candidates = HashMap::<u64, Vec<usize>>::default();
    for &node in nodes[1].iter().rev() {
        candidates.entry(graphs[1].colours[node]).or_default().push(node);
    }
    let partner = |&node: &usize| {
        let twins = candidates.get_mut(&graphs[0].colours[node]).filter(|_| !taken[0][components[0][node]])?;
        let twin = std::iter::from_fn(|| twins.pop()).find(|&twin| !taken[1][components[1][twin]])?;
        taken[0][components[0][node]] = true;
        taken[1][components[1][twin]] = true;
        Some([node, twin])
    };
    nodes[0].iter().filter_map(partner).collect()
}
