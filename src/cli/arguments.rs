//! Arguments that every command that compares has.

use crate::Outcome;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dwarfdiff::{Class, Options};

#[derive(Args)]
pub struct Comparing {
    /// The mildest class that fails; `ordering` demands the same bytes [default: unknown]
    #[arg(long, value_name = "CLASS", value_parser = keys(&Class::ALL[1..], Class::key))]
    fail_on: Option<Class>,
    /// Admit no assumption: each finding that rests on one is at least `unknown`
    #[arg(long)]
    strict: bool,
    /// Two prefixes that stand for one directory, on either side; repeatable
    #[arg(long, value_name = "OLD=NEW", value_parser = path_map)]
    map_path: Vec<(String, String)>,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<std::num::NonZeroUsize>,
}

impl Comparing {
    /// Adds the arguments to a policy's options. It starts the threads, so it is called once.
    pub fn start_from(&self, mut options: Options) -> Outcome<Options> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, usize::from))
            .use_current_thread()
            .build_global()?;
        options.strict |= self.strict;
        options.path_maps.extend(self.map_path.iter().cloned());
        options.gate.fail_on = self.fail_on.unwrap_or(options.gate.fail_on);
        Ok(options)
    }
}

/// Parses one of an enum's keys, and lists them in the help.
pub fn keys<T>(all: &[T], key: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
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
