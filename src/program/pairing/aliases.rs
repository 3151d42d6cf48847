//! An alias that stands for another thing on each side.
//!
//! The shortest of a thing's names leads, so such an alias pairs two strangers and leaves their counterparts alone.

use crate::graph::Graph;
use crate::image::Home;
use crate::util::Side;
use crate::util::sequence::both;
use foldhash::HashMap;

/// Parts each pair whose things both have another name, which one of the `lone` atoms bears, and pairs them with those.
pub(super) fn untangle(graphs: &[Graph; 2], pairs: &mut Vec<[usize; 2]>, lone: &[Vec<usize>; 2]) {
    if lone.iter().any(Vec::is_empty) {
        return;
    }
    let namesakes = both(|side| namesakes(&graphs[side], &graphs[side.other()], &lone[side.other()]));
    let mut found = Vec::new();
    for pair in pairs.iter_mut() {
        if let [Some(&second), Some(&first)] = both(|side| namesakes[side].get(&pair[side])) {
            found.push([first, pair[Side::B]]);
            pair[Side::B] = second;
        }
    }
    pairs.extend(found);
}

/// For each atom that has the global name of a lone atom of the other side, that atom.
fn namesakes(this: &Graph, other: &Graph, lone: &[usize]) -> HashMap<usize, usize> {
    let name = |&atom: &usize| Some((other.symbol(atom).filter(|it| !it.local)?.name, atom));
    let mut names: HashMap<_, _> = lone.iter().filter_map(name).collect();
    let symbols = this.image.symbols.iter().filter(|it| it.home == Home::Section && !it.local);
    let namesakes = symbols.filter_map(|symbol| {
        let lone = names.remove(symbol.name)?;
        let atom = this.layout.index_at(symbol.address).filter(|&it| this.atom(it).start == symbol.address)?;
        (this.atom(atom).kind == other.atom(lone).kind).then_some((atom, lone))
    });
    namesakes.collect()
}
