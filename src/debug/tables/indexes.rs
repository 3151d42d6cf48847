//! Look-up tables. Each follows from the units, so it must say the same under their pairing.

use crate::debug::canonical::attributes::Debug;
use crate::debug::canonical::ranges::Piece;
use crate::debug::describe::Foreign;
use crate::debug::matching::outcome::Runs;
use crate::debug::read::units::DieId;
use crate::image::Reader;
use crate::model::difference::InDebug;
use crate::model::{Class, Draft, Kind, Line, Origin};
use crate::util::digest::digest;
use crate::util::sequence::both_in_parallel;
use crate::util::text::lossy;
use crate::util::{Side, Trouble};
use gimli::Reader as _;

/// One thing that a table says.
#[derive(Clone, Copy)]
struct Statement<'a> {
    name: &'a [u8],
    /// Whatever else must be equal.
    detail: u64,
    about: About,
}

#[derive(Clone, Copy)]
enum About {
    Die(DieId),
    /// The unit that holds this id.
    Unit(DieId),
    /// Code, and the unit that describes it.
    Code(Piece, DieId),
    Nothing,
}

type Statements<'a> = Result<Vec<Statement<'a>>, Trouble>;

pub struct Indexes<'i, 'a> {
    pub debugs: &'i [Debug<'a>; 2],
    pub runs: &'i Runs,
    /// For each side's units, the number of their pair.
    pub pair_of: &'i [Vec<Option<usize>>; 2],
    /// The atoms that another unit describes on each side.
    pub moved: &'i foldhash::HashSet<u64>,
    /// Some units differ in their dialect, and so in what their tables list.
    pub is_bridged: bool,
}

impl<'a> Indexes<'_, 'a> {
    pub fn compare(&self) -> Vec<Draft> {
        let mut drafts = Vec::new();
        let names: std::collections::BTreeSet<_> =
            self.debugs.iter().flat_map(|debug| debug.image.debug.iter().map(|section| section.0)).collect();
        for name in names {
            let read: for<'t> fn(&Debug<'t>, Reader<'t>) -> Statements<'t> = match name {
                ".debug_aranges" => aranges,
                ".debug_pubnames" | ".debug_pubtypes" => public_names::<false>,
                ".debug_gnu_pubnames" | ".debug_gnu_pubtypes" => public_names::<true>,
                ".debug_names" => name_index,
                ".gdb_index" => gdb_index,
                _ if name.starts_with(".apple_") => apple_table,
                _ => continue,
            };
            let sections =
                self.debugs.each_ref().map(|debug| Reader::new(debug.image.debug.get(name), debug.image.endian));
            let plain = |class| Draft::debug(class, Kind::LookupTable, name, InDebug::LookupTable);
            let draft = |class| plain(class).follows(Origin::Failure);
            match sections.map(|section| section.is_empty()) {
                [true, true] => {}
                // Only a linker reads these, to make an index.
                [a, b] if self.is_bridged && name.contains("pub") && (a == b || self.has_split_side()) => {
                    let untrue =
                        |side: Side| untrue(&self.debugs[side], side, read(&self.debugs[side], sections[side]));
                    let lines = both_in_parallel(untrue).concat();
                    drafts.extend((!lines.is_empty()).then(|| draft(Class::Unknown).details(lines)));
                }
                [false, false] => match both_in_parallel(|side| read(&self.debugs[side], sections[side])) {
                    [Ok(a), Ok(b)] => drafts.extend(
                        Some(self.differences([a, b]))
                            .filter(|lines| !lines.is_empty())
                            .map(|lines| draft(Class::Semantic).details(lines)),
                    ),
                    results => drafts.push(draft(Class::Unknown).details(
                        Side::both().filter_map(|side| Some(Line::on(side, results[side].as_ref().err()?.to_string()))),
                    )),
                },
                // A debugger trusts the table that it finds, and nothing here shows that this one is complete.
                [first_lacks, _] => drafts.push(plain(Class::Unknown).only_on(Side::second_if(first_lacks))),
            }
        }
        drafts
    }

    /// Compilers add public names to split DWARF unasked.
    fn has_split_side(&self) -> bool {
        self.debugs.iter().any(|it| !crate::debug::read::units::skeletons(it.image).is_empty())
    }

    fn differences(&self, mut statements: [Vec<Statement>; 2]) -> Vec<Line> {
        // clang lists whichever nameless variable came last, and nothing can look it up.
        for list in &mut statements {
            list.retain(|statement| !statement.name.is_empty() || matches!(statement.about, About::Code(..)));
        }
        let pair = |side: Side, id: DieId| self.debugs[side].units.holding(id).map(|unit| self.pair_of[side][unit]);
        let key = |side: Side, statement: &Statement| {
            let about = match statement.about {
                About::Die(die) if side == Side::A => self.runs.partners(die).next().unwrap_or(!die),
                About::Die(die) => die,
                About::Unit(id) => digest(pair(side, id)),
                About::Code(piece, id) => digest((piece, pair(side, id).filter(|_| !self.moved.contains(&piece.atom)))),
                About::Nothing => 0,
            };
            digest((statement.name, statement.detail, about))
        };
        let keys = &both_in_parallel(|side| {
            statements[side].iter().map(|statement| key(side, statement)).collect::<foldhash::HashSet<_>>()
        });
        if keys[0] == keys[1] {
            return Vec::new();
        }
        let text = |statement: &Statement| match statement.about {
            About::Code(piece, _) => format!("addresses {:#x}..{:#x}", piece.begin, piece.end),
            _ => format!("an entry for {}", lossy(statement.name)),
        };
        let lone = |side: Side| {
            statements[side]
                .iter()
                .filter(move |statement| !keys[side.other()].contains(&key(side, statement)))
                .take(20)
        };
        Side::both().flat_map(|side| lone(side).map(move |statement| Line::on(side, text(statement)))).collect()
    }
}

/// The first entries of a table that do not lead to a DIE of their name.
fn untrue(debug: &Debug, side: Side, statements: Statements) -> Vec<Line> {
    let names = Foreign::new(debug);
    let is_true = |statement: &&Statement| match statement.about {
        // clang lists nameless variables, and nothing can look those up.
        About::Die(_) if statement.name.is_empty() => true,
        About::Die(die) => match names.name(die) {
            Some(name) => memchr::memmem::find(statement.name, name).is_some(),
            None => statement.name.ends_with(b"(anonymous namespace)"),
        },
        _ => true,
    };
    let line = |statement: &Statement| Line::on(side, format!("an entry for {}", lossy(statement.name)));
    match statements {
        Ok(statements) => statements.iter().filter(|statement| !is_true(statement)).take(20).map(line).collect(),
        Err(trouble) => vec![Line::on(side, trouble.to_string())],
    }
}

fn code(debug: &Debug, range: std::ops::Range<u64>, address_size: u8, unit: DieId, statements: &mut Vec<Statement>) {
    if !range.is_empty() {
        debug.cut(range, address_size, &mut 0, |piece, _| {
            statements.extend(piece.map(|piece| Statement { name: b"", detail: 0, about: About::Code(piece, unit) }))
        });
    }
}

fn aranges<'a>(debug: &Debug<'a>, section: Reader<'a>) -> Statements<'a> {
    let mut statements = Vec::new();
    for header in gimli::DebugAranges::from(section).headers() {
        let header = header?;
        let (mut entries, unit) = (header.entries(), header.debug_info_offset().0 as u64);
        statements.extend(unit_start(debug, unit));
        let end = header.offset().0 + usize::from(header.encoding().format.initial_length_size()) + header.length();
        let last = section.slice().get(end.saturating_sub(2 * usize::from(header.encoding().address_size))..end);
        if last.is_none_or(|last| last.iter().any(|&byte| byte != 0)) {
            return Err("a set has no end".into());
        }
        let detail = digest((header.encoding().version, header.encoding().address_size));
        statements.push(Statement { name: b"a header", detail, about: About::Nothing });
        while let Some(entry) = entries.next_raw()? {
            code(
                debug,
                entry.address()..entry.address().saturating_add(entry.length()),
                header.encoding().address_size,
                unit,
                &mut statements,
            );
        }
    }
    Ok(statements)
}

/// An offset that should be a unit's start says something if it is not.
fn unit_start<'a>(debug: &Debug, offset: u64) -> Option<Statement<'a>> {
    let start = debug.units.holding(offset).map(|unit| debug.units.entries[unit].start());
    (start != Some(offset)).then_some(Statement {
        name: b"a unit that does not exist",
        detail: offset,
        about: About::Nothing,
    })
}

/// The DIE at an offset in a unit. A skeleton's tables count in its split unit.
fn die_in(debug: &Debug, splits: &foldhash::HashMap<DieId, DieId>, unit: u64, offset: u64) -> About {
    let header = debug.units.holding(unit).map(|at| debug.units.entries[at].header);
    let is_skeleton = header.is_some_and(|header| {
        offset >= header.length_including_self() as u64 || matches!(header.type_(), gimli::UnitType::Skeleton(_))
    });
    // A type that lives in a type unit is listed under the unit itself.
    let is_root = header.is_some_and(|header| offset <= header.root_offset().0 as u64);
    match splits.get(&unit) {
        Some(split) if !is_root => About::Die(split.wrapping_add(offset)),
        _ if is_skeleton || is_root => About::Unit(unit),
        _ => About::Die(unit.wrapping_add(offset)),
    }
}

fn splits(debug: &Debug) -> foldhash::HashMap<DieId, DieId> {
    debug
        .units
        .entries
        .iter()
        .filter_map(|entry| Some((debug.units.entries[entry.skeleton?].start(), entry.start())))
        .collect()
}

fn public_names<'a, const HAS_FLAGS: bool>(debug: &Debug<'a>, mut section: Reader<'a>) -> Statements<'a> {
    let (mut statements, splits) = (Vec::new(), splits(debug));
    while !section.is_empty() {
        let (length, format) = section.read_initial_length()?;
        let mut set = section.split(length)?;
        let (version, unit, size) = (set.read_u16()?, set.read_offset(format)? as u64, set.read_offset(format)?);
        statements.extend(unit_start(debug, unit));
        let entry = debug.units.holding(unit).map(|at| &debug.units.entries[at]);
        let detail = digest((version, entry.is_some_and(|entry| entry.end() - unit == size as u64)));
        statements.push(Statement { name: b"a header", detail, about: About::Nothing });
        while let offset @ 1.. = set.read_offset(format)? {
            let detail = u64::from(version) << 8 | if HAS_FLAGS { set.read_u8()?.into() } else { 0 };
            statements.push(Statement {
                name: set.read_null_terminated_slice()?.slice(),
                detail,
                about: die_in(debug, &splits, unit, offset as u64),
            });
        }
    }
    Ok(statements)
}

fn name_index<'a>(debug: &Debug<'a>, section: Reader<'a>) -> Statements<'a> {
    let (mut statements, splits) = (Vec::new(), splits(debug));
    for header in gimli::DebugNames::from(section).headers() {
        let index = header?.index()?;
        for unit in 0..index.compile_unit_count() {
            let start = index.compile_unit(unit)?.0 as u64;
            statements.extend(unit_start(debug, start).into_iter().chain([Statement {
                name: b"a unit",
                detail: 0,
                about: About::Unit(start),
            }]));
        }
        for at in index.names() {
            let name = index.name_string(at, &debug.units.main.debug_str)?.slice();
            let hash = gimli::case_folding_djb_hash(&String::from_utf8_lossy(name));
            let is_found =
                !index.has_hash_table() || index.find_by_hash(hash)?.map_while(Result::ok).any(|found| found == at);
            for entry in index.name_entries(at)? {
                let entry = entry?;
                let offset = entry.die_offset()?.map_or(0, |offset| offset.0 as u64);
                let about = match entry.type_unit(&index)? {
                    // A discarded copy of a type unit leaves a tombstone.
                    Some(gimli::NameTypeUnit::Local(unit))
                        if debug
                            .units
                            .holding(unit.0 as u64)
                            .is_none_or(|unit| debug.units.entries[unit].signature().is_none()) =>
                    {
                        continue;
                    }
                    Some(gimli::NameTypeUnit::Local(unit)) => About::Die((unit.0 as u64).wrapping_add(offset)),
                    Some(gimli::NameTypeUnit::Foreign(signature)) => {
                        debug.units.signatures.get(&signature.0).map_or(About::Nothing, |&die| About::Unit(die))
                    }
                    None => die_in(
                        debug,
                        &splits,
                        entry.compile_unit(&index)?.or(index.default_compile_unit()?).ok_or("an entry has no unit")?.0
                            as u64,
                        offset,
                    ),
                };
                let parent = entry
                    .parent()?
                    .map(|parent| parent.map(|offset| index.name_entry(offset).map(|parent| parent.tag.0)).transpose())
                    .transpose()?;
                statements.push(Statement { name, detail: digest((entry.tag.0, is_found, parent)), about });
                within_limit(&statements, section)?;
            }
        }
    }
    Ok(statements)
}

/// Entries may share their lists, so a small table could say a great deal.
fn within_limit(statements: &[Statement], section: Reader) -> Result<(), Trouble> {
    if statements.len() > 16 * section.len() {
        Err("it passes the limit of 16 entries for each byte".into())
    } else {
        Ok(())
    }
}

fn gdb_index<'a>(debug: &Debug<'a>, section: Reader<'a>) -> Statements<'a> {
    let part = |range: std::ops::Range<u32>| {
        section
            .slice()
            .get(range.start as usize..range.end as usize)
            .map(|bytes| Reader::new(bytes, gimli::RunTimeEndian::Little))
            .ok_or("its offsets are out of order")
    };
    let mut header = part(0..section.len() as u32)?;
    let version @ 7..=9 = header.read_u32()? else { return Err("its version is not known".into()) };
    let offsets = (0..5 + version / 9).map(|_| header.read_u32()).collect::<Result<Vec<_>, _>>()?;
    let pool = |offset: u32| part(offsets[offsets.len() - 1].saturating_add(offset)..section.len() as u32);
    let (mut statements, mut units) = (Vec::new(), Vec::new());
    let (mut compiled, mut types, mut addresses) =
        (part(offsets[0]..offsets[1])?, part(offsets[1]..offsets[2])?, part(offsets[2]..offsets[3])?);
    while !compiled.is_empty() {
        let (start, length) = (compiled.read_u64()?, compiled.read_u64()?);
        statements.extend(unit_start(debug, start));
        let entry = debug.units.holding(start).map(|unit| &debug.units.entries[unit]);
        let is_partial = debug.units.holding(start).is_some_and(|unit| debug.partial[unit]);
        statements.extend((!is_partial).then(|| Statement {
            name: b"a unit",
            detail: entry.is_some_and(|entry| entry.end() - start == length).into(),
            about: About::Unit(start),
        }));
        units.push(start);
    }
    while !types.is_empty() {
        let (_, _, signature) = (types.read_u64()?, types.read_u64()?, types.read_u64()?);
        units.push(debug.units.signatures.get(&signature).copied().unwrap_or(u64::MAX));
    }
    let unit = |index: u32| units.get(index as usize).copied().ok_or("it names a unit that it does not list");
    while !addresses.is_empty() {
        code(debug, addresses.read_u64()?..addresses.read_u64()?, 8, unit(addresses.read_u32()?)?, &mut statements);
    }
    let mut table = part(offsets[3]..offsets[4])?;
    let slots =
        (0..table.len() / 8).map(|_| Ok([table.read_u32()?, table.read_u32()?])).collect::<gimli::Result<Vec<_>>>()?;
    for (at, &[name, vector]) in slots.iter().enumerate().filter(|(_, slot)| **slot != [0, 0]) {
        let (name, mut vector) = (pool(name)?.read_null_terminated_slice()?.slice(), pool(vector)?);
        let hash = name.iter().fold(0u32, |hash, byte| {
            hash.wrapping_mul(67).wrapping_add(byte.to_ascii_lowercase().into()).wrapping_sub(113)
        }) as usize;
        let probes = (0..slots.len().min(4096)).map(|probe| {
            hash.wrapping_add(probe.wrapping_mul(hash.wrapping_mul(17) & (slots.len() - 1) | 1)) & (slots.len() - 1)
        });
        let is_found = probes.take_while(|&slot| slots[slot] != [0, 0]).any(|slot| slot == at);
        for _ in 0..vector.read_u32()? {
            let entry = vector.read_u32()?;
            statements.push(Statement {
                name,
                detail: digest((entry >> 24, is_found)),
                about: About::Unit(unit(entry & 0xff_ffff)?),
            });
        }
        within_limit(&statements, section)?;
    }
    Ok(statements)
}

fn apple_table<'a>(debug: &Debug<'a>, section: Reader<'a>) -> Statements<'a> {
    let mut table = section;
    let (signature, buckets, hashes, header_size) =
        (table.read_u64()?, table.read_u32()?, table.read_u32()?, table.read_u32()?);
    let mut header = table.split(header_size as usize)?;
    let base = u64::from(header.read_u32()?);
    let fields = (0..header.read_u32()?)
        .map(|_| Ok((header.read_u16()?, gimli::DwForm(header.read_u16()?))))
        .collect::<gimli::Result<Vec<_>>>()?;
    let mut words = |count: u32| (0..count).map(|_| table.read_u32()).collect::<gimli::Result<Vec<_>>>();
    let (firsts, hashes, offsets) = (words(buckets)?, words(hashes)?, words(hashes)?);
    let starts_bucket = |(bucket, &first): (usize, &u32)| {
        first == u32::MAX || hashes.get(first as usize).is_some_and(|hash| (hash % buckets) as usize == bucket)
    };
    let detail = digest((signature, base, &fields, firsts.iter().enumerate().all(starts_bucket)));
    let mut statements = vec![Statement { name: b"its header", detail, about: About::Nothing }];
    let mut first_of_bucket = 0;
    for (at, (&hash, offset)) in hashes.iter().zip(offsets).enumerate() {
        let bucket = hash.checked_rem(buckets).ok_or("it has no buckets")?;
        first_of_bucket = if at > 0 && hashes[at - 1] % buckets == bucket { first_of_bucket } else { at };
        let mut data = section;
        data.skip(offset as usize)?;
        while let name @ 1.. = data.read_u32()? {
            let name = debug.units.main.string(gimli::DebugStrOffset(name as usize))?.slice();
            for _ in 0..data.read_u32()? {
                let (mut detail, mut about) =
                    (digest((signature, hash, firsts[bucket as usize] as usize == first_of_bucket)), About::Nothing);
                for &(field, form) in &fields {
                    let value = match form {
                        gimli::DW_FORM_data1 => data.read_u8()?.into(),
                        gimli::DW_FORM_data2 => data.read_u16()?.into(),
                        gimli::DW_FORM_data4 => data.read_u32()?,
                        _ => return Err("it has a form that is not known".into()),
                    };
                    if field == 1 {
                        about = About::Die(base + u64::from(value))
                    } else {
                        detail = digest((detail, field, value))
                    }
                }
                statements.push(Statement { name, detail, about });
                within_limit(&statements, section)?;
            }
        }
    }
    Ok(statements)
}
