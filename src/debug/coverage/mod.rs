//! What a debugger loses and gains between two builds. It goes by the source, so the code may differ freely.

mod census;

use super::canonical::attributes::Debug;
use super::read::units::Companions;
use crate::model::difference::InDebug;
use crate::model::{Class, Coverage, CoverageTotals, Covered, Draft, InlinedCalls, Kind, Line, LineCoverage};
use crate::model::{Percent, Source, VariableCoverage};
use crate::program::Program;
use crate::runtime::names::demangle;
use crate::util::paths::base_name;
use crate::util::sequence::{Ties, both, both_in_parallel, pair_by};
use crate::util::text::lossy;
use crate::util::{SIDES, Side};
use census::{Census, Declared};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The coverage of all functions, if either side has debug information.
pub fn of_all<'a>(program: &'a Program<'a>, companions: &'a [Companions; 2]) -> Option<Coverage> {
    let debugs = both_in_parallel(|side| Debug::new(program.images()[side], &program.places[side], &companions[side]));
    let censuses = both_in_parallel(|side| {
        let entries = &debugs[side].units.entries;
        let mut census =
            count(&debugs[side], true, |unit| entries[unit].signature().is_none() && !entries[unit].is_alternate);
        census.unread += debugs[side].units.errors.len() as u64;
        census
    });
    let names = FileNames::new(&censuses);
    let mut variables = variables(&censuses, &names);
    let totals = both(|side| CoverageTotals {
        mean: Percent::mean(variables.iter().map(|variable| (variable.bytes[side].share(), 1))),
        unlocated: variables.iter().filter(|variable| variable.bytes[side].covered == 0).count() as u64,
        variables: censuses[side].described[0],
        parameters: censuses[side].described[1],
        calls: censuses[side].calls.values().sum(),
        lines: censuses[side].lines.values().map(|lines| lines.len() as u64).sum(),
    });
    let compared = variables.len() as u64;
    rank(&mut variables);
    debugs.iter().any(|debug| !debug.units.entries.is_empty()).then(|| Coverage {
        totals: Some(totals),
        compared,
        unread: censuses[0].unread + censuses[1].unread,
        variables,
        calls: calls(&censuses, &names),
        lines: lines(&censuses, &names),
        ..Coverage::default()
    })
}

/// The coverage of the variables that changed functions have on both sides, if it differs.
pub fn of_changes(debugs: &[Debug; 2], has_change: impl Fn(Side, usize) -> bool + Sync) -> Option<Coverage> {
    let censuses = both_in_parallel(|side| count(&debugs[side], false, |unit| has_change(side, unit)));
    let mut variables = variables(&censuses, &FileNames::new(&censuses));
    variables.retain(|variable| variable.bytes.iter().all(|bytes| bytes.scope > 0));
    let (compared, unread) = (variables.len() as u64, censuses[0].unread + censuses[1].unread);
    rank(&mut variables);
    (!variables.is_empty()).then(|| Coverage { compared, unread, variables, ..Coverage::default() })
}

/// A changed function answers for where its variables lie, but not for their having no place at all.
pub fn finding(changes: &Coverage) -> Option<Draft> {
    let lone = |variable: &VariableCoverage| {
        let having = Side::both().find(|&side| variable.bytes[side.other()].covered == 0)?;
        Some((having, format!("{}::{}", variable.function, variable.name)))
    };
    let lone: Vec<_> = changes.variables.iter().filter_map(lone).collect();
    let counts = both(|side| lone.iter().filter(|(having, _)| *having == side).count());
    let draft = Draft::debug(Class::Semantic, Kind::Coverage, "coverage", InDebug::Coverage(counts));
    (!lone.is_empty()).then(|| draft.details(lone.into_iter().map(|(side, name)| Line::on(side, name))))
}

fn count<'a>(debug: &Debug<'a>, is_whole: bool, is_wanted: impl Fn(usize) -> bool) -> Census<'a> {
    let units: Vec<_> = (0..debug.units.entries.len()).filter(|&unit| is_wanted(unit)).collect();
    units.into_par_iter().map(|unit| census::of_unit(debug, unit, is_whole)).reduce(Census::default, Census::merge)
}

/// For each base name, how many components tell its files apart. The rest of a path depends on the build.
struct FileNames<'c>(HashMap<&'c [u8], usize>);

impl<'c> FileNames<'c> {
    fn new(censuses: &'c [Census; 2]) -> Self {
        let mut depths = HashMap::<_, usize>::default();
        for census in censuses {
            let declaring = census.variables.keys().map(|variable| &variable.function.path);
            let paths: HashSet<_> = census.lines.keys().chain(declaring).collect();
            let mut paths: Vec<Vec<_>> = paths.iter().map(|path| path.rsplit(|&byte| byte == b'/').collect()).collect();
            paths.sort_unstable();
            for pair in paths.windows(2) {
                let shared = pair[0].iter().zip(&pair[1]).take_while(|(a, b)| a == b).count();
                let depth = depths.entry(pair[0][0]).or_default();
                *depth = shared.max(*depth);
            }
        }
        FileNames(depths)
    }

    fn of<'p>(&self, path: &'p [u8]) -> &'p [u8] {
        let depth = self.0.get(base_name(path)).copied().unwrap_or(0);
        &path[memchr::memrchr_iter(b'/', path).nth(depth).map_or(0, |slash| slash + 1)..]
    }

    /// What the instances of a template have in common, whichever compiler made them.
    fn function<'f>(&self, function: &'f Declared) -> (&'f [u8], &'f [u8]) {
        let arguments = memchr::memchr(b'<', function.name).filter(|_| !function.name.starts_with(b"operator"));
        (self.of(&function.path), &function.name[..arguments.unwrap_or(function.name.len())])
    }
}

/// Sums the entries of each key, and pairs them: on one line if they can be, and otherwise in the order of their lines.
/// Gives each pair's least entry and its sums.
fn paired<'e, Entry: Ord, Key: Ord + std::hash::Hash + Copy, Sum: Default + Copy>(
    entries: [&'e HashMap<Entry, Sum>; 2],
    key: impl Fn(&'e Entry) -> (Key, u64),
    add: impl Fn(&mut Sum, Sum),
) -> Vec<(&'e Entry, [Sum; 2])> {
    let mut lists = both(|side| {
        let mut sums = BTreeMap::new();
        for (entry, &more) in entries[side] {
            let (least, sum) = sums.entry(key(entry)).or_insert((entry, Sum::default()));
            *least = entry.min(*least);
            add(sum, more);
        }
        Vec::from_iter(sums)
    });
    let mut pairs = pair_by(&mut lists, Ties::InOrder, |_, (key, _)| Some(key));
    pairs.extend(pair_by(&mut lists, Ties::InOrder, |_, ((key, _), _)| Some(key)));
    let mut all: Vec<_> = pairs.into_iter().map(|[(_, (_, a)), (_, (entry, b))]| (entry, [a, b])).collect();
    for side in SIDES {
        let lone = |&(_, (entry, sum)): &(_, (&'e Entry, Sum))| {
            (entry, both(|it| if it == side { sum } else { Sum::default() }))
        };
        all.extend(lists[side].iter().map(lone));
    }
    all
}

fn title(function: &Declared) -> String {
    // The instances of a template are counted together, so no one's arguments are shown.
    let is_plain = function.linkage.starts_with(b"_Z") || function.linkage.starts_with(b"_R");
    let full = if is_plain { demangle(function.linkage) } else { lossy(function.name) };
    let mut depth = 0;
    let is_outside = |&c: &char| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0 && c != '>'
    };
    if full.starts_with('<') || full.contains("operator") { full } else { full.chars().filter(is_outside).collect() }
}

fn variables(censuses: &[Census; 2], names: &FileNames) -> Vec<VariableCoverage> {
    let entries = censuses.each_ref().map(|census| &census.variables);
    let pairs = paired(entries, |it| ((names.function(&it.function), it.name, it.is_parameter), it.line), Covered::add);
    let variable = |(variable, bytes): (&census::Variable, [Covered; 2])| VariableCoverage {
        function: if bytes[0].share() == bytes[1].share() { String::new() } else { title(&variable.function) },
        name: lossy(variable.name),
        parameter: variable.is_parameter,
        source: Source { path: lossy(&variable.function.path), line: variable.line },
        bytes,
    };
    pairs.into_par_iter().map(variable).collect()
}

/// Keeps those that differ, worst first.
fn rank(variables: &mut Vec<VariableCoverage>) {
    variables.retain(|variable| variable.bytes_lost() != 0);
    variables.sort_by_cached_key(|variable| Reverse(variable.bytes_lost()));
}

fn calls(censuses: &[Census; 2], names: &FileNames) -> Vec<InlinedCalls> {
    let entries = censuses.each_ref().map(|census| &census.calls);
    let mut pairs = paired(entries, |function| (names.function(function), function.line), |sum, more| *sum += more);
    pairs.retain(|(_, [a, b])| a != b);
    pairs.sort_by_key(|&(_, [a, b])| b as i64 - a as i64);
    let source = |function: &Declared| Source { path: lossy(&function.path), line: function.line };
    pairs.into_iter().map(|(it, counts)| InlinedCalls { function: title(it), source: source(it), counts }).collect()
}

fn lines(censuses: &[Census; 2], names: &FileNames) -> Vec<LineCoverage> {
    let mut files = BTreeMap::<_, [std::collections::BTreeSet<u64>; 2]>::new();
    for side in SIDES {
        for (path, lines) in &censuses[side].lines {
            files.entry(names.of(path)).or_default()[side].extend(lines);
        }
    }
    let files = files.into_iter().filter(|(_, [a, b])| a != b).map(|(path, [a, b])| LineCoverage {
        path: lossy(path),
        lost: a.difference(&b).copied().collect(),
        gained: b.difference(&a).copied().collect(),
    });
    let mut files: Vec<_> = files.collect();
    files.sort_by_key(|file| Reverse(file.lost.len()));
    files
}
