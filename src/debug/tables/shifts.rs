//! Lines inserted in a source file, as one finding for that file.

use crate::debug::matching::outcome::Shift;
use crate::model::difference::InDebug;
use crate::model::{Class, Clue, Draft, Kind, Line, Source};
use crate::util::paths::base_name;
use crate::util::text::lossy;
use std::collections::{BTreeMap, BTreeSet};

/// The findings, and the subjects whose own line findings they replace.
pub fn sum_up<'s>(shifts: impl Iterator<Item = &'s Shift>) -> (Vec<Draft>, BTreeSet<&'s str>) {
    let mut by_file = BTreeMap::<&str, BTreeSet<([u64; 2], &str, bool)>>::new();
    for shift in shifts {
        by_file.entry(&shift.file).or_default().insert((shift.lines, &shift.subject, shift.in_rows));
    }
    let (mut drafts, mut replaced) = (Vec::new(), BTreeSet::new());
    for (file, shifts) in by_file {
        let shifts = Vec::from_iter(shifts);
        let ([from, to], subject, in_rows) = shifts[0];
        let source = Some(Source { path: file.to_owned(), line: from });
        if shifts.len() == 1 {
            let draft = || {
                Draft::debug(Class::Semantic, Kind::Declaration, subject, InDebug::Line)
                    .source(source)
                    .values([from, to].map(|line| format!("line {line}")))
            };
            drafts.extend((!in_rows).then(draft));
            continue;
        }
        replaced.extend(shifts.iter().filter(|shift| shift.2).map(|shift| shift.1));
        let distance = |shift: &([u64; 2], &str, bool)| shift.0[1].wrapping_sub(shift.0[0]) as i64;
        let steps = shifts.chunk_by(|a, b| distance(a) == distance(b)).map(|run| {
            let subjects: BTreeSet<_> = run.iter().map(|shift| shift.1).collect();
            Line::note(format!(
                "from line {}, by {:+}, such as {}",
                run[0].0[0],
                distance(&run[0]),
                subjects.into_iter().take(3).collect::<Vec<_>>().join(", ")
            ))
        });
        let name = lossy(base_name(file.as_bytes()));
        let draft = Draft::debug(Class::Semantic, Kind::LineShift, &name, InDebug::Shift(distance(&shifts[0])));
        let draft = draft.source(source).details(steps.take(200));
        // Lines that pass each other were not merely pushed down.
        drafts.push(if shifts.is_sorted_by_key(|shift| shift.0[1]) { draft.clue(Clue::Shifted(name)) } else { draft });
    }
    (drafts, replaced)
}
