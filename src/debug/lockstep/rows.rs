//! Two line programs that are the same bytes, but for the addresses at which their sequences start.

use super::bytes::Parallel;
use crate::debug::canonical::attributes::Debug;
use crate::image::Reader;
use crate::program::Fate;
use crate::util::Side;
use gimli::{LineProgramHeader, Reader as _};

/// Gives the atoms that both programs describe, if they describe them alike.
pub fn same_rows(debugs: &[Debug; 2], headers: [&LineProgramHeader<Reader>; 2]) -> Option<Vec<u64>> {
    let [one, other] = headers.map(|header| (header.line_encoding(), header.opcode_base(), header.address_size()));
    let (encoding, opcode_base, address_size) = one;
    if one != other || opcode_base != gimli::DW_LNS_set_isa.0 + 1 {
        return None;
    }
    let mut parallel = Parallel::new(headers.map(|header| header.raw_program_buf().slice()), debugs[0].image.endian)?;
    let advances: [u8; 256] =
        std::array::from_fn(|opcode| (opcode as u8).wrapping_sub(opcode_base) / encoding.line_range);
    let unit = u64::from(encoding.minimum_instruction_length);
    // The open sequence: where it starts on each side, and how far it has come.
    let (mut starts, mut length, mut atoms) = (None::<[u64; 2]>, 0u64, Vec::new());
    let mut rest = parallel.reader(0)?;
    while let Ok(opcode) = rest.read_u8() {
        let advance = match gimli::DwLns(opcode) {
            _ if opcode >= opcode_base => unit * u64::from(advances[usize::from(opcode)]),
            gimli::DW_LNS_advance_line | gimli::DW_LNS_set_file | gimli::DW_LNS_set_column | gimli::DW_LNS_set_isa => {
                rest.skip_leb128().ok()?;
                continue;
            }
            gimli::DW_LNS_advance_pc => unit.checked_mul(rest.read_uleb128().ok()?)?,
            gimli::DW_LNS_const_add_pc => unit * u64::from(advances[255]),
            gimli::DW_LNS_fixed_advance_pc => rest.read_u16().ok()?.into(),
            gimli::DW_LNS_copy => 0,
            gimli::DwLns(0) => {
                let size = usize::from(rest.read_u8().ok().filter(|&size| size < 0x80)?).checked_sub(1)?;
                match gimli::DwLne(rest.read_u8().ok()?) {
                    gimli::DW_LNE_set_discriminator => {}
                    gimli::DW_LNE_set_address if size == usize::from(address_size) => {
                        let addresses = parallel.words(parallel.len() - rest.len(), size)?;
                        let [a, b] = *starts.get_or_insert(addresses);
                        length = addresses[0].checked_sub(a).filter(|&reached| reached >= length)?;
                        (addresses[1].wrapping_sub(b) == length).then_some(())?;
                    }
                    gimli::DW_LNE_end_sequence => {
                        move_as_one(debugs, starts.take()?, std::mem::take(&mut length), address_size, &mut atoms)?
                    }
                    _ => return None,
                }
                rest.skip(size).ok()?;
                continue;
            }
            _ => continue,
        };
        length = starts.and(length.checked_add(advance))?;
    }
    (starts.is_none() && parallel.all_excused()).then_some(atoms)
}

/// Whether two sequences cover the same atoms at the same offsets, and none whose instructions moved.
/// Adds those to `atoms`.
fn move_as_one(
    debugs: &[Debug; 2],
    starts: [u64; 2],
    length: u64,
    address_size: u8,
    atoms: &mut Vec<u64>,
) -> Option<()> {
    if length == 0 || starts[0] == starts[1] && debugs.iter().all(|debug| debug.is_tombstone(starts[0], address_size)) {
        return Some(());
    }
    let spans = |side: Side| {
        let (places, range) = (debugs[side].places, starts[side]..starts[side].checked_add(length)?);
        places.at(range.start).and(places.at(range.end - 1))?;
        let offsets = move |span: &crate::program::Span| [span.start, span.end].map(|at| at.wrapping_sub(starts[side]));
        Some(places.over(range, &mut 0).map(move |(_, span)| (span.canonical, span.fate, offsets(span))))
    };
    atoms.extend(spans(Side::A)?.map(|span| span.0));
    (spans(Side::A)?.eq(spans(Side::B)?) && spans(Side::A)?.all(|span| span.1 != Fate::Rewritten)).then_some(())
}
