//! Sentences about debug information.

use crate::model::difference::InDebug;

pub fn summary(difference: &InDebug, _subject: &str) -> String {
    match *difference {}
}
