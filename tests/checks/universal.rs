use crate::support::{Scratch, failing, gist};
use dwarfdiff::Class::{Ordering, Semantic, Unknown};
use dwarfdiff::Kind;

#[test]
fn slices_pair_by_processor() {
    let scratch = Scratch::new();
    scratch.fixture("universal.o").fixture("universal-changed.o").fixture("universal-intel.o");
    let report = scratch.compare("universal.o", "universal-changed.o", "");
    let slices: Vec<_> = failing(&report).iter().map(|finding| finding.member.as_deref()).collect();
    assert_eq!(slices, [Some("arm64")]);
    assert_eq!(gist(&scratch.compare("universal.o", "universal-intel.o", "")), [(Semantic, Kind::File, "arm64")]);

    let mut permuted = scratch.read("universal.o");
    permuted[8..48].rotate_left(20);
    let report = scratch.write("permuted.o", permuted).compare("universal.o", "permuted.o", "");
    assert_eq!(gist(&report), [(Ordering, Kind::Layout, "slices")]);
}

#[test]
fn bytes_outside_the_slices_are_unknown() {
    let scratch = Scratch::new();
    let whole = scratch.fixture("universal.o").read("universal.o");
    scratch.write("longer.o", [&whole[..], b"payload"].concat());
    assert_eq!(gist(&scratch.compare("universal.o", "longer.o", "")), [(Unknown, Kind::File, "slices")]);

    let mut circular = whole;
    circular[16..20].fill(0);
    assert_eq!(scratch.write("circular.o", circular).compare("universal.o", "circular.o", "").verdict, Unknown);
}
