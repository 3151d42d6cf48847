//! Colour refinement: telling the nodes of two graphs apart by their neighbours, as linkers do to fold code.

/// For each side, a digest of each node.
pub type Colours = [Vec<u64>; 2];

/// Recolours both graphs until no class splits. `next` must give each node a digest of its own colour and those of its
/// neighbours. Says whether that took at most `rounds`, so that equal colours show nodes that nothing tells apart.
pub fn refine(mut colours: Colours, rounds: usize, mut next: impl FnMut(&Colours) -> Colours) -> (Colours, bool) {
    let (mut classes, mut distinct) = (0, foldhash::HashSet::<u64>::default());
    let is_settled = (0..rounds).any(|_| {
        colours = next(&colours);
        distinct.clear();
        distinct.extend(colours.iter().flatten());
        std::mem::replace(&mut classes, distinct.len()) == distinct.len()
    });
    (colours, is_settled)
}
