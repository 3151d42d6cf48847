//! Exception tables (LSDAs): their call sites, actions and types, and where each ends.
//!
//! A table does not record how many types it has. They lie backwards from a base, at least as far as the
//! actions that the call sites lead to say.

use super::{Image, Purpose, Reader};
use crate::arch::{Landing, Reference, Usage, kind};
use gimli::{DwEhPe, Error, Reader as _};

/// A filter below this is no offset among the lists of allowed types, but the start of a pointer.
const ALLOWED_TYPES: i64 = 64;

/// All offsets count from the table's start.
pub struct Table<'a> {
    start: u64,
    whole: Reader<'a>,
    pointer_size: u8,
    /// On ARM a type is a relative word whatever the header says, and so is each of a list of allowed types.
    is_arm: bool,
    /// The encoding of the address from which landing pads count, if that is not the function's.
    pub landing_base: Option<DwEhPe>,
    pub type_encoding: DwEhPe,
    /// The offset at which the types end.
    types: Option<u64>,
    pub site_encoding: DwEhPe,
    sites: Reader<'a>,
    /// The offset of the first action.
    pub actions: u64,
}

pub struct Site {
    pub from: u64,
    pub length: u64,
    /// 0 for none.
    pub pad: u64,
    /// The offset of its first action.
    pub action: Option<u64>,
}

pub struct Action {
    /// What the landing pad gets: a type's index, 0 for a cleanup, or less for a list of allowed types.
    pub filter: i64,
    /// The indices of the types that it names.
    pub types: Vec<u64>,
    pub next: Option<u64>,
    /// The offset at which the last of its bytes ends.
    end: u64,
}

impl<'a> Table<'a> {
    /// Reads the header of the table in `bytes`, which lie at `start`.
    pub fn parse(image: &Image, start: u64, bytes: &'a [u8]) -> gimli::Result<Self> {
        let whole = Reader::new(bytes, image.endian);
        let (mut reader, pointer_size) = (whole, image.pointer_size);
        let landing_base = Some(DwEhPe(reader.read_u8()?)).filter(|&encoding| encoding != gimli::DW_EH_PE_omit);
        landing_base.map(|encoding| value(&mut reader, encoding, pointer_size)).transpose()?;
        let type_encoding = DwEhPe(reader.read_u8()?);
        let types = match type_encoding {
            gimli::DW_EH_PE_omit => None,
            _ => Some(reader.read_uleb128()?.saturating_add(reader.offset_from(whole) as u64)),
        };
        let site_encoding = DwEhPe(reader.read_u8()?);
        let length = reader.read_uleb128()?;
        let (sites, actions) = (reader.split(length as usize)?, reader.offset_from(whole) as u64);
        let is_arm = image.arch == crate::arch::Arch::Arm && image.section_named(".ARM.extab").is_some();
        Ok(Table {
            start,
            whole,
            pointer_size,
            is_arm,
            landing_base,
            type_encoding,
            types,
            site_encoding,
            sites,
            actions,
        })
    }

    fn at(&self, offset: u64) -> gimli::Result<Reader<'a>> {
        let mut rest = self.whole;
        rest.skip(offset as usize).map(|()| rest)
    }

    fn offset(&self, reader: &Reader) -> u64 {
        reader.offset_from(self.whole) as u64
    }

    /// clang gives each section of a function a header, whose length also spans the headers after it. They are aligned.
    fn end_sites_at(&mut self, next: u64) {
        let Some(room) = next.checked_sub(self.offset(&self.sites)).filter(|_| next < self.actions) else { return };
        let mut whole = self.sites;
        let mut number = || value(&mut whole, self.site_encoding, self.pointer_size).ok().map(|_| whole);
        let ends = std::iter::from_fn(|| [number(), number(), number(), number()][3]);
        let lengths = ends.map(|rest| rest.offset_from(self.sites)).take_while(|&length| length as u64 <= room);
        let length = lengths.last().unwrap_or(0);
        self.sites = self.sites.range_to(..length);
    }

    pub fn sites(&self) -> gimli::Result<Vec<Site>> {
        let (mut reader, mut sites) = (self.sites, Vec::new());
        while !reader.is_empty() {
            let mut number = || value(&mut reader, self.site_encoding, self.pointer_size);
            let (from, length, pad) = (number()?, number()?, number()?);
            let action = reader.read_uleb128()?.checked_sub(1).map(|action| self.actions.saturating_add(action));
            sites.push(Site { from, length, pad, action });
        }
        Ok(sites)
    }

    pub fn action(&self, offset: u64) -> gimli::Result<Action> {
        let mut reader = self.at(offset)?;
        let (filter, link) = (reader.read_sleb128()?, self.offset(&reader));
        let next = Some(reader.read_sleb128()?).filter(|&step| step != 0).map(|step| link.wrapping_add_signed(step));
        let (mut types, mut end) = (Vec::from_iter((filter > 0).then_some(filter as u64)), self.offset(&reader));
        if let (Some(base), ..0, true) = (self.types, filter, self.is_arm) {
            let mut allowed = self.at(base.saturating_add((filter.unsigned_abs() - 1).saturating_mul(4)))?;
            if allowed.read_u32()? != 0 {
                return Err(Error::UnsupportedPointerEncoding(self.type_encoding));
            }
            end = end.max(self.offset(&allowed));
        } else if let (Some(base), ..0) = (self.types, filter) {
            let mut allowed = self.at(base.saturating_add(filter.unsigned_abs() - 1))?;
            while let index @ 1.. = allowed.read_uleb128()? {
                types.push(index);
            }
            end = end.max(self.offset(&allowed));
        }
        Ok(Action { filter, types, next, end })
    }

    pub fn type_width(&self) -> u8 {
        match self.type_encoding.format().0 & 7 {
            0 => self.pointer_size,
            2 => 2,
            3 => 4,
            _ => 8,
        }
    }

    /// The offset of the field for the type with an index.
    pub fn type_field(&self, index: u64) -> Option<u64> {
        self.types?.checked_sub(index.checked_mul(self.type_width().into())?)
    }

    fn pointer(&self, offset: u64, encoding: DwEhPe) -> gimli::Result<Option<Reference>> {
        let (mut reader, at) = (self.at(offset)?, self.start + offset);
        let value = value(&mut reader, encoding, self.pointer_size)?;
        let base = if encoding.application() == gimli::DW_EH_PE_pcrel { at } else { 0 };
        let width = (self.offset(&reader) - offset).min(8) as u8;
        Ok((value != 0).then(|| Reference::field(at, width, base.wrapping_add(value), kind::POINTER, Usage::Access)))
    }

    /// The offset of the first bytes that make no sense as an action, before so many types that are known.
    /// `used` has the actions that call sites lead to.
    fn end_of_actions(&self, mut types: u64, used: &foldhash::HashSet<u64>) -> u64 {
        let mut starts = vec![self.actions];
        let mut next = |starts: &[u64]| {
            let mut reader = self.at(*starts.last()?).ok()?;
            let (filter, link) = (reader.read_sleb128().ok()?, self.offset(&reader));
            let step = reader.read_sleb128().ok()?;
            types = types.max(filter.max(0) as u64);
            let is_chained = step == 0 || starts.binary_search(&link.wrapping_add_signed(step)).is_ok();
            Some(self.offset(&reader))
                .filter(|&end| is_chained && filter > -ALLOWED_TYPES && self.type_field(types) >= Some(end))
        };
        while let Some(end) = next(&starts) {
            starts.push(end);
        }
        // Padding and a type's low byte read as a cleanup, but a true one ends a chain.
        let chained: foldhash::HashSet<_> = starts.iter().filter_map(|&it| self.action(it).ok()?.next).collect();
        let is_padding = |start: &u64| {
            self.at(*start).and_then(|mut it| it.read_u16()) == Ok(0)
                && !chained.contains(start)
                && !used.contains(start)
        };
        starts.iter().copied().find(is_padding).unwrap_or(starts[starts.len() - 1])
    }

    /// Its size, and its pointers.
    fn extent(&self) -> gimli::Result<(u64, Vec<Reference>)> {
        let (mut end, mut count) = (self.actions.max(self.types.unwrap_or(0)), 0);
        let mut seen = foldhash::HashSet::default();
        for site in self.sites()? {
            let mut next = site.action;
            while let Some(offset) = next.filter(|&offset| seen.insert(offset)) {
                let action = self.action(offset)?;
                (next, end) = (action.next, end.max(action.end));
                count = action.types.into_iter().fold(count, u64::max);
            }
        }
        let mut pointers = Vec::new();
        if let Some(encoding) = self.landing_base {
            pointers.extend(self.pointer(1, encoding)?);
        }
        if self.types.is_some() {
            let encoding =
                if self.is_arm { gimli::DW_EH_PE_pcrel | gimli::DW_EH_PE_sdata4 } else { self.type_encoding };
            // gcc also lists the actions and types that no call site leads to, such as those of a function's other part.
            let room = self.types.unwrap_or(0).saturating_sub(self.end_of_actions(count, &seen));
            count = count.max(room.min(self.whole.len() as u64) / u64::from(self.type_width()));
            for index in (1..=count).rev() {
                let field = self.type_field(index).ok_or(Error::OffsetOutOfBounds(index))?;
                pointers.extend(self.pointer(field, encoding)?);
            }
        }
        self.at(end).map(|_| (end, pointers))
    }
}

pub(super) fn read(image: &mut Image) {
    let mut starts: Vec<u64> = image.frames.unwind.iter().filter_map(|frame| frame.exception_table).collect();
    // Mach-O's compact unwind names tables of the same form. Those of ARM and Windows begin with unwind codes.
    if image.has_section(Purpose::CompactUnwind) {
        let named = image.relocations.iter().filter(|reference| reference.kind == kind::EXCEPTION_TABLE);
        let is_table = |&at: &u64| image.section_at(at).is_some_and(|it| it.purpose == Purpose::ExceptionTables);
        starts.extend(named.map(|reference| reference.target).filter(is_table));
    }
    starts.sort_unstable();
    starts.dedup();
    for (at, &start) in starts.iter().enumerate() {
        // gcc gives a function's cold part its own header, before types that both parts share.
        image.exception_table(start, starts.get(at + 1).copied().unwrap_or(u64::MAX));
    }
}

pub(super) fn landings(image: &Image, function: u64) -> Option<Vec<Landing>> {
    let at_entry = image.relocations_in(function..function.saturating_add(1));
    let Some(start) = at_entry.iter().find(|it| it.kind == kind::EXCEPTION_TABLE).map(|it| it.target) else {
        return Some(Vec::new());
    };
    let table = Table::parse(image, start, image.bytes_from(start)).ok().filter(|it| it.landing_base.is_none())?;
    let address = |offset: u64| function.wrapping_add(offset);
    let landing = |site: Site| Landing {
        calls: address(site.from)..address(site.from.wrapping_add(site.length)),
        pad: address(site.pad),
    };
    Some(table.sites().ok()?.into_iter().filter(|it| it.pad != 0).map(landing).collect())
}

impl Image<'_> {
    /// Declares the table at `start`, with its pointers before `next`, and gives its end.
    /// A table in another form stays plain data, which is compared as bytes.
    pub(super) fn exception_table(&mut self, start: u64, next: u64) -> Option<u64> {
        let mut table = Table::parse(self, start, self.bytes_from(start)).ok()?;
        table.end_sites_at(next.wrapping_sub(start));
        let (size, pointers) = table.extent().ok()?;
        self.literals.push(start..start + size);
        if self.is_linked() {
            self.relocations.extend(pointers.into_iter().filter(|pointer| pointer.at < next));
        }
        Some(start + size)
    }
}

fn value(reader: &mut Reader, encoding: DwEhPe, pointer_size: u8) -> gimli::Result<u64> {
    Ok(match encoding.format() {
        gimli::DW_EH_PE_absptr => reader.read_address(pointer_size)?,
        gimli::DW_EH_PE_uleb128 => reader.read_uleb128()?,
        gimli::DW_EH_PE_udata2 => reader.read_u16()?.into(),
        gimli::DW_EH_PE_udata4 => reader.read_u32()?.into(),
        gimli::DW_EH_PE_udata8 | gimli::DW_EH_PE_sdata8 => reader.read_u64()?,
        gimli::DW_EH_PE_sleb128 => reader.read_sleb128()? as u64,
        gimli::DW_EH_PE_sdata2 => reader.read_i16()? as u64,
        gimli::DW_EH_PE_sdata4 => reader.read_i32()? as u64,
        _ => return Err(Error::UnknownPointerEncoding(encoding)),
    })
}
