//! The filling between functions, as the disassembler shows it in the original.

use regex::{Captures, Regex};
use std::ops::Range;
use std::sync::LazyLock;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new("0x([0-9a-f]+)").unwrap());

/// Runs of filler that no instruction falls into.
#[derive(Default)]
pub struct Padding(Vec<Range<u64>>);

fn instruction(line: &str) -> Option<(u64, &str)> {
    let (address, text) = line.split_once(':')?;
    Some((u64::from_str_radix(address.trim(), 16).ok()?, text.split_whitespace().next()?))
}

impl Padding {
    pub fn new(disassembly: &[&str]) -> Self {
        let (mut runs, mut start, mut is_reached) = (Vec::new(), None, true);
        for (address, name) in disassembly.iter().filter_map(|line| instruction(line)) {
            if name.starts_with("nop") || name == "int3" {
                start = start.or((!is_reached).then_some(address));
            } else {
                runs.extend(start.take().map(|start| start..address));
                is_reached = !["ret", "jmp", "hlt", "ud2"].iter().any(|end| name.starts_with(end));
            }
        }
        Padding(runs)
    }

    pub fn holds(&self, line: &str) -> bool {
        instruction(line).is_some_and(|(address, _)| self.0.iter().any(|run| run.contains(&address)))
    }

    /// Moves each address in a line that ends a stretch of padding back to the padding's start.
    pub fn clip(&self, line: &str) -> String {
        let clip = |found: &Captures| {
            let address = u64::from_str_radix(&found[1], 16).unwrap_or(0);
            let run = self.0.iter().find(|run| run.start < address && address <= run.end);
            format!("{:#x}", run.map_or(address, |run| run.start))
        };
        NUMBER.replace_all(line, clip).into_owned()
    }
}
