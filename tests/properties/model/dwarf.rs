//! The DWARF sections.

use super::{Atom, Die, Id, Program, Span, Value};
use gimli::write::{self, Address, AttributeValue, DebugInfoRef, Dwarf, EndianVec, Expression, LineProgram};
use gimli::write::{LineString, Location, LocationList, Range, RangeList, Sections, Unit, UnitEntryId, UnitId, Writer};
use gimli::{Encoding, Format, LineEncoding, LittleEndian, SectionId};
use std::collections::HashMap;

#[derive(Clone)]
pub struct Section {
    pub bytes: EndianVec<LittleEndian>,
    pub relocations: Vec<write::Relocation>,
}

impl write::RelocateWriter for Section {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: write::Relocation) {
        self.relocations.push(relocation);
    }
}

/// gimli refuses an empty range in DWARF 4, which compilers do write. So an atom has a second symbol for ends.
fn bounds(span: Span) -> [Address; 2] {
    [(0, span.start), (1, span.end)].map(|(end, at)| Address::Symbol { symbol: span.atom * 2 + end, addend: at as i64 })
}

fn start(atom: Id) -> Address {
    bounds(Span { atom, start: 0, end: 0 })[0]
}

pub fn atom_of(symbol: usize) -> Id {
    symbol / 2
}

/// The sections that are not empty.
pub fn write(program: &Program) -> Vec<(SectionId, Section)> {
    let encoding = Encoding { format: Format::Dwarf32, version: 5 - u16::from(program.is_dwarf_4), address_size: 8 };
    let atoms: HashMap<_, _> = program.atoms.iter().map(|atom| (atom.id, atom)).collect();
    let mut dwarf = Dwarf::new();
    let mut dies = Vec::new();
    for root in &program.units {
        let id = dwarf.units.add(Unit::new(encoding, lines(root, &atoms, encoding)));
        let unit = dwarf.units.get_mut(id);
        let mut open = vec![(root, unit.root())];
        while let Some((die, entry)) = open.pop() {
            open.extend(die.children.iter().map(|child| (child, unit.add(entry, child.tag))));
            dies.push((die, id, entry));
        }
    }
    let entries: HashMap<_, _> = dies.iter().map(|&(die, unit, entry)| (die.id, (unit, entry))).collect();
    for (die, unit, entry) in dies {
        for (name, value) in &die.attributes {
            let value = match *value {
                Value::Number(offset) if *name == gimli::DW_AT_macros => {
                    AttributeValue::DebugMacroRef(gimli::DebugMacroOffset(offset as usize))
                }
                _ => attribute(value, &mut dwarf, unit, &entries),
            };
            dwarf.units.get_mut(unit).get_mut(entry).set(*name, value);
        }
    }

    let mut sections = Sections::new(Section { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() });
    dwarf.write(&mut sections).unwrap();
    // gimli writes every root as a compile unit. Its tag is the second byte of the unit's abbreviations.
    let is_table = |it: &&write::Relocation| it.target == write::RelocationTarget::Section(SectionId::DebugAbbrev);
    for (table, root) in sections.debug_info.0.relocations.iter().filter(is_table).zip(&program.units) {
        sections.debug_abbrev.write_u8_at(table.addend as usize + 1, root.tag.0 as u8).unwrap();
    }
    let mut written = Vec::new();
    let Ok(()) = sections.for_each(|id, section| {
        written.extend((section.len() > 0).then(|| (id, section.clone())));
        Ok::<_, std::convert::Infallible>(())
    });
    // An offset into a section that gimli does not write is left as it is.
    for (_, section) in &mut written {
        let macros = write::RelocationTarget::Section(SectionId::DebugMacro);
        for relocation in section.relocations.extract_if(.., |relocation| relocation.target == macros) {
            section.bytes.write_udata_at(relocation.offset, relocation.addend as u64, relocation.size).unwrap();
        }
    }
    written
}

fn attribute(
    value: &Value,
    dwarf: &mut Dwarf,
    id: UnitId,
    dies: &HashMap<Id, (UnitId, UnitEntryId)>,
) -> AttributeValue {
    let unit = dwarf.units.get_mut(id);
    match value {
        Value::Number(number) => AttributeValue::Udata(*number),
        Value::Text(text) => AttributeValue::StringRef(dwarf.strings.add(text.as_str())),
        Value::Die(target) => match dies[target] {
            (unit, entry) if unit == id => AttributeValue::UnitRef(entry),
            (unit, entry) => AttributeValue::DebugInfoRef(DebugInfoRef::Entry(unit, entry)),
        },
        Value::Start(atom) => AttributeValue::Address(start(*atom)),
        Value::Expression(bytes) => AttributeValue::Exprloc(Expression::raw(bytes.clone())),
        Value::Static(atom) => {
            let mut expression = Expression::new();
            expression.op_addr(start(*atom));
            AttributeValue::Exprloc(expression)
        }
        Value::Locations(entries) => {
            let entry = |(span, bytes): &(Span, Vec<u8>)| {
                let [begin, end] = bounds(*span);
                Location::StartEnd { begin, end, data: Expression::raw(bytes.clone()) }
            };
            AttributeValue::LocationListRef(unit.locations.add(LocationList(entries.iter().map(entry).collect())))
        }
        Value::Ranges(spans) => {
            let ranges = spans.iter().copied().map(bounds).map(|[begin, end]| Range::StartEnd { begin, end });
            AttributeValue::RangeListRef(unit.ranges.add(RangeList(ranges.collect())))
        }
    }
}

fn lines(root: &Die, atoms: &HashMap<Id, &Atom>, encoding: Encoding) -> LineProgram {
    let text = |text: &str| LineString::String(text.into());
    let name = root.name().expect("a unit has a name");
    let mut program = LineProgram::new(encoding, LineEncoding::default(), text("/src"), None, text(name), None);
    let file = program.add_file(text(name), program.default_directory(), None);
    for span in root.ranges() {
        program.begin_sequence(Some(start(span.atom)));
        for &(offset, line) in &atoms[&span.atom].rows {
            let row = program.row();
            (row.address_offset, row.line, row.file) = (offset, line, file);
            program.generate_row();
        }
        program.end_sequence(span.end);
    }
    program
}
