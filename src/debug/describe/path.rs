//! The way from two references that read alike to the place where they part.

use super::Described;
use crate::debug::canonical::tree::NONE;
use crate::debug::read::tags;
use crate::model::{Line, diff_lines};
use crate::util::Side;
use crate::util::sequence::both;
use gimli::DwAt;

/// Pairs of DIEs that are looked at for one finding.
const REACH: usize = 10_000;

struct Step {
    dies: [u32; 2],
    /// The position of the step before it.
    from: Option<usize>,
}

/// The nearest difference in what an attribute leads to. One in a line counts only where there is no other.
pub fn to_difference(units: &mut [Described; 2], dies: [u32; 2], name: DwAt) -> Vec<Line> {
    let first = targets(units, dies, |own| own == name).into_iter();
    let mut steps: Vec<_> = first.map(|dies| Step { dies, from: None }).collect();
    let (mut seen, mut moved) = (foldhash::HashSet::default(), None);
    for at in 0..REACH {
        let Some(&Step { dies, .. }) = steps.get(at) else { break };
        let [a, b] = both(|side| *units[side].tree.die(dies[side]));
        let [one, other] = both(|side| children(&units[side], dies[side]));
        if a.meaning.wrapping_sub(a.lines) != b.meaning.wrapping_sub(b.lines) || one.len() != other.len() {
            return lines(units, &steps, at);
        }
        moved = moved.or((a.lines != b.lines || a.placed != b.placed).then_some(at));
        let next = one.into_iter().zip(other).map(Into::into).chain(targets(units, dies, |_| true));
        steps.extend(next.filter(|&dies| seen.insert(dies)).map(|dies| Step { dies, from: Some(at) }));
    }
    moved.map_or(Vec::new(), |at| lines(units, &steps, at))
}

/// Those whose order means nothing are sorted.
fn children(unit: &Described, index: u32) -> Vec<u32> {
    let mut children: Vec<_> = unit.tree.children(index).collect();
    children.sort_by_key(|&child| {
        let die = unit.tree.die(child);
        tags::ordered_group(die.tag).ok_or((die.tag, die.name, die.linkage))
    });
    children
}

fn targets(units: &[Described; 2], dies: [u32; 2], is_wanted: impl Fn(DwAt) -> bool) -> Vec<[u32; 2]> {
    let [a, b] = both(|side| {
        let links =
            units[side].tree.link_range(dies[side]).filter(|&at| is_wanted(units[side].tree.links[at].attribute));
        links.map(|at| units[side].targets[at]).collect::<Vec<_>>()
    });
    a.into_iter().zip(b).map(<[u32; 2]>::from).filter(|dies| !dies.contains(&NONE)).collect()
}

fn lines(units: &mut [Described; 2], steps: &[Step], last: usize) -> Vec<Line> {
    let way = std::iter::successors(Some(&steps[last]), |step| Some(&steps[step.from?]));
    let mut way: Vec<_> = way.map(|step| units[Side::A].label(step.dies[0])).collect();
    way.reverse();
    let [a, b] = both(|side| {
        let (unit, index) = (&mut units[side], steps[last].dies[side]);
        let items = unit.items(index).unwrap_or_default();
        let values = items.iter().map(|item| format!("{}  {}", item.name, unit.value(index, item.name).join("; ")));
        let children = children(unit, index).into_iter().map(|child| unit.label(child));
        [unit.label(index)].into_iter().chain(values).chain(children).collect::<Vec<_>>()
    });
    [Line::note(format!("through {}", way.join(" → ")))].into_iter().chain(diff_lines(&a, &b)).collect()
}
