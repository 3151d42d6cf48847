//! Records whose fields are offsets from the base of a PE image.

use crate::arch::{Reference, Usage, kind};
use crate::image::Image;
use std::collections::BTreeMap;

/// Gathers the records that readers declare. Each method gives nothing for one that leaves its section.
pub(super) struct Offsets<'i, 'd> {
    pub image: &'i mut Image<'d>,
    pub base: u64,
    /// The end of each record, by its start.
    records: BTreeMap<u64, u64>,
    /// Where each field leads, and how far that is past the thing that it means.
    fields: BTreeMap<u64, (u64, u8)>,
    /// How many more bytes may be declared. Damaged tables could share their arrays without end.
    budget: u64,
}

impl<'i, 'd> Offsets<'i, 'd> {
    pub fn new(image: &'i mut Image<'d>, base: u64) -> Self {
        let budget = 16 * image.sections.iter().map(|section| section.data.len() as u64).sum::<u64>();
        Offsets { image, base, records: BTreeMap::new(), fields: BTreeMap::new(), budget }
    }

    pub fn number(&self, at: u64) -> Option<u64> {
        self.image.word(at, 4)
    }

    pub fn target(&self, at: u64) -> Option<u64> {
        Some(self.base + self.number(at)?)
    }

    pub fn is_declared(&self, start: u64) -> bool {
        self.records.contains_key(&start)
    }

    pub fn is_followed(&self, field: u64) -> bool {
        self.fields.contains_key(&field)
    }

    /// Whether a word lies in a record, and is none of its offsets.
    pub fn is_number(&self, at: u64) -> bool {
        self.records.range(..=at).next_back().is_some_and(|(_, &end)| at < end) && !self.is_followed(at)
    }

    /// Says that a field leads to the end of something, and not to what follows.
    pub fn tie_to_previous(&mut self, field: u64) {
        self.fields.entry(field).and_modify(|it| it.1 = 1);
    }

    /// `fields` are distances from the start. One that holds zero leads nowhere.
    pub fn record(&mut self, start: u64, size: u64, fields: &[u64]) -> Option<()> {
        self.extent(start, size)?;
        fields.iter().try_for_each(|field| self.field(start + field))
    }

    /// Declares the array whose length is at an address, and whose offset follows that. Gives where its entries are.
    pub fn counted_array(&mut self, at: u64, stride: u64, fields: &[u64]) -> Option<Vec<u64>> {
        let (count, start) = (self.number(at)?, self.target(at + 4)?);
        self.array(start, count, stride, fields)
    }

    pub fn array(&mut self, start: u64, count: u64, stride: u64, fields: &[u64]) -> Option<Vec<u64>> {
        if count > 0 {
            self.extent(start, count * stride)?;
        }
        let entries: Vec<_> = (0..count).map(|index| start + index * stride).collect();
        entries.iter().try_for_each(|entry| fields.iter().try_for_each(|field| self.field(entry + field)))?;
        Some(entries)
    }

    fn extent(&mut self, start: u64, size: u64) -> Option<()> {
        self.budget = self.budget.checked_sub(size).filter(|_| self.image.bytes_from(start).len() as u64 >= size)?;
        let end = self.records.entry(start).or_default();
        *end = (start + size).max(*end);
        Some(())
    }

    fn field(&mut self, at: u64) -> Option<()> {
        let target = self.target(at)?;
        self.fields.extend((target != self.base).then_some((at, (target, 0))));
        Some(())
    }

    /// Makes references of the fields, and literals of the records.
    pub fn finish(self) {
        let reference = |(at, (target, past)): (u64, (u64, u8))| Reference {
            addend: past.into(),
            ..Reference::field(at, 4, target - u64::from(past), kind::OFFSET, Usage::Address)
        };
        self.image.relocations.extend(self.fields.iter().map(|(&at, &field)| reference((at, field))));
        self.finish_extents();
    }

    pub fn finish_extents(self) {
        self.image.literals.extend(self.records.into_iter().map(|(start, end)| start..end));
    }
}
