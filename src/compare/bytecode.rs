//! Python's `.pyc` files, whose header holds the time of their source.

use crate::input::Input;
use crate::model::difference::{Clock, InPackage};
use crate::model::{Class, Draft, Kind, Reason, Report};

/// Gives `None` unless they differ in that time alone.
pub fn compare(inputs: [Input; 2]) -> Option<Report> {
    let [a, b] = inputs.map(|input| match input.data {
        [version, 0x0d..=0x0f, b'\r', b'\n', 0, 0, 0, 0, rest @ ..] => {
            rest.split_first_chunk().map(|(time, code)| (u32::from_le_bytes(*time), (version, input.data[1], code)))
        }
        _ => None,
    });
    let (a, b) = a.zip(b).filter(|(a, b)| a.0 != b.0 && a.1 == b.1)?;
    let draft = Draft::new(Class::Metadata, Kind::Timestamp, "time of the source", InPackage::Statement);
    Some(Report::from_iter([draft
        .values([a.0, b.0].map(|time| time.to_string()))
        .because(Reason::Stamp(Clock::Bytecode))]))
}
