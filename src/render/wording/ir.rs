//! Sentences about LLVM IR.

use crate::model::difference::InIr;

pub fn summary(difference: &InIr, _subject: &str) -> String {
    match *difference {}
}
