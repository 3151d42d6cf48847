//! Sentences about code, data, symbols and sections.

use crate::model::difference::InProgram;

pub fn summary(difference: &InProgram, _subject: &str) -> String {
    match *difference {}
}
