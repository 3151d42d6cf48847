//! The command. It uses only the library's public interface.

mod progress;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dwarfdiff::{Class, Format, Options, Style};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Says whether two builds differ in meaning or only in order, and what caused it.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The first build
    a: PathBuf,
    /// The second build
    b: PathBuf,
    /// The format of the report on standard output
    #[arg(long, default_value = "text", value_parser = keys(Format::ALL, Format::key))]
    format: Format,
    /// The mildest class that fails; `ordering` demands the same bytes
    #[arg(long, value_name = "CLASS", default_value = "unknown", value_parser = keys(&Class::ALL[1..], Class::key))]
    fail_on: Class,
    /// Show every finding in full
    #[arg(long)]
    all: bool,
    /// Two prefixes that stand for one directory, on either side; repeatable
    #[arg(long, value_name = "OLD=NEW", value_parser = path_map)]
    map_path: Vec<(String, String)>,
    /// Where to look for the first build's debug files; repeatable
    #[arg(long, value_name = "DIR")]
    debug_dir_a: Vec<PathBuf>,
    /// Where to look for the second build's debug files; repeatable
    #[arg(long, value_name = "DIR")]
    debug_dir_b: Vec<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<std::num::NonZeroUsize>,
}

fn keys<T>(all: &[T], key: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Send + Sync + std::str::FromStr<Err: std::error::Error + Send + Sync> + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(key)).try_map(|key| key.parse::<T>())
}

fn path_map(text: &str) -> Result<(String, String), &'static str> {
    let (old, new) = text
        .split_once('=')
        .filter(|(old, new)| !old.is_empty() && !new.is_empty())
        .ok_or("expected two prefixes, as OLD=NEW")?;
    Ok((old.to_owned(), new.to_owned()))
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|error| {
        let _ = writeln!(std::io::stderr(), "dwarfdiff: {error}");
        ExitCode::from(2)
    })
}

fn run(arguments: Arguments) -> Result<ExitCode, Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.jobs.map_or(0, usize::from))
        .use_current_thread()
        .build_global()?;
    let mut options = Options::default();
    options.path_maps = arguments.map_path;
    options.debug_dirs_a = arguments.debug_dir_a;
    options.debug_dirs_b = arguments.debug_dir_b;
    options.brief = arguments.format == Format::Text && !arguments.all;
    let report =
        progress::while_running(&options.progress, || dwarfdiff::compare_paths(&arguments.a, &arguments.b, &options))?;

    let mut style = Style::default();
    style.all = arguments.all;
    style.color = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    match anstream::stdout().write_all(report.render(arguments.format, style).as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the report: {error}").into())
        }
        _ => Ok(ExitCode::from(u8::from(report.verdict >= arguments.fail_on))),
    }
}
