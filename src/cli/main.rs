//! The command. It uses only the library's public interface.

mod arguments;
mod compare;
mod delivery;
mod dump;
#[cfg(unix)]
mod endings;
mod hunt;
mod inputs;
mod manual;
mod merge;
mod output;
mod progress;

use clap::{Parser, Subcommand};
use std::io::Write;
use std::process::ExitCode;

/// What a command ends with: its exit status, or trouble, whose status is 2.
type Outcome<T = ExitCode> = Result<T, Box<dyn std::error::Error>>;

/// Says whether two builds differ in meaning or only in order, and what caused it.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(disable_help_subcommand = true, after_help = manual::EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    compare: compare::Compare,
}

#[derive(Subcommand)]
enum Command {
    /// Run a command under many heap layouts, to provoke and locate non-determinism
    Hunt(Box<hunt::Hunt>),
    /// Print a file's canonical form, in which order and addresses leave no trace
    Dump(dump::Dump),
    /// Join the JSON reports of shards, or render a saved report again
    Merge(merge::Merge),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::Man),
    /// Print the JSON Schema of the JSON report
    Schema,
}

fn main() -> ExitCode {
    #[cfg(unix)]
    endings::report_shrinking_inputs();
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => arguments.compare.run(),
        Some(Command::Hunt(command)) => command.run(),
        Some(Command::Dump(command)) => command.run(),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Man(command)) => command.run(),
        Some(Command::Schema) => manual::schema(),
    };
    outcome.unwrap_or_else(|error| {
        let _ = writeln!(std::io::stderr(), "dwarfdiff: {error}");
        ExitCode::from(2)
    })
}
