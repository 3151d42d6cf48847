//! Two text files.

use crate::Options;
use crate::input::{Input, nature};
use crate::report::{Class, Draft, Kind, Line, Report, align, count};

/// Lines on each side that are aligned, from the first that differs.
const ALIGNED: usize = 2000;
const SHOWN: usize = 60;
const WIDTH: usize = 400;

/// Gives `None` unless both are text. `class` is that of a change which no path mapping explains.
pub fn compare(inputs: [Input; 2], class: Class, options: &Options) -> Option<Report> {
    if inputs[0].data == inputs[1].data {
        return Some(Report::default());
    }
    let texts = [nature::as_text(inputs[0].data)?, nature::as_text(inputs[1].data)?];
    let draft = match same_but_for_paths(texts, options) {
        true => Draft::new(Class::Metadata, Kind::Path, "contents", "the text differs only in a mapped path"),
        false => Draft::new(class, Kind::File, "contents", "the text differs"),
    };
    Some(Report::from_iter([draft.details(short_diff(texts))]))
}

/// Whether the texts are equal but for prefixes that the options pair.
pub fn same_but_for_paths([mut a, mut b]: [&str; 2], options: &Options) -> bool {
    let pairs: Vec<_> = options.path_maps.iter().flat_map(|(old, new)| [(old, new), (new, old)]).collect();
    let after = |text: &str, prefix: &str| {
        let goes_on = |rest: &str| !prefix.ends_with('/') && rest.starts_with(|c: char| c.is_alphanumeric());
        text.strip_prefix(prefix).filter(|rest| !prefix.is_empty() && !goes_on(rest)).map(|_| prefix.len())
    };
    loop {
        let mapped = pairs.iter().filter_map(|(old, new)| after(a, old).zip(after(b, new))).max_by_key(|(a, b)| a + b);
        let (in_a, in_b) = match (mapped, a.chars().next(), b.chars().next()) {
            (Some(lengths), ..) => lengths,
            (None, Some(x), Some(y)) if x == y => (x.len_utf8(), y.len_utf8()),
            (None, x, y) => return x == y,
        };
        (a, b) = (&a[in_a..], &b[in_b..]);
    }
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

    let mut diff = vec![Line::note(format!("the first difference is in line {}", equal + 1))];
    diff.extend(Line::hunks(&rows, |side, at| {
        let line = lines[side][at];
        let mut text = line.strip_suffix('\n').map_or_else(|| format!("{line} (no newline at the end)"), str::to_owned);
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
