//! Sentences about functions that were proved to do the same.

use crate::model::difference::InProof;

pub fn summary(difference: &InProof, _subject: &str) -> String {
    match *difference {}
}
