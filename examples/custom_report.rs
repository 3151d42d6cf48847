//! A report of your own: how many findings of each class and kind each file has, as a table.
//!
//!     cargo run --example custom_report -- one/ two/

use dwarfdiff::Options;
use std::cmp::Reverse;
use std::collections::BTreeMap;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [a, b] = &paths[..] else { return Err("usage: custom_report A B".into()) };
    let mut options = Options::default();
    options.exclude.push("*.log".parse()?);
    let report = dwarfdiff::compare_paths(a, b, &options)?;

    let mut counts = BTreeMap::<_, usize>::new();
    for finding in &report.findings {
        let file = finding.file.as_deref().unwrap_or("-");
        *counts.entry((Reverse(finding.class), finding.kind, file)).or_default() += 1;
    }
    for ((Reverse(class), kind, file), count) in counts {
        // Names come from the inputs, and may hold anything.
        println!("{count:>6}  {class:<10}  {kind:<16}  {}", file.escape_debug());
    }
    Ok(())
}
