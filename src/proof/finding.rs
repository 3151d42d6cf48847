//! Says how two functions that were proved equal differ.

use super::function::Function;
use super::mapping::Mapping;
use crate::arch::effects::{self, Effect, FLAGS, Flow};
use crate::graph::Graph;
use crate::model::difference::{InProof, Rewrite};
use crate::model::{Assumption, Reliance};
use crate::model::{Class, Draft, Kind, Line};
use crate::util::Side;
use crate::util::sequence::{both, displaced};
use crate::util::text::some_of;
use std::collections::BTreeSet;

pub fn describe(graphs: &[Graph; 2], atom: usize, functions: &[Function; 2], mapping: &Mapping) -> Draft {
    let (steps, arch) = (both(|side| &mapping.courses[side].steps), graphs[0].image.arch);
    let (mut renamed, mut inverted, mut exchanged, mut encoded, mut resized) = (BTreeSet::new(), 0, 0, 0, 0);
    for step in steps[0] {
        let [a, b] = [&functions[0].nodes[step.node].effect, &functions[1].nodes[steps[1][step.partner].node].effect];
        let results = a.written().zip(b.written()).map(|(a, b)| (a.register, b.register));
        let before = renamed.len();
        renamed.extend(results.filter(|(a, b)| a != b && *a < FLAGS));
        match a.flow {
            _ if a.is_inverted != b.is_inverted => inverted += 1,
            _ if a.reads != b.reads || a.writes != b.writes => exchanged += usize::from(renamed.len() == before),
            Flow::Conditional | Flow::Jump => resized += usize::from(a.length != b.length),
            _ => encoded += usize::from(is_spelled_otherwise(graphs, [a, b])),
        }
    }
    let moved = displaced(&steps[0].iter().map(|step| step.partner).collect::<Vec<_>>()).len();
    let starts = (0..steps[0].len()).filter(|&at| at == 0 || steps[0][at - 1].ends_block);
    let mut blocks: Vec<_> = starts.map(|at| both(|side| steps[side][at].address)).collect();
    blocks.sort_unstable();
    let moved_blocks = displaced(&blocks.iter().map(|block| block[1]).collect::<Vec<_>>()).len();
    // A branch grows where a move takes its target out of reach.
    encoded += if moved + moved_blocks == 0 { resized } else { 0 };

    let operands_exchanged = renamed.is_empty() && exchanged > 0;
    let is_reordering = renamed.is_empty() && exchanged + inverted + encoded == 0;
    let class = if is_reordering { Class::Ordering } else { Class::Equivalent };
    let rewrite =
        Rewrite { registers_renamed: !renamed.is_empty(), operands_exchanged, inverted, encoded, moved, moved_blocks };
    let register = |register: u8| arch.register_name(effects::to_dwarf(arch, register));
    let renaming = some_of(renamed.iter().map(|&(a, b)| format!("{} → {}", register(a), register(b))));
    let calls = functions[0]
        .nodes
        .iter()
        .filter(|node| node.effect.flow == Flow::Call || node.is_exit && node.effect.flow != Flow::Return);
    let reliance = Reliance { key: Assumption::Convention, count: calls.count(), example: graphs[0].name(atom) };
    Draft::new(class, Kind::Code, graphs[0].name(atom), InProof::Rewritten(rewrite))
        .assuming((reliance.count > 0).then_some(reliance))
        .details((!renamed.is_empty()).then(|| Line::note(renaming)))
        .listing(mapping.ranges.clone())
}

fn is_spelled_otherwise(graphs: &[Graph; 2], effects @ [a, b]: [&Effect; 2]) -> bool {
    let bytes = |side: Side| {
        let start = effects[side].address;
        graphs[side].image.bytes(start..start + u64::from(effects[side].length))
    };
    a.length != b.length || a.references.is_empty() && bytes(Side::A) != bytes(Side::B)
}
