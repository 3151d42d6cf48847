//! Decides what two inputs are, and hands them to the comparer for their kind.

mod archive;
mod binary;
mod bytecode;
mod bytes;
#[cfg(feature = "packages")]
mod firmware;
mod ir;
#[cfg(feature = "packages")]
mod package;
mod queue;
mod renames;
mod stages;
mod text;
mod tree;
mod universal;

use crate::input::{Budget, Contents, Input};
use crate::model::difference::InContainer;
use crate::model::{Class, Draft, Error, Kind, Options, Report};
use crate::util::{SIDES, Side};
#[cfg(feature = "packages")]
use package::is_packed;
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
    #[cfg(feature = "packages")]
    let symbols = package::Symbols::given(options);
    #[cfg(feature = "packages")]
    let options = symbols.as_ref().map_or(options, |found| &found.options);
    let mut report = match [is_directory(paths[0])?, is_directory(paths[1])?] {
        #[cfg(feature = "packages")]
        [true, true] if let Some(report) = package::layouts(paths, &in_full(options))? => report,
        [true, true] => tree::compare(paths, &in_full(options))?,
        [false, false] => {
            let contents = [open(paths[0])?, open(paths[1])?];
            if options.shard.is_some() && !contents.iter().all(|data| is_packed(data)) {
                return Err(Error::ShardOfFile);
            }
            given(
                SIDES.map(|side| Input { data: &contents[side], path: Some(paths[side]), map: Some(&contents[side]) }),
                options,
            )
        }
        [first, _] => {
            let side = Side::second_if(first);
            let unlike = Error::Unlike { directory: paths[side.other()].into(), file: paths[side].into() };
            #[cfg(feature = "packages")]
            let report = {
                let contents = open(paths[side])?;
                package::against_directory(
                    Input { data: &contents, path: None, map: Some(&contents) },
                    paths,
                    side,
                    &in_full(options),
                )?
            };
            #[cfg(not(feature = "packages"))]
            let report = None;
            report.ok_or(unlike)?
        }
    };
    // A package that cannot be opened has no entries to share out, and each shard says so.
    if options.shard.is_some() && report.shard.is_none() && !report.findings.iter().any(|it| it.kind == Kind::Damage) {
        return Err(Error::ShardOfFile);
    }
    report.inputs = Some(paths.map(|path| path.display().to_string()));
    if options.progress.is_cancelled() { Err(Error::Cancelled) } else { Ok(report.concluded(options)) }
}

/// Compares two files that are in memory. Their debug files are looked for only in the options' directories.
pub fn compare_bytes(a: &[u8], b: &[u8], options: &Options) -> Report {
    #[cfg(feature = "packages")]
    let symbols = package::Symbols::given(options);
    #[cfg(feature = "packages")]
    let options = symbols.as_ref().map_or(options, |found| &found.options);
    given([a, b].map(|data| Input { data, path: None, map: None }), options).concluded(options)
}

/// Which findings one screen shows depends on the other files, so none is left brief.
fn in_full(options: &Options) -> Options {
    Options { brief: false, ..options.clone() }
}

#[cfg(not(feature = "packages"))]
fn is_packed(_: &[u8]) -> bool {
    false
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
    budget: &'b Budget,
    /// Those by which patterns know files that lie in no other.
    #[cfg_attr(not(feature = "packages"), expect(dead_code, reason = "patterns reach only into packages"))]
    names: &'b [&'b Path],
}

impl<'b> Nesting<'b> {
    fn outermost(budget: &'b Budget, names: &'b [&'b Path]) -> Self {
        Nesting { depth: 0, budget, names }
    }

    fn deeper(self) -> Option<Self> {
        (self.depth < crate::util::limits::CONTAINER_NESTING).then_some(Nesting {
            depth: self.depth + 1,
            names: &[],
            ..self
        })
    }

    /// Which part passes a limit depends on the threads, so nothing else is told.
    fn within_budget(self, report: Report) -> Report {
        let Some(limit) = self.budget.passed() else { return report };
        let refusal = Draft::new(Class::Unknown, Kind::Damage, "package", InContainer::TooLarge(limit));
        Report { shard: report.shard, ..Report::from_iter([refusal]) }
    }
}

/// Compares two files that lie in no other.
fn outermost(inputs: [Input; 2], place: Place, names: &[&Path], options: &Options) -> Report {
    let budget = Budget::for_size(inputs[0].data.len() + inputs[1].data.len());
    let nesting = Nesting::outermost(&budget, names);
    nesting.within_budget(files(inputs, place, nesting, options))
}

fn given(inputs: [Input; 2], options: &Options) -> Report {
    // The first findings are not the ones shown if the gate waives them.
    let brief = options.brief && !options.gate.waives();
    let names: Vec<_> = inputs.iter().filter_map(|input| Some(Path::new(input.path?.file_name()?))).collect();
    outermost(inputs, Place::Given, &names, &Options { brief, ..options.clone() })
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
        #[cfg(feature = "packages")]
        _ if let Some(report) = firmware::beside_originals(inputs, options) => Some(report),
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
