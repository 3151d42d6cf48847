//! The units of one side, wherever they live: the file itself, `.dwo` files, a package, or dwz's alternate file.

use crate::image::{Image, Reader};
use foldhash::HashMap;
use gimli::{AttributeValue, Dwarf, DwarfFileType, SectionId, UnitHeader, UnitType};
use rayon::prelude::*;
use std::sync::Arc;

pub type Unit<'a> = gimli::Unit<Reader<'a>>;
/// A DIE's section in the upper bits, and its offset there in the lower.
pub type DieId = u64;
const OFFSET_BITS: u32 = 40;

/// The files that hold the rest of an image's debug information.
#[derive(Default)]
pub struct Companions<'a> {
    pub alternate: Option<Image<'a>>,
    /// `.dwo` files and packages.
    pub split: Vec<Image<'a>>,
}

/// A unit whose DIEs are in a `.dwo` file.
pub struct Skeleton {
    pub id: u64,
    pub name: Vec<u8>,
    pub directory: Vec<u8>,
}

pub struct UnitEntry<'a> {
    pub dwarf: Arc<Dwarf<Reader<'a>>>,
    pub header: UnitHeader<Reader<'a>>,
    /// The id that offset 0 of its section would have.
    section: DieId,
    /// For a split unit, the index of its skeleton.
    pub skeleton: Option<usize>,
    pub is_alternate: bool,
}

impl UnitEntry<'_> {
    pub fn start(&self) -> DieId {
        self.section + self.header.offset().0 as u64
    }

    pub fn end(&self) -> DieId {
        self.start() + self.header.length_including_self() as u64
    }

    /// The id of an offset in its file's `.debug_info`, which `.debug_types` follows in the numbering.
    pub fn in_info(&self, offset: gimli::DebugInfoOffset) -> DieId {
        (self.section & !(1 << OFFSET_BITS)).wrapping_add(offset.0 as u64)
    }

    pub fn is_split(&self) -> bool {
        self.dwarf.file_type == DwarfFileType::Dwo
    }

    /// A type unit's signature, and the DIE of its type.
    pub fn signature(&self) -> Option<(u64, DieId)> {
        match self.header.type_() {
            UnitType::Type { type_signature, type_offset } | UnitType::SplitType { type_signature, type_offset } => {
                Some((type_signature.0, self.start().wrapping_add(type_offset.0 as u64)))
            }
            _ => None,
        }
    }
}

pub struct Units<'a> {
    pub main: Arc<Dwarf<Reader<'a>>>,
    /// Sorted by id.
    pub entries: Vec<UnitEntry<'a>>,
    pub alternate: Option<DieId>,
    pub signatures: HashMap<u64, DieId>,
    pub errors: Vec<String>,
    sections: u64,
}

pub fn main_sections<'a>(image: &'a Image, companions: &'a Companions) -> Dwarf<Reader<'a>> {
    let mut dwarf = image.dwarf(false);
    if let Some(alternate) = &companions.alternate {
        dwarf.set_sup(alternate.dwarf(false));
    }
    dwarf
}

fn dwo_id(dwarf: &Dwarf<Reader>, header: UnitHeader<Reader>) -> Option<u64> {
    match header.type_() {
        UnitType::Skeleton(id) | UnitType::SplitCompilation(id) => Some(id.0),
        UnitType::Compilation if header.version() < 5 => {
            let root = header.entry(&*dwarf.abbreviations(&header).ok()?, header.root_offset()).ok()?;
            match root.attr_value(gimli::DW_AT_GNU_dwo_id)? {
                AttributeValue::DwoId(id) => Some(id.0),
                _ => None,
            }
        }
        _ => None,
    }
}

pub fn skeletons(image: &Image) -> Vec<Skeleton> {
    let dwarf = image.dwarf(false);
    let headers: Vec<_> = dwarf.units().map_while(Result::ok).collect();
    let skeleton = |&header: &UnitHeader<Reader>| {
        let (id, unit) = (dwo_id(&dwarf, header)?, dwarf.unit(header).ok()?);
        let name = dwarf.attr_string(&unit, unit.dwo_name().ok()??).ok()?;
        Some(Skeleton {
            id,
            name: name.to_vec(),
            directory: unit.comp_dir.map_or(Vec::new(), |directory| directory.to_vec()),
        })
    };
    headers.par_iter().filter_map(skeleton).collect()
}

/// The ids of the split units in a `.dwo` file or package.
pub fn split_ids(image: &Image) -> Vec<u64> {
    let parts = split_parts(image, &image.dwarf(false)).unwrap_or_default();
    parts
        .iter()
        .flat_map(|dwarf| dwarf.units().map_while(Result::ok).filter_map(|header| dwo_id(dwarf, header)))
        .collect()
}

/// A `.dwo` file's sections, or those of each unit in a package.
fn split_parts<'a>(image: &'a Image, parent: &Dwarf<Reader<'a>>) -> gimli::Result<Vec<Dwarf<Reader<'a>>>> {
    if image.debug.get(".debug_cu_index").is_empty() {
        let mut dwarf = image.dwarf(true);
        dwarf.make_dwo(parent);
        return Ok(vec![dwarf]);
    }
    let section =
        |id: SectionId| Ok::<_, gimli::Error>(Reader::new(image.debug.get(id.dwo_name().unwrap_or("")), image.endian));
    let package = gimli::DwarfPackage::load(section, Reader::new(&[], image.endian))?;
    let compiled = (1..=package.cu_index.unit_count())
        .map(|row| package.cu_sections(row, parent).map(|dwarf| (dwarf, &package.cu_index, row)));
    let types = (1..=package.tu_index.unit_count())
        .map(|row| package.tu_sections(row, parent).map(|dwarf| (dwarf, &package.tu_index, row)));
    // A debugger finds a unit only through the hash table.
    let findable = |(dwarf, index, row): (Dwarf<Reader<'a>>, &gimli::UnitIndex<Reader>, u32)| {
        let header = dwarf.units().next()?.or(dwarf.type_units().next()?).ok_or(gimli::Error::MissingUnitDie)?;
        let id = match header.type_() {
            UnitType::Type { type_signature, .. } | UnitType::SplitType { type_signature, .. } => {
                Some(type_signature.0)
            }
            _ => dwo_id(&dwarf, header),
        };
        if id.and_then(|id| index.find(id)) == Some(row) { Ok(dwarf) } else { Err(gimli::Error::InvalidIndexRow(row)) }
    };
    compiled.chain(types).map(|part| findable(part?)).collect()
}

impl<'a> Units<'a> {
    pub fn new(image: &'a Image, companions: &'a Companions) -> Self {
        let main = Arc::new(main_sections(image, companions));
        let mut units = Units {
            main: main.clone(),
            entries: Vec::new(),
            alternate: None,
            signatures: HashMap::default(),
            errors: Vec::new(),
            sections: 0,
        };
        units.add(main.clone(), false);
        let own = units.entries.len();
        if let Some(alternate) = &main.sup {
            units.alternate = Some(units.sections << OFFSET_BITS);
            units.add(alternate.clone(), true);
        }
        let first_split = units.entries.len();
        for file in std::iter::once(image)
            .filter(|image| !image.debug.get(".debug_info.dwo").is_empty())
            .chain(&companions.split)
        {
            match split_parts(file, &main) {
                Ok(parts) => parts.into_iter().for_each(|dwarf| units.add(Arc::new(dwarf), false)),
                Err(error) => units.errors.push(format!("the index of a package: {error}")),
            }
        }
        if units.entries.len() > first_split {
            let skeletons: HashMap<_, _> =
                (0..own).filter_map(|at| Some((dwo_id(&main, units.entries[at].header)?, at))).collect();
            for entry in &mut units.entries[first_split..] {
                entry.skeleton = dwo_id(&entry.dwarf, entry.header).and_then(|id| skeletons.get(&id).copied());
            }
        }
        units.signatures = units.entries.iter().rev().filter_map(UnitEntry::signature).collect();
        units
    }

    fn add(&mut self, dwarf: Arc<Dwarf<Reader<'a>>>, is_alternate: bool) {
        for headers in [dwarf.units().collect::<Vec<_>>(), dwarf.type_units().collect()] {
            let section = self.sections << OFFSET_BITS;
            self.sections += 1;
            for header in headers {
                match header {
                    Ok(header) => self.entries.push(UnitEntry {
                        dwarf: dwarf.clone(),
                        header,
                        section,
                        skeleton: None,
                        is_alternate,
                    }),
                    Err(error) => self.errors.push(format!("a unit's header: {error}")),
                }
            }
        }
    }

    pub fn open(&self, index: usize) -> gimli::Result<Unit<'a>> {
        let entry = &self.entries[index];
        let mut unit = entry.dwarf.unit(entry.header)?;
        if let Some(skeleton) = entry.skeleton {
            let skeleton = self.main.unit(self.entries[skeleton].header)?;
            unit.copy_relocated_attributes(&skeleton);
            // A split unit's files are numbered by the skeleton's table.
            unit.line_program = skeleton.line_program;
            unit.comp_dir = unit.comp_dir.or(skeleton.comp_dir);
        }
        Ok(unit)
    }

    pub fn holding(&self, die: DieId) -> Option<usize> {
        let at = self.entries.partition_point(|entry| entry.start() <= die).checked_sub(1)?;
        (die < self.entries[at].end()).then_some(at)
    }
}
