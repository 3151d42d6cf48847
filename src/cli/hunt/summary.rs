//! The result of a hunt, for people and for programs.

use super::bisect::{Boundary, Culprit};
use super::compiler::Stage;
use super::heap::Effect;
use super::runner::{Group, Sample};
use super::shell::{self, printable};
use crate::Outcome;
use dwarfdiff::{Class, Format, Report, Style};
use serde_json::{Value, json};

pub struct Summary {
    pub groups: Vec<Group>,
    /// For each group, its comparison with the first.
    pub reports: Vec<Report>,
    pub effect: Effect,
    /// Where the variation begins and the difference there, or why that was not found.
    pub bisection: Option<Outcome<(Boundary, Report)>>,
}

impl Summary {
    /// The first of the groups that differ most from the first group, and its report.
    pub fn worst(&self) -> (usize, &Report) {
        let reports = self.reports.iter().enumerate();
        reports.rev().max_by_key(|(_, report)| report.verdict).expect("there is at least one run")
    }

    /// The class that decides the exit status. Outputs that vary are never `identical`.
    pub fn verdict(&self) -> Class {
        if self.groups.len() == 1 { Class::Identical } else { self.worst().1.verdict.max(Class::Ordering) }
    }

    pub fn text(&self, style: Style) -> String {
        let runs = self.runs();
        let mut lines = vec![match (self.groups.len(), runs) {
            (1, 1) => "no variation: there was only 1 run".to_owned(),
            (1, _) => format!("no variation: {runs} runs gave the same bytes"),
            (outputs, _) => format!("the output varies: {runs} runs gave {outputs} distinct outputs"),
        }];
        if !self.effect.shuffled.is_empty() {
            lines.push(format!("heap shuffled in: {}", shell::list(&self.effect.shuffled)));
        }
        lines.extend(self.effect.note.iter().map(|note| format!("note: {note}")));
        lines.extend(self.warning().map(|warning| format!("warning: {warning}")));

        lines.push(String::new());
        for (at, (group, report)) in self.groups.iter().zip(&self.reports).enumerate() {
            let runs = if group.seeds.len() == 1 { "1 run".to_owned() } else { format!("{} runs", group.seeds.len()) };
            let verdict = if at == 0 { String::new() } else { format!(", {} against output 1", report.verdict) };
            lines.extend(sample_lines(&format!("output {} ({runs}{verdict})", at + 1), &group.sample));
        }
        if self.groups.len() > 1 {
            let (at, report) = self.worst();
            lines.push(format!("\nOutput 1 against output {}:\n", at + 1));
            lines.push(report.render(Format::Text, style).trim_end().to_owned());
        }
        match &self.bisection {
            None => {}
            Some(Err(error)) => lines.push(format!("\nbisect: no pass was found: {error}")),
            Some(Ok((boundary, report))) => {
                lines.push(format!("\nbisect: {}", finding(boundary)));
                // With gcc, every pass has run.
                let is_whole = boundary.stage == Stage::Dumps;
                for (at, sample) in boundary.samples.iter().enumerate() {
                    let when = if is_whole { "with dumps" } else { "at that point" };
                    lines.extend(sample_lines(&format!("output {} {when}", at + 1), sample));
                }
                if is_whole {
                    return lines.join("\n") + "\n";
                }
                lines.push("\nThe difference at that point:\n".to_owned());
                lines.push(report.render(Format::Text, style).trim_end().to_owned());
            }
        }
        lines.join("\n") + "\n"
    }

    /// The worst comparison's report, with one more field, so that whatever reads reports reads this.
    pub fn json(&self) -> String {
        let group = |(group, report): (&Group, &Report)| {
            let mut value = sample_json(&group.sample);
            value["seeds"] = json!(group.seeds);
            value["verdict"] = json!(report.verdict);
            value
        };
        let bisect = self.bisection.as_ref().map(|bisection| match bisection {
            Err(error) => json!({ "error": error.to_string() }),
            Ok((boundary, report)) => json!({
                "summary": finding(boundary),
                "stage": boundary.stage,
                "pass": if let Culprit::Pass(pass) | Culprit::Dump(pass) = &boundary.culprit { Some(pass) } else { None },
                "passes": boundary.passes,
                "outputs": boundary.samples.each_ref().map(sample_json),
                "report": report,
            }),
        });
        let mut value = json!(self.worst().1);
        value["hunt"] = json!({
            "runs": self.runs(),
            "heap": self.effect,
            "warning": self.warning(),

            "outputs": self.groups.iter().zip(&self.reports).map(group).collect::<Vec<_>>(),
            "bisect": bisect,
        });
        format!("{value:#}\n")
    }

    /// Steady output says little where a build only links again, or copies from a cache.
    fn warning(&self) -> Option<&'static str> {
        let programs = self.effect.shuffled.len() + self.effect.not_shuffled.len();
        (self.groups.len() == 1 && programs > 1 && !self.effect.has_compiled).then_some(
            "no compiler was seen to read a source file. If the build reuses objects or a cache, \
             clean those in the command, as with sh -c 'make clean && make'",
        )
    }

    fn runs(&self) -> usize {
        self.groups.iter().map(|group| group.seeds.len()).sum()
    }
}

fn finding(boundary: &Boundary) -> String {
    let what = if boundary.stage == Stage::Ir { "the IR" } else { "the output" };
    match &boundary.culprit {
        Culprit::Pass(pass) => format!(
            "{what} first varies after {} on {} (pass {} of {}); one pass earlier, {} runs gave the same bytes",
            printable(&pass.name),
            printable(&pass.target),
            pass.number,
            boundary.passes,
            boundary.steady_runs,
        ),
        Culprit::Dump(pass) => format!(
            "the dump of {} is the first that varies{} (dump {} of {}); the dumps are kept beside each output",
            printable(&pass.name),
            if pass.target.is_empty() { String::new() } else { format!(", in function {}", printable(&pass.target)) },
            pass.number,
            boundary.passes,
        ),
        Culprit::Required => format!(
            "{what} varies even with every optional pass off: the cause is in the front end or in a required pass"
        ),
        Culprit::RequiredInBackEnd => "the IR is steady, and the output varies even with every optional pass off \
            in the back end: the cause is in a required pass, such as instruction selection or register allocation"
            .to_owned(),
    }
}

fn sample_lines(label: &str, sample: &Sample) -> [String; 2] {
    [format!("{label}: {}", shell::quote(&sample.path)), format!("  replay: {}", sample.replay)]
}

fn sample_json(sample: &Sample) -> Value {
    json!({ "path": sample.path.to_string_lossy(), "replay": sample.replay })
}
