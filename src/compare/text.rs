//! Two text files.

use crate::explain;
use crate::input::{Input, nature};
use crate::model::difference::InContainer;
use crate::model::{Class, Draft, Kind, Line, Options, Place, Reason, Report};
use crate::util::align::align;
use crate::util::text::count;

/// Lines on each side that are aligned, from the first that differs.
const ALIGNED: usize = 2000;
const SHOWN: usize = 60;
/// Bytes of a line that are shown before its first difference.
const LEAD: usize = 100;
const WIDTH: usize = 400;

/// Gives `None` unless both are text. `class` is that of a change which no path mapping explains.
pub fn compare(inputs: [Input; 2], class: Class, options: &Options) -> Option<Report> {
    if inputs[0].data == inputs[1].data {
        return Some(Report::default());
    }
    let texts = [nature::as_text(inputs[0].data)?, nature::as_text(inputs[1].data)?];
    let is_mapped = crate::util::paths::same_under(&options.path_maps, inputs.map(|input| input.data));
    let (class, kind) = if is_mapped { (Class::Metadata, Kind::Path) } else { (class, Kind::File) };
    // A date has spaces in it, and a path is told best by itself.
    let reason = sole_reason(texts, &['\n']).or_else(|| sole_reason(texts, &['\n', ' ', '"', ':', '=']));
    let draft = Draft::new(class, kind, "contents", InContainer::Text { is_mapped });
    Some(Report::from_iter([draft.details(short_diff(texts)).because(reason)]))
}

/// The one cause, such as a build directory, that explains every differing piece of two texts.
fn sole_reason(texts: [&str; 2], separators: &[char]) -> Option<Reason> {
    let [a, b] = texts.map(|text| text.split_inclusive(separators));
    let differing: Vec<_> = a.clone().zip(b.clone()).filter(|(a, b)| a != b).take(ALIGNED).collect();
    let is_short = |(a, b): &(&str, &str)| a.len().max(b.len()) <= WIDTH;
    if a.count() != b.count() || differing.len() == ALIGNED || !differing.iter().all(is_short) {
        return None;
    }
    explain::sole_reason(differing.into_iter().map(|(a, b)| [a, b]), Place::TextFiles)
}

fn short_diff(texts: [&str; 2]) -> Vec<Line> {
    let [a, b] = texts.map(|text| text.split_inclusive('\n'));
    let equal = a.clone().zip(b.clone()).take_while(|(a, b)| a == b).count();
    let lines = [a, b].map(|lines| lines.skip(equal.saturating_sub(2)).take(ALIGNED).collect::<Vec<_>>());
    let mut rows = align(&lines[0], &lines[1]);
    let cut = lines.iter().any(|lines| lines.len() == ALIGNED);
    // The lines before the cut may have their match behind it.
    if let Some(last) = rows.iter().rposition(|row| !row.contains(&None)).filter(|&last| cut && last > 2) {
        rows.truncate(last + 1);
    }

    let [first_a, first_b] =
        lines.each_ref().map(|lines| lines.get(equal.min(2)).map_or("".bytes(), |line| line.bytes()));
    let lead = first_a.zip(first_b).take_while(|(a, b)| a == b).count().saturating_sub(LEAD);
    let mut diff = vec![Line::note(format!("the first difference is in line {}", equal + 1))];
    diff.extend(Line::hunks(&rows, |side, at| {
        let line = lines[side][at];
        let mut text = line.strip_suffix('\n').map_or_else(|| format!("{line} (no newline at the end)"), str::to_owned);
        // In a long line, the difference may lie beyond the width.
        if at == equal.min(2) && lead > 0 {
            text.replace_range(..text.floor_char_boundary(lead), "…");
        }
        if let Some((end, _)) = text.char_indices().nth(WIDTH) {
            text.replace_range(end.., "…");
        }
        text
    }));
    if diff.len() > SHOWN {
        let more = count(diff.split_off(SHOWN).len(), "more line");
        diff.push(Line::note(format!("… {}{more}", if cut { "at least " } else { "" })));
    } else if cut {
        diff.push(Line::note(format!("… only the next {ALIGNED} lines were aligned")));
    }
    diff
}
