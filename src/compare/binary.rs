//! Two objects or linked files, with the debug files that they name.

use crate::debug::companion;
use crate::image;
use crate::input::Input;
use crate::model::difference::InContainer;
use crate::model::{Class, Draft, Kind, Line, Options, Report};
use crate::util::Side;
use crate::util::sequence::both_in_parallel;
use rayon::prelude::*;

/// Gives `None` unless both are in a format that is understood.
pub fn compare(inputs: [Input; 2], options: &Options) -> Option<Report> {
    let same_bytes = inputs[0].data.len() == inputs[1].data.len()
        && inputs[0].data.par_chunks(1 << 22).zip(inputs[1].data.par_chunks(1 << 22)).all(|(a, b)| a == b);
    if same_bytes && !image::may_name_companions(inputs[0].data) {
        return Some(Report::default());
    }
    let store = companion::Store::default();
    let images = match both_in_parallel(|side| image::load(inputs[side].data)) {
        [Some(Ok(a)), Some(Ok(b))] => [a, b],
        _ if same_bytes => return Some(Report::default()),
        [None, _] | [_, None] => return None,
        loaded => {
            let reasons = Side::both()
                .filter_map(|side| Some(Line::on(side, loaded[side].as_ref()?.as_ref().err()?.to_string())));
            return Some(
                [Draft::new(Class::Unknown, Kind::Damage, "headers", InContainer::Headers).details(reasons)]
                    .into_iter()
                    .collect(),
            );
        }
    };
    let found = companion::find(inputs, images.each_ref(), options, &store);
    let notes = found.notes();
    let mut report = match same_bytes && found.same_bytes() {
        true => found.drafts.into_iter().collect(),
        false => super::stages::with_companions(images, found, options, &|| {
            inputs.iter().filter_map(|input| input.map).chain(store.iter()).for_each(|map| map.release())
        }),
    };
    report.notes.extend(notes);
    Some(report)
}
