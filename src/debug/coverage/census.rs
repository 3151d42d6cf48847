//! Counts what one unit lets a debugger show.

use crate::debug::canonical::attributes::{Debug, Decoder};
use crate::debug::read::standard;
use crate::debug::read::units::DieId;
use crate::image::Reader;
use crate::model::Covered;
use foldhash::HashMap;
use gimli::{AttributeValue as Value, constants as dw};
use smallvec::SmallVec;
use std::rc::Rc;
use std::sync::Arc;

/// How many references are followed for one name.
const DEPTH: usize = 12;

type Die<'a> = gimli::DebuggingInformationEntry<Reader<'a>>;
/// Sorted and disjoint.
type Ranges = SmallVec<[(u64, u64); 8]>;

/// Something as its source declares it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Declared<'a> {
    pub name: &'a [u8],
    pub linkage: &'a [u8],
    pub path: Arc<[u8]>,
    pub line: u64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable<'a> {
    pub function: Declared<'a>,
    pub name: &'a [u8],
    pub line: u64,
    pub is_parameter: bool,
}

#[derive(Default)]
pub struct Census<'a> {
    pub variables: HashMap<Variable<'a>, Covered>,
    /// The sums over the DIEs of local variables, and of parameters.
    pub described: [Covered; 2],
    pub calls: HashMap<Declared<'a>, u64>,
    pub lines: HashMap<Arc<[u8]>, foldhash::HashSet<u64>>,
    pub unread: u64,
}

impl Census<'_> {
    pub fn merge(mut self, other: Self) -> Self {
        if self.variables.len() < other.variables.len() {
            return other.merge(self);
        }
        other.variables.into_iter().for_each(|(key, bytes)| self.variables.entry(key).or_default().add(bytes));
        self.described.iter_mut().zip(other.described).for_each(|(sum, more)| sum.add(more));
        other.calls.into_iter().for_each(|(key, count)| *self.calls.entry(key).or_default() += count);
        other.lines.into_iter().for_each(|(path, lines)| self.lines.entry(path).or_default().extend(lines));
        self.unread += other.unread;
        self
    }
}

/// An open unit, with its paths in a form that can be shared.
struct Open<'d, 'a> {
    decoder: Decoder<'d, 'a>,
    paths: Vec<Arc<[u8]>>,
}

/// A copy of a function, or a block in one.
struct Scope<'a> {
    depth: isize,
    ranges: Ranges,
    function: Declared<'a>,
    /// The variables of the function's abstract DIE that this copy has not yet described.
    omitted: Vec<DieId>,
}

struct Counter<'d, 'a> {
    debug: &'d Debug<'a>,
    open: HashMap<usize, Rc<Open<'d, 'a>>>,
    declared: HashMap<DieId, (Declared<'a>, bool)>,
    members: HashMap<DieId, Vec<DieId>>,
    census: Census<'a>,
}

/// Unless `is_whole`, it counts only the variables of functions that changed.
pub fn of_unit<'a>(debug: &Debug<'a>, unit: usize, is_whole: bool) -> Census<'a> {
    let (open, declared, members, census) = Default::default();
    let mut counter = Counter { debug, open, declared, members, census };
    let counted = counter.open(unit).and_then(|unit| {
        counter.dies(&unit.decoder, is_whole)?;
        if is_whole && !unit.decoder.entry.is_split() { counter.lines(&unit) } else { Ok(()) }
    });
    counted.map_or(Census { unread: 1, ..Census::default() }, |()| counter.census)
}

impl<'d, 'a> Counter<'d, 'a> {
    fn open(&mut self, index: usize) -> gimli::Result<Rc<Open<'d, 'a>>> {
        if !self.open.contains_key(&index) {
            let decoder = Decoder::new(self.debug, index)?;
            let paths = decoder.files.iter().map(|file| file.path[..].into()).collect();
            self.open.insert(index, Rc::new(Open { decoder, paths }));
        }
        Ok(self.open[&index].clone())
    }

    fn holder(&mut self, die: DieId) -> gimli::Result<Rc<Open<'d, 'a>>> {
        self.open(self.debug.units.holding(die).ok_or(gimli::Error::OffsetOutOfBounds(die))?)
    }

    /// What a DIE and its origins declare, and whether that is a parameter.
    fn declared(&mut self, id: DieId) -> gimli::Result<(Declared<'a>, bool)> {
        if let Some(known) = self.declared.get(&id) {
            return Ok(known.clone());
        }
        let (mut found, mut is_parameter, mut next) = (Declared::default(), false, Some(id));
        for _ in 0..DEPTH {
            let Some(at) = next.take() else { break };
            let unit = self.holder(at)?;
            let die = unit.decoder.die(at)?;
            is_parameter = die.tag() == dw::DW_TAG_formal_parameter;
            for attribute in die.attrs() {
                let (value, number) = (attribute.raw_value(), attribute.udata_value().unwrap_or(0));
                match standard::attribute(die.tag(), attribute.name()) {
                    dw::DW_AT_name if found.name.is_empty() => found.name = unit.decoder.text(value)?,
                    dw::DW_AT_linkage_name if found.linkage.is_empty() => found.linkage = unit.decoder.text(value)?,
                    dw::DW_AT_decl_line if found.line == 0 => found.line = number,
                    dw::DW_AT_decl_file if found.path.is_empty() => {
                        found.path = unit.paths.get(number as usize).cloned().unwrap_or_default();
                    }
                    dw::DW_AT_abstract_origin | dw::DW_AT_specification => next = unit.decoder.referent(&value),
                    _ => {}
                }
            }
        }
        Ok(self.declared.entry(id).or_insert((found, is_parameter)).clone())
    }

    /// The variables and parameters that are an abstract function's own children.
    fn members(&mut self, function: DieId) -> gimli::Result<Vec<DieId>> {
        if !self.members.contains_key(&function) {
            let (unit, mut members) = (self.holder(function)?, Vec::new());
            let mut tree = unit.decoder.unit.entries_tree(Some(unit.decoder.offset(function)))?;
            let mut children = tree.root()?.children();
            while let Some(child) = children.next()? {
                let die = child.entry();
                let is_fixed = [dw::DW_AT_location, dw::DW_AT_const_value].iter().any(|&name| die.has_attr(name));
                members.extend((is_variable(die) && !is_fixed).then(|| id_of(&unit.decoder, die)));
            }
            self.members.insert(function, members);
        }
        Ok(self.members[&function].clone())
    }

    fn dies(&mut self, decoder: &Decoder<'d, 'a>, is_whole: bool) -> gimli::Result<()> {
        let (mut entries, mut scopes, mut die) = (decoder.unit.entries_raw(None)?, Vec::<Scope>::new(), Die::null());
        while !entries.is_empty() {
            let (depth, mut ahead) = (entries.next_depth(), entries.clone());
            let Some(abbreviation) = ahead.read_abbreviation()? else {
                entries = ahead;
                continue;
            };
            while let Some(scope) = scopes.pop_if(|scope| scope.depth >= depth) {
                self.close(scope)?;
            }
            let outer = scopes.last_mut().filter(|scope| scope.depth + 1 == depth);
            let is_wanted = match abbreviation.tag() {
                dw::DW_TAG_subprogram => {
                    abbreviation.attributes().iter().any(|it| matches!(it.name(), dw::DW_AT_low_pc | dw::DW_AT_ranges))
                }
                dw::DW_TAG_inlined_subroutine
                | dw::DW_TAG_lexical_block
                | dw::DW_TAG_GNU_formal_parameter_pack
                | dw::DW_TAG_variable
                | dw::DW_TAG_formal_parameter => outer.is_some(),
                _ => false,
            };
            if !is_wanted {
                ahead.skip_attributes(abbreviation.attributes())?;
                entries = ahead;
                continue;
            }
            entries.read_entry(&mut die)?;
            match (die.tag(), outer) {
                (dw::DW_TAG_variable | dw::DW_TAG_formal_parameter, Some(scope)) => {
                    self.variable(decoder, &die, scope)?
                }
                (dw::DW_TAG_GNU_formal_parameter_pack, Some(Scope { ranges, function, .. })) => {
                    let pack = Scope { depth, ranges: ranges.clone(), function: function.clone(), omitted: Vec::new() };
                    scopes.push(pack);
                }
                (dw::DW_TAG_lexical_block, Some(Scope { function, .. })) => {
                    let function = function.clone();
                    scopes.push(Scope { depth, ranges: ranges(decoder, &die)?, function, omitted: Vec::new() });
                }
                _ => scopes.extend(self.function(decoder, &die, is_whole)?),
            }
        }
        scopes.into_iter().try_for_each(|scope| self.close(scope))
    }

    fn function(
        &mut self,
        decoder: &Decoder<'d, 'a>,
        die: &Die<'a>,
        is_whole: bool,
    ) -> gimli::Result<Option<Scope<'a>>> {
        let ranges = ranges(decoder, die)?;
        let is_changed = |range: &(u64, u64)| self.debug.places.at(range.0).is_some_and(|it| it.fate.is_reported());
        let is_call = die.tag() == dw::DW_TAG_inlined_subroutine;
        if !is_call && !ranges.iter().any(|range| is_whole || is_changed(range)) {
            return Ok(None);
        }
        let origin = die.attr_value(dw::DW_AT_abstract_origin).and_then(|origin| decoder.referent(&origin));
        let (function, _) = self.declared(origin.unwrap_or(id_of(decoder, die)))?;
        if is_call && is_whole {
            *self.census.calls.entry(function.clone()).or_default() += 1;
        }
        let omitted = origin.map(|origin| self.members(origin)).transpose()?.unwrap_or_default();
        Ok(Some(Scope { depth: die.depth(), ranges, function, omitted }))
    }

    fn variable(&mut self, decoder: &Decoder<'d, 'a>, die: &Die<'a>, scope: &mut Scope<'a>) -> gimli::Result<()> {
        if !is_variable(die) {
            return Ok(());
        }
        let origin = die.attr_value(dw::DW_AT_abstract_origin).and_then(|origin| decoder.referent(&origin));
        if let Some(at) = origin.and_then(|origin| scope.omitted.binary_search(&origin).ok()) {
            scope.omitted.remove(at);
        }
        let size = size(&scope.ranges);
        let covered = match die.attr_value(dw::DW_AT_location) {
            _ if die.has_attr(dw::DW_AT_const_value) => size,
            Some(Value::Exprloc(gimli::Expression(bytes)) | Value::Block(bytes)) => {
                if bytes.is_empty() {
                    0
                } else {
                    size
                }
            }
            Some(list) => {
                let entries = decoder.entry.dwarf.attr_locations(&decoder.unit, list)?.into_iter().flatten();
                let entries: Vec<_> = entries.collect::<Result<_, _>>()?;
                let located = entries.iter().filter(|entry| !entry.data.0.is_empty());
                overlap(&joined(located.map(|entry| (entry.range.begin, entry.range.end)).collect()), &scope.ranges)
            }
            None => 0,
        };
        let bytes = Covered { scope: size, covered };
        self.census.described[usize::from(die.tag() == dw::DW_TAG_formal_parameter)].add(bytes);
        self.count(origin.unwrap_or(id_of(decoder, die)), scope, bytes)
    }

    /// clang leaves out of a copy the variables that it lost there.
    fn close(&mut self, scope: Scope<'a>) -> gimli::Result<()> {
        let bytes = Covered { scope: size(&scope.ranges), covered: 0 };
        scope.omitted.iter().try_for_each(|&variable| self.count(variable, &scope, bytes))
    }

    fn count(&mut self, id: DieId, scope: &Scope<'a>, bytes: Covered) -> gimli::Result<()> {
        let (Declared { name, line, .. }, is_parameter) = self.declared(id)?;
        if bytes.scope > 0 && !name.is_empty() {
            let variable = Variable { function: scope.function.clone(), name, line, is_parameter };
            self.census.variables.entry(variable).or_default().add(bytes);
        }
        Ok(())
    }

    fn lines(&mut self, unit: &Open<'d, 'a>) -> gimli::Result<()> {
        let Some(program) = unit.decoder.unit.line_program.clone() else { return Ok(()) };
        let (mut rows, mut is_live, mut lines) = (program.rows(), None, vec![Vec::new(); unit.paths.len()]);
        while let Some((_, row)) = rows.next_row()? {
            let counts = *is_live.get_or_insert_with(|| !unit.decoder.is_tombstone(row.address())) && row.is_stmt();
            if row.end_sequence() {
                is_live = None;
            } else if let Some(of_file) = lines.get_mut(row.file_index() as usize).filter(|_| counts) {
                of_file.extend(row.line().map(u64::from));
            }
        }
        for (path, lines) in unit.paths.iter().zip(lines).filter(|(_, lines)| !lines.is_empty()) {
            self.census.lines.entry(path.clone()).or_default().extend(lines);
        }
        Ok(())
    }
}

fn id_of(decoder: &Decoder, die: &Die) -> DieId {
    decoder.entry.start() + die.offset().0 as u64
}

fn is_variable(die: &Die) -> bool {
    matches!(die.tag(), dw::DW_TAG_variable | dw::DW_TAG_formal_parameter) && !die.has_attr(dw::DW_AT_declaration)
}

/// The code of a scope that the linker kept.
fn ranges<'a>(decoder: &Decoder<'_, 'a>, die: &Die<'a>) -> gimli::Result<Ranges> {
    let mut ranges = Ranges::new();
    match [dw::DW_AT_ranges, dw::DW_AT_low_pc, dw::DW_AT_high_pc].map(|name| die.attr_value(name)) {
        [Some(list), ..] => decoder.raw_ranges(list, &mut ranges)?,
        [None, Some(low), Some(high)] => {
            let low = decoder.address(low)?;
            ranges.push((
                low,
                high.udata_value().map_or_else(|| decoder.address(high), |size| Ok(low.saturating_add(size)))?,
            ));
        }
        _ => {}
    }
    ranges.retain(|range| !decoder.is_tombstone(range.0));
    Ok(joined(ranges))
}

fn joined(mut ranges: Ranges) -> Ranges {
    ranges.retain(|range| range.0 < range.1);
    ranges.sort_unstable();
    ranges.dedup_by(|next, last| {
        let adjoins = next.0 <= last.1;
        last.1 = if adjoins { last.1.max(next.1) } else { last.1 };
        adjoins
    });
    ranges
}

fn size(ranges: &Ranges) -> u64 {
    ranges.iter().map(|range| range.1 - range.0).sum()
}

fn overlap(ranges: &Ranges, scope: &Ranges) -> u64 {
    let within = |&(begin, end): &(u64, u64)| {
        let parts = scope[scope.partition_point(|part| part.1 <= begin)..].iter().take_while(|part| part.0 < end);
        parts.map(|part| part.1.min(end) - part.0.max(begin)).sum::<u64>()
    };
    ranges.iter().map(within).sum()
}
