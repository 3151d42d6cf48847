//! Two byte strings of one length, which may differ only in fields that are checked another way.

use crate::image::Reader;
use crate::util::bytes::read_word;
use gimli::RunTimeEndian;

#[derive(Clone, Copy)]
pub struct Parallel<'a> {
    bytes: [&'a [u8]; 2],
    endian: RunTimeEndian,
    /// The first difference that no field has excused. Everything before it may be read from either side.
    differs_at: usize,
}

impl<'a> Parallel<'a> {
    pub fn new(bytes: [&'a [u8]; 2], endian: RunTimeEndian) -> Option<Self> {
        let mut parallel = (bytes[0].len() == bytes[1].len()).then_some(Parallel { bytes, endian, differs_at: 0 })?;
        parallel.seek_difference(0);
        Some(parallel)
    }

    pub fn len(&self) -> usize {
        self.bytes[0].len()
    }

    /// The first side's bytes from an offset on.
    #[inline]
    pub fn reader(&self, at: usize) -> Option<Reader<'a>> {
        Some(Reader::new(self.bytes[0].get(at..)?, self.endian))
    }

    /// Lets a field differ, if all before it agrees.
    #[inline]
    pub fn excuse(&mut self, field: std::ops::Range<usize>) -> Option<()> {
        (self.differs_at >= field.start && field.end <= self.len()).then_some(())?;
        if self.differs_at < field.end {
            self.seek_difference(field.end);
        }
        Some(())
    }

    /// Excuses a field, and gives its value on each side.
    #[inline]
    pub fn words(&mut self, at: usize, width: usize) -> Option<[u64; 2]> {
        self.excuse(at..at + width)?;
        Some([
            read_word(self.endian, &self.bytes[0][at..at + width]),
            read_word(self.endian, &self.bytes[1][at..at + width]),
        ])
    }

    pub fn all_excused(&self) -> bool {
        self.differs_at == self.len()
    }

    #[inline]
    fn seek_difference(&mut self, mut at: usize) {
        let [a, b] = self.bytes;
        while let (Some(&one), Some(&other)) = (a[at..].first_chunk(), b[at..].first_chunk()) {
            match u64::from_le_bytes(one) ^ u64::from_le_bytes(other) {
                0 => at += 8,
                bits => return self.differs_at = at + bits.trailing_zeros() as usize / 8,
            }
        }
        self.differs_at = at + a[at..].iter().zip(&b[at..]).take_while(|(one, other)| one == other).count();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_excused_bytes_may_differ() {
        for changed in 0..30 {
            let (a, mut b) = ([7; 30], [7; 30]);
            b[changed] = 8;
            let mut parallel = Parallel::new([&a, &b], RunTimeEndian::Little).unwrap();
            let is_excused = parallel.excuse(3..7).and(parallel.excuse(20..28)).is_some() && parallel.all_excused();
            assert_eq!(is_excused, matches!(changed, 3..7 | 20..28), "byte {changed}");
        }
    }
}
