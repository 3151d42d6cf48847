//! Decides what two inputs are, and hands them to the comparer for their kind.

mod archive;
mod binary;
mod bytecode;
mod bytes;
mod ir;
#[cfg(feature = "packages")]
mod package;
mod queue;
mod stages;
mod text;
mod tree;
mod universal;

use crate::input::Budget;
use crate::input::{Contents, Input};
use crate::model::{Class, Draft, Error, Options, Report};
use crate::util::SIDES;
use std::path::Path;

/// Compares two files, with the debug files that they name, or two directories.
pub fn compare_paths(a: impl AsRef<Path>, b: impl AsRef<Path>, options: &Options) -> Result<Report, Error> {
    let paths = [a.as_ref(), b.as_ref()];
    let unreadable = |path: &Path, source| Error::Read { path: path.into(), source };
    let is_directory = |path: &Path| path.metadata().map(|found| found.is_dir()).map_err(|why| unreadable(path, why));
    let open = |path: &Path| match Contents::open(path) {
        Ok(contents) if contents.is_empty() => Err(Error::Empty { path: path.into() }),
        opened => opened.map_err(|source| unreadable(path, source)),
    };
    let mut report = match [is_directory(paths[0])?, is_directory(paths[1])?] {
        // Which findings one screen shows depends on the other files, so none is left brief.
        [true, true] => tree::compare(paths, &Options { brief: false, ..options.clone() })?,
        [false, false] if options.shard.is_some() => return Err(Error::ShardOfFile),
        [false, false] => {
            let contents = [open(paths[0])?, open(paths[1])?];
            given(
                SIDES.map(|side| Input { data: &contents[side], path: Some(paths[side]), map: Some(&contents[side]) }),
                options,
            )
        }
        [first, _] => {
            let [directory, file] = if first { paths } else { [paths[1], paths[0]] }.map(Path::to_owned);
            #[cfg(feature = "packages")]
            let report = {
                let (contents, budget) = (open(&file)?, Budget::default());
                budget.allow_for(contents.len());
                package::against_directory(
                    &contents,
                    &directory,
                    crate::util::Side::second_if(first),
                    Nesting { depth: 0, budget: &budget },
                    options,
                )?
            };
            #[cfg(not(feature = "packages"))]
            let report = None;
            report.ok_or(Error::Unlike { directory, file })?
        }
    };
    report.inputs = Some(paths.map(|path| path.display().to_string()));
    if options.progress.is_cancelled() { Err(Error::Cancelled) } else { Ok(report.concluded(options)) }
}

/// Compares two files that are in memory. Their debug files are looked for only in the options' directories.
pub fn compare_bytes(a: &[u8], b: &[u8], options: &Options) -> Report {
    given([a, b].map(|data| Input { data, path: None, map: None }), options).concluded(options)
}

/// Where a pair of files was met.
#[derive(Clone, Copy)]
enum Place {
    Given,
    /// In a tree or a package.
    Installed,
    /// In an archive or a universal file.
    Member,
}

/// The containers around a pair of files.
#[derive(Clone, Copy)]
struct Nesting<'b> {
    depth: usize,
    #[cfg_attr(not(feature = "packages"), expect(dead_code, reason = "only packages are unpacked"))]
    budget: &'b Budget,
}

impl Nesting<'_> {
    fn deeper(self) -> Option<Self> {
        (self.depth < crate::util::limits::CONTAINER_NESTING).then_some(Nesting { depth: self.depth + 1, ..self })
    }
}

/// Compares two files that lie in no other.
fn outermost(inputs: [Input; 2], place: Place, options: &Options) -> Report {
    let budget = Budget::default();
    inputs.iter().for_each(|input| budget.allow_for(input.data.len()));
    files(inputs, place, Nesting { depth: 0, budget: &budget }, options)
}

fn given(inputs: [Input; 2], options: &Options) -> Report {
    // The first findings are not the ones shown if the gate waives them.
    let brief = options.brief && !options.gate.waives();
    outermost(inputs, Place::Given, &Options { brief, ..options.clone() })
}

fn files(inputs: [Input; 2], place: Place, nesting: Nesting, options: &Options) -> Report {
    let changed_text = match place {
        // Whoever names two text files has probably named the wrong ones.
        Place::Given => Some(Class::Unknown),
        Place::Installed => Some(Class::Semantic),
        Place::Member => None,
    };
    let understood = match () {
        #[cfg(feature = "packages")]
        _ if let Some(report) = package::compare(inputs, place, nesting, options) => Some(report),
        _ if let Some(report) = archive::compare(inputs, nesting, options) => Some(report),
        _ if let Some(report) = universal::compare(inputs, nesting, options) => Some(report),
        _ => binary::compare(inputs, options).or_else(|| ir::compare(inputs, options)),
    };
    let plain = || bytecode::compare(inputs).or_else(|| text::compare(inputs, changed_text?, options));
    let mut report = understood.or_else(plain).unwrap_or_else(|| bytes::compare(inputs));
    report.settle();
    report
}

/// Compares two members of archives or universal files.
fn members(inputs: [Input; 2], name: &str, nesting: Nesting, options: &Options) -> Report {
    let mut report = match nesting.deeper() {
        Some(inner) => files(inputs, Place::Member, inner, options),
        None => bytes::too_deep(inputs),
    };
    report.within_member(name);
    report
}

impl FromIterator<Draft> for Report {
    fn from_iter<Drafts: IntoIterator<Item = Draft>>(drafts: Drafts) -> Self {
        Report { findings: drafts.into_iter().map(|draft| draft.into()).collect(), ..Report::default() }
    }
}
