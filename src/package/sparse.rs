//! Files whose holes a tar archive leaves out, in GNU's own format and its three for pax.

use super::store::Spool;
use super::tar::{BLOCK, Records, decimal, value};
use super::{Store, damaged};
use std::io::{self, Read};

pub struct Layout {
    /// The offset and length of each stretch that is stored.
    stretches: Vec<[u64; 2]>,
    size: u64,
}

impl Layout {
    /// Moves past the blocks in which the header's list goes on.
    pub fn of_gnu(header: &tar::Header, data: &mut &[u8]) -> io::Result<Self> {
        let header = header.as_gnu().ok_or_else(|| damaged("a sparse file has no GNU header"))?;
        let mut stretches = Vec::new();
        let mut add = |listed: &[tar::GnuSparseHeader]| {
            let mut used = listed.iter().filter(|it| !it.is_empty());
            used.try_for_each(|it| it.offset().and_then(|offset| it.length().map(|n| stretches.push([offset, n]))))
        };
        add(&header.sparse)?;
        let mut goes_on = header.is_extended();
        while goes_on {
            let mut more = tar::GnuExtSparseHeader::new();
            data.read_exact(more.as_mut_bytes())?;
            add(more.sparse())?;
            goes_on = more.is_extended();
        }
        Ok(Layout { stretches, size: header.real_size()? })
    }

    pub fn expand<'a>(&self, mut stored: &[u8], store: &'a Store) -> io::Result<&'a [u8]> {
        let unfit = || damaged("the map of a sparse file does not fit its data");
        // Counted first, so that a huge hole is refused before it is written.
        store.budget.spend(self.size)?;
        let mut spool = Spool::new(store);
        for &[offset, length] in self.stretches.iter().chain(&[[self.size, 0]]) {
            let hole = offset.checked_sub(spool.length as u64).filter(|_| offset <= self.size).ok_or_else(unfit)?;
            let stretch = stored.split_off(..usize::try_from(length).map_err(damaged)?).ok_or_else(unfit)?;
            spool.fill(io::repeat(0).take(hole).chain(stretch))?;
        }
        if stored.is_empty() { Ok(spool.finish()?) } else { Err(unfit()) }
    }
}

/// The bytes of a file, which are those that are stored unless its records say that it is sparse.
pub fn of_pax<'a>(records: &Records, mut stored: &'a [u8], store: &'a Store) -> io::Result<&'a [u8]> {
    if !records.iter().any(|record| record.0.starts_with(b"GNU.sparse.")) {
        return Ok(stored);
    }
    let size = value(records, "GNU.sparse.realsize").or(value(records, "GNU.sparse.size"));
    let numbers: io::Result<Vec<_>> = if value(records, "GNU.sparse.major") == Some(b"1") {
        // The map is at the start of the data.
        let mut lines = stored.split(|&byte| byte == b'\n');
        let mut length = 0;
        let mut number = || decimal(lines.next().inspect(|line| length += line.len() + 1).unwrap_or_default());
        let count = number()?.saturating_mul(2);
        store.budget.hold(count.min(1 << 28) as usize * 8)?;
        let numbers = (0..count).map(|_| number()).collect();
        stored = stored.get(length.next_multiple_of(BLOCK)..).unwrap_or_default();
        numbers
    } else if let Some(map) = value(records, "GNU.sparse.map") {
        map.split(|&byte| byte == b',').map(decimal).collect()
    } else {
        let listed = records.iter().filter(|record| matches!(record.0, b"GNU.sparse.offset" | b"GNU.sparse.numbytes"));
        listed.map(|record| decimal(record.1)).collect()
    };
    Layout { stretches: numbers?.as_chunks().0.to_vec(), size: decimal(size.unwrap_or_default())? }
        .expand(stored, store)
}
