//! Sentences about files, archives and trees.

use crate::model::difference::InContainer;

pub fn summary(difference: &InContainer, _subject: &str) -> String {
    match *difference {}
}
