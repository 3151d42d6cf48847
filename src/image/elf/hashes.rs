//! The loader's hash tables. Each follows from the symbols, and one that does not can lead a look-up astray.

use crate::util::bytes::read_word;
use gimli::RunTimeEndian;
use object::elf;

fn words(bytes: &[u8], width: usize, endian: RunTimeEndian) -> Vec<u64> {
    bytes.chunks_exact(width).map(|word| read_word(endian, word)).collect()
}

/// Whether the chains of `.hash` hold each symbol once, in its own bucket. `names` has none for a local symbol.
pub fn is_exact(table: &[u8], endian: RunTimeEndian, names: &[Option<&[u8]>]) -> Option<bool> {
    let table = words(table, 4, endian);
    let (&[bucket_count, chain_count], rest) = table.split_first_chunk()?;
    let (buckets, chains) = rest.split_at_checked(bucket_count as usize)?;
    let mut unseen = names.to_vec();
    for (bucket, &first) in buckets.iter().enumerate() {
        let mut at = first as usize;
        while at != 0 {
            if u64::from(elf::hash(unseen.get_mut(at)?.take()?)) % bucket_count != bucket as u64 {
                return Some(false);
            }
            at = *chains.get(at)? as usize;
        }
    }
    let are_locals_idle = names.iter().zip(chains).all(|(name, &next)| name.is_some() || next == 0);
    Some(chain_count == names.len() as u64 && are_locals_idle && unseen.iter().all(Option::is_none))
}

/// Whether `.gnu.hash` is the one table that its sizes and the order of the symbols allow.
pub fn is_exact_gnu(table: &[u8], endian: RunTimeEndian, width: usize, names: &[Option<&[u8]>]) -> Option<bool> {
    let (header, rest) = table.split_at_checked(16)?;
    let [bucket_count, first, filter_size, shift] = words(header, 4, endian).try_into().ok()?;
    let (filter, rest) = rest.split_at_checked((filter_size as usize).checked_mul(width)?)?;
    let (buckets, chains) = rest.split_at_checked((bucket_count as usize).checked_mul(4)?)?;
    let hashed = names.get(first as usize..)?.iter().take(chains.len() / 4);
    let hashes: Vec<u64> = hashed.map(|name| Some(elf::gnu_hash((*name)?).into())).collect::<Option<_>>()?;
    let (mut own_filter, mut own_buckets) = (vec![0; filter.len() / width], vec![0; buckets.len() / 4]);
    let (mut own_chains, bits) = (Vec::new(), 8 * width as u64);
    for (at, &hash) in hashes.iter().enumerate() {
        let bucket = hash.checked_rem(bucket_count)?;
        own_filter[(hash / bits).checked_rem(filter_size)? as usize] |=
            1 << (hash % bits) | 1 << (hash.checked_shr(shift as u32)? % bits);
        if own_buckets[bucket as usize] == 0 {
            own_buckets[bucket as usize] = first + at as u64;
        }
        own_chains.push(hash & !1 | u64::from(hashes.get(at + 1).is_none_or(|next| next % bucket_count != bucket)));
    }
    let stated = [words(filter, width, endian), words(buckets, 4, endian), words(chains, 4, endian)];
    Some(filter_size.is_power_of_two() && shift < 32 && stated == [own_filter, own_buckets, own_chains])
}
