//! Counts of right and wrong verdicts.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The programs behave differently, and the verdict is not calm.
    Caught,
    FalseCalm,
    /// The edit is harmless, and the verdict is calm.
    Admitted,
    FalseAlarm,
    NoReport,
}

const KEYS: [&str; 5] = ["caught", "false-calm", "admitted", "false-alarm", "no-report"];
const TITLES: [&str; 5] = ["target", "form", "edit", "option of the compiler", "option of the linker"];

impl Outcome {
    pub fn key(self) -> &'static str {
        KEYS[self as usize]
    }

    pub fn is_wrong(self) -> bool {
        !matches!(self, Outcome::Caught | Outcome::Admitted)
    }
}

#[derive(Default)]
pub struct Tally {
    pub programs: usize,
    /// Why builds of unedited programs failed, or did not run.
    pub unbuilt: Vec<String>,
    tables: [BTreeMap<String, [usize; KEYS.len()]>; TITLES.len()],
}

impl Tally {
    pub fn count(&mut self, rows: [&str; TITLES.len()], outcome: Outcome) {
        for (table, row) in self.tables.iter_mut().zip(rows) {
            table.entry(row.to_owned()).or_default()[outcome as usize] += 1;
        }
    }

    pub fn total(&self, outcome: Outcome) -> usize {
        self.tables[0].values().map(|counts| counts[outcome as usize]).sum()
    }

    pub fn differing(&self) -> usize {
        self.total(Outcome::Caught) + self.total(Outcome::FalseCalm)
    }

    pub fn add(&mut self, other: Tally) {
        self.programs += other.programs;
        self.unbuilt.extend(other.unbuilt);
        for (table, rows) in self.tables.iter_mut().zip(other.tables) {
            for (row, counts) in rows {
                table.entry(row).or_default().iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (title, table) in TITLES.into_iter().zip(&self.tables) {
            writeln!(out, "\n{title:36}{}", KEYS.map(|key| format!("{key:>13}")).concat())?;
            for (row, counts) in table {
                writeln!(out, "{row:36.36}{}", counts.map(|count| format!("{count:13}")).concat())?;
            }
        }
        writeln!(out, "\n{} programs, {} pairs that behave differently", self.programs, self.differing())?;
        writeln!(out, "{} builds of unedited programs failed or did not run", self.unbuilt.len())
    }
}
