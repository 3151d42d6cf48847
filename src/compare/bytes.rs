//! Two files of a kind that is not understood.

use crate::input::Input;
use crate::report::{Class, Draft, Kind, Line, Report};

pub fn compare(inputs: [Input; 2]) -> Report {
    let [a, b] = inputs.map(|input| input.data);
    let mut report = Report::default();
    if a != b {
        let at = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let draft = Draft::new(
            Class::Unknown,
            Kind::File,
            "contents",
            "the files are not of one known format, and their bytes differ",
        );
        let note = format!("{} and {} bytes, which first differ at offset {at:#x}", a.len(), b.len());
        report.findings.push(draft.details([Line::note(note)]).finding);
    }
    report
}
