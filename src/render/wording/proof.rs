//! Sentences about functions that were proved to do the same.

use crate::model::difference::InProof;
use crate::util::text::count;

pub fn summary(InProof::Rewritten(rewrite): &InProof, subject: &str) -> String {
    let counted = |number, noun, how| (number > 0).then(|| format!("{} {how}", count(number, noun)));
    let ways = [
        rewrite.registers_renamed.then(|| "registers renamed".to_owned()),
        rewrite.operands_exchanged.then(|| "operands exchanged".to_owned()),
        counted(rewrite.inverted, "condition", "inverted"),
        counted(rewrite.encoded, "instruction", "encoded another way"),
        counted(rewrite.moved, "instruction", "moved"),
        counted(rewrite.moved_blocks, "block", "moved"),
    ];
    let ways: Vec<_> = ways.into_iter().flatten().collect();
    let how = if ways.is_empty() { "other jumps or padding".to_owned() } else { ways.join(", ") };
    format!("code of {subject} does the same, with {how}")
}
