//! What people write or pass around: saved reports, policies, patterns and shards.

#![no_main]

use dwarfdiff::{Options, Pattern, Report, Shard};
use dwarfdiff_fuzz::{as_file, render, split, use_one_thread};
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: use_one_thread(), |data: &[u8]| {
    let files = split(data).map_or(vec![data], Vec::from);
    let reports: Vec<_> = files.iter().filter_map(|file| as_file(file, |path| Report::load(path).ok())).collect();
    if let Ok(mut report) = Report::merge(reports) {
        if let Ok(policy) = as_file(files[0], |path| Options::from_policy(path)) {
            let verdict = report.verdict;
            report = report.judged(policy.gate);
            assert_eq!(report.verdict, verdict, "a policy changes the verdict");
        }
        render(&report, data.len().is_multiple_of(2));
    } else if let Ok(text) = str::from_utf8(data) {
        arguments(text);
    }
});

fn arguments(text: &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    if let Ok(shard) = first.parse::<Shard>() {
        assert_eq!(shard.to_string().parse().ok(), Some(shard));
    }
    if let Ok(pattern) = first.parse::<Pattern>() {
        assert_eq!(pattern.as_str(), first);
        std::hint::black_box(pattern.matches(rest));
    }
}
