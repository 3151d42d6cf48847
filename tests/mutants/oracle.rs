//! Decides, from the readers' output alone, whether a mutant means what its original does.

use crate::context;
use crate::excuses::{self, Setting};
use crate::mutation::Mutation;
use crate::padding::Padding;
use crate::subjects::Subject;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// For each mutant, the lines that show a change of meaning.
pub fn objections(subject: &Subject, original: &[u8], mutants: &[Mutation]) -> Vec<Vec<String>> {
    let directory = tempfile::tempdir().unwrap();
    let write = |(index, bytes): (usize, Vec<u8>)| {
        let name = format!("mutant{index:05}");
        std::fs::write(directory.path().join(&name), bytes).unwrap();
        name
    };
    let files: Vec<_> = [original.to_vec()]
        .into_iter()
        .chain(mutants.iter().map(|mutation| mutation.apply(original)))
        .enumerate()
        .map(write)
        .collect();
    let mut objections = vec![Vec::new(); mutants.len()];
    let bytes: Vec<_> = mutants.iter().map(|mutation| context::of_byte(original, mutation.at as u64)).collect();
    let mut padding = Padding::default();
    for reader in subject.readers {
        let texts: Vec<_> = reader.read(directory.path(), &files).iter().map(|text| with_places(text)).collect();
        assert!(!texts[0].contains("error: "), "{} cannot read {}:\n{}", reader.name, subject.name, texts[0]);
        let expected = lines(&texts[0]);
        if reader.name == "code" {
            padding = Padding::new(&expected);
        }
        let contexts = context::of_lines(&expected);
        for ((text, byte), objections) in texts[1..].iter().zip(&bytes).zip(&mut objections) {
            if text.trim() == texts[0].trim() {
                continue;
            }
            let meaning = |&(at, line): &(usize, &str)| {
                let context = &contexts[at.min(contexts.len().saturating_sub(1))];
                let setting = Setting { subject: &subject.name, reader: reader.name, byte, context, padding: &padding };
                Some((context, excuses::meaning(&setting, line)?))
            };
            let [lost, gained] =
                changes(&expected, &lines(text)).map(|side| side.iter().filter_map(meaning).collect::<Vec<_>>());
            let text = |side: &[(&String, String)], at: usize| side.get(at).map(|entry| entry.1.clone());
            if let Some(first) = (0..lost.len().max(gained.len())).find(|&at| text(&lost, at) != text(&gained, at)) {
                for (sign, side) in [('-', lost), ('+', gained)] {
                    let shown = side.iter().skip(first).take(2);
                    objections.extend(
                        shown.map(|(context, line)| format!("{} ({byte}) [{context}] {sign} {line}", reader.name)),
                    );
                }
            }
        }
    }
    objections
}

/// Spells the symbol of an ELF relocation as its section and value, where nothing but its place counts:
/// if it is local, or if debug information or an unwind table refers to it.
fn with_places(text: &str) -> String {
    let table = text.split_once("\nSymbols [\n").filter(|_| text.contains("\nElfHeader {")).map_or("", |parts| parts.1);
    let symbols: Vec<_> = table.split("\n]").next().unwrap_or_default().split("  Symbol {\n").skip(1).collect();
    let mut section = "";
    let line = |line| {
        section = str::strip_prefix(line, "  Section (").unwrap_or(section);
        let place = || {
            let index = line.strip_prefix("      Symbol: ")?.rsplit('(').next()?.strip_suffix(')')?;
            let symbol = symbols.get(index.parse::<usize>().ok().filter(|_| !section.contains(".dyn"))?)?;
            let field = |name| symbol.lines().find_map(|line| line.trim().strip_prefix(name));
            let describes = ["debug_", "eh_frame", "exidx"].iter().any(|name| section.contains(name));
            let (home, value) = (field("Section: ")?, field("Value: ")?);
            let is_place = !home.starts_with("Undefined") && (describes || field("Binding: ")?.starts_with("Local"));
            (is_place && !section.contains(".plt")).then(|| format!("      Symbol: at {value} in {home} ({index})"))
        };
        place().unwrap_or_else(|| line.to_owned()) + "\n"
    };
    text.lines().map(line).collect()
}

/// Leaves out the rows of unwind rules that repeat the one before, or that lie past their function's end.
fn lines<'t>(text: &'t str) -> Vec<&'t str> {
    let hex = |digits: &str| u64::from_str_radix(digits.trim().trim_start_matches("0x"), 16).ok();
    let (mut end, mut initial, mut last) = (None, "", "");
    let says_something = |line: &&'t str| {
        if line.starts_with('0') && line.contains(" FDE ") {
            (end, last) = (line.rsplit("...").next().and_then(hex), initial);
        }
        initial = line.strip_prefix("  CFA").unwrap_or(initial);
        match line.strip_prefix("  0x").and_then(|row| row.split_once(": CFA")) {
            Some((address, _)) if end.is_some() && hex(address) >= end => false,
            Some((_, rules)) => rules != std::mem::replace(&mut last, rules),
            None => !line.is_empty(),
        }
    };
    let mut lines: Vec<_> = text.lines().collect();
    // Of two rows at one address, the later holds.
    let address = |line: &'t str| line.strip_prefix("  0x")?.split_once(": CFA").map(|row| row.0);
    lines.reverse();
    lines.dedup_by(|earlier, later| address(earlier).is_some() && address(earlier) == address(later));
    lines.into_iter().rev().filter(says_something).collect()
}

/// The lines that only one side has, each with its position in the original.
fn changes<'t>(old: &[&'t str], new: &[&'t str]) -> [Vec<(usize, &'t str)>; 2] {
    let (mut lost, mut gained) = (Vec::new(), Vec::new());
    if old.len() == new.len() && old.iter().zip(new).filter(|(a, b)| a != b).count() < 50 {
        let differing = || (0..old.len()).filter(|&at| old[at] != new[at]);
        return [old, new].map(|side| differing().map(|at| (at, side[at])).collect());
    }
    for (tag, from, to) in capture_diff_slices(Algorithm::Myers, old, new).iter().map(|step| step.as_tag_tuple()) {
        if tag != DiffTag::Equal {
            lost.extend(from.clone().map(|at| (at, old[at])));
            let place = |nth: usize| (from.start + nth).min(from.end.saturating_sub(1));
            gained.extend(new[to].iter().enumerate().map(|(nth, &line)| (place(nth), line)));
        }
    }
    [lost, gained]
}
