//! Programs whose layout no small recipe reaches.

use crate::tally::Outcome;
use crate::trial::Sort;
use crate::{Settings, setting, target, trial};
use rayon::prelude::*;

/// The seed, the target, and whether it has siblings.
const PROGRAMS: [(u64, &str, bool); 44] = [
    // The nodes of a list lie just before a vtable.
    (3_400_077, "x86_64", false),
    // The edit claims an array of zeros first, so the address that its owner takes passes for a base.
    (6_000_072, "x86_64", true),
    // Only a thing far before a base agrees with it.
    (6_100_114, "x86_64", true),
    // A loop walks down to the start of an array, which is the end of a variable that stays.
    (6_500_080, "x86_64", true),
    // The edit claims a thread-local array of a scalar's size first, which its owner indexes.
    (6_800_064, "x86_64", true),
    // The edit writes the last field of one of two objects that trade places, and another use cuts only one of them.
    (6_900_048, "x86_64", true),
    // The owners of two tables take the address of the second word, and read back from there.
    (6_900_080, "aarch64", true),
    // The edit indexes from the second byte of an array.
    (6_900_088, "x86_64", true),
    // A loop walks rows from a piece of four bytes.
    (7_000_056, "x86_64", true),
    // The end of a constant table is only handed on.
    (7_000_104, "x86_64", true),
    // A thread-local array seems to leave a hole on each side.
    (7_000_152, "x86_64", true),
    // A pointer past the start of an array is made from what passes for the end of another.
    (7_100_642, "aarch64", true),
    // The base of `table[digit - '0']` starts something else.
    (7_110_210, "x86_64", true),
    // The last field of a struct has a value, so its vacancy is no padding.
    (7_110_244, "x86_64", true),
    // The base of `rows[i - 1].count` lies in the zeros of an array that stays.
    (7_110_489, "x86_64", true),
    // The end of a section is indexed backwards.
    (7_110_599, "x86_64", true),
    // A base lies in a pointer that reads as text.
    (7_110_676, "x86_64", true),
    // The base of the next table lies in the vacancy of a last entry.
    (7_110_715, "x86_64", true),
    // A base is the start of a scalar on one side.
    (7_110_848, "x86_64", true),
    // The edit writes a field of another object with the same vtable.
    (7_111_015, "x86_64", true),
    // All that leads to three arrays of zeros is bases.
    (7_111_579, "x86_64", true),
    // The edit indexes the head of a table whose owner has only a base.
    (7_111_991, "x86_64", true),
    // A loop counts up to the field of a row past its table.
    (7_112_673, "x86_64", true),
    // The loops of two owners start at different fields.
    (7_120_565, "x86_64", true),
    // The end of a table is the start of a third of its sort.
    (7_120_815, "x86_64", true),
    // The zeros of an entry run on into the hole that it leaves.
    (7_121_969, "x86_64", true),
    // A number hides the vacancy of a last entry.
    (7_122_860, "x86_64", true),
    // `table[i - 1]` takes the start of another table on each side, which is the end of a thing that stays.
    (7_130_145, "x86_64", true),
    // The end of a named table is a string, or a named constant that nothing uses.
    (7_140_162, "x86_64", true),
    // An entry of zeros moves as far as the head of a third table.
    (7_100_104, "x86_64", true),
    // All that leads to three tables with one value each is bases.
    (7_120_318, "x86_64", true),
    // A base cuts off the last byte of the table whose end is handed on, and another lies in the GOT.
    (7_121_098, "x86_64", true),
    // The base of `rows[i - 1].count` comes before tables whose owners read narrower fields.
    (7_122_145, "x86_64", true),
    // A pointer to the last of a table's zeros is only handed on.
    (7_122_198, "x86_64", true),
    // The last entry of a table follows what a base cut off its head.
    (7_200_112, "x86_64", true),
    // The base of `rows[i - 1].count` lies before a section, whose first table is used from its second field.
    (7_310_109, "x86_64", true),
    // The edit writes an entry of zeros in an array that only bases lead to.
    (7_310_115, "x86_64", true),
    // Two structs differ only in their first fields.
    (7_310_532, "x86_64", true),
    // Two arrays move by the size of one, so the base of the second stays as that of the first.
    (7_400_269, "x86_64", false),
    // The last entry of a short table follows a head that only bases lead to.
    (7_800_276, "x86_64", true),
    // The owner of one table starts at the second field of a row, in position-independent code.
    (7_800_348, "x86_64", true),
    // An equal word of a table leads to a wide string on one side, and to the terminator of another on the other.
    (7_900_139, "aarch64", false),
    // The bases of two named arrays lie in their padding, and no use can be traced.
    (7_920_036, "i386", true),
    // An entry becomes the empty string, which follows another string of its table.
    (8_000_018, "aarch64", false),
];

#[test]
fn rare_layouts_are_never_calm() {
    let settings = Settings::read("x86_64,aarch64,i386");
    // A run with a seed measures other programs.
    if setting("SEED").is_some() || !settings.has_tools() {
        return;
    }
    let is_wrong = |&&(seed, name, has_siblings): &&(u64, &str, bool)| {
        let tally = trial::run(&settings, target(name), seed, Sort { has_siblings, is_uncommon: false });
        tally.total(Outcome::Caught) == 0 || tally.total(Outcome::FalseCalm) + tally.total(Outcome::NoReport) > 0
    };
    let wrong: Vec<_> = PROGRAMS.par_iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:?} are kept in {}", settings.keep.display());
}
