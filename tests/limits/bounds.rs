//! The limits that `docs/classes.md` lists, from both sides where the input can be small.

use crate::model::{Die, Program, Value};
use crate::support::*;
use dwarfdiff::Class;
use gimli::write::{EndianVec, Writer};
use gimli::*;
use object::elf::{ELFCOMPRESS_ZLIB, ELFCOMPRESS_ZSTD, SHF_COMPRESSED};

const GIB: u64 = 1 << 30;

fn compressed(count: usize, format: u32, claimed: u64, stream: &[u8]) -> Vec<u8> {
    let header = [u64::from(format), claimed, 1].map(u64::to_le_bytes).concat();
    let section = (".debug_str", SHF_COMPRESSED, [&header, stream].concat());
    Program { sections: vec![section; count], ..Program::default() }.write()
}

/// A Zstandard frame of so many blocks, each of 128 KiB of one byte.
fn repeated(byte: u8, blocks: usize) -> Vec<u8> {
    let block = |index| [2 | u8::from(index == blocks), 0, 0x10, byte];
    [0x28, 0xb5, 0x2f, 0xfd, 0, 0x38].into_iter().chain((1..=blocks).flat_map(block)).collect()
}

#[test]
fn a_section_that_claims_too_much_is_refused() {
    let report = compare_made(|side| compressed(1, ELFCOMPRESS_ZSTD.0, 4 * GIB + 1, &repeated(side, 1)));
    assert_refused(&report, "limit of 4294967296 bytes");
}

#[test]
fn false_claims_below_the_limit_cost_nothing() {
    for (count, claimed) in [(1, 4 * GIB - 1), (1, GIB), (2000, 4 * GIB - 1), (2000, GIB / 4)] {
        let zlib = |side| vec![0x78, 1, 1, 1, 0, 0xfe, 0xff, side, 0, side + 1, 0, side + 1];
        assert_verdict(
            &compare_made(|side| compressed(count, ELFCOMPRESS_ZLIB.0, claimed, &zlib(side))),
            Class::Unknown,
        );
        let report = compare_made(|side| compressed(count, ELFCOMPRESS_ZSTD.0, claimed, &repeated(side, 1)));
        assert_verdict(&report, Class::Unknown);
    }
}

#[test]
fn a_section_that_holds_more_than_it_claims_is_not_read_to_its_end() {
    let report = compare_made(|side| compressed(1, ELFCOMPRESS_ZSTD.0, 100, &repeated(side, 30_000)));
    assert_verdict(&report, Class::Unknown);
}

#[test]
fn sections_that_pass_the_limit_together_are_refused() {
    let report = compare_made(|side| compressed(100, ELFCOMPRESS_ZSTD.0, GIB / 8, &repeated(side, 1024)));
    assert_refused(&report, "limit of 4294967296 bytes");
}

fn constant(value: u8) -> Die {
    Die::named(DW_TAG_variable, "leaf").with(DW_AT_const_value, Value::Number(value.into()))
}

#[test]
fn dies_nest_up_to_the_limit() {
    for tag in [DW_TAG_namespace, DW_TAG_structure_type, DW_TAG_lexical_block] {
        let wrap = |inner, _| Die::named(tag, "n").holding([inner]);
        let nested = |levels| compare_made(|side| describing([(0..levels).fold(constant(side), wrap)]).write());
        assert_verdict(&nested(990), Class::Semantic);
        assert_refused(&nested(1010), "limit of 1000");
    }
}

#[test]
fn expressions_nest_up_to_the_limit() {
    let wrap = |inner: Vec<u8>, _| {
        let mut outer = EndianVec::new(LittleEndian);
        outer.write_u8(DW_OP_entry_value.0).and(outer.write_uleb128(inner.len() as u64)).unwrap();
        [outer.into_vec(), inner].concat()
    };
    let nested = |levels| {
        compare_made(|side| {
            let location = Value::Expression((0..levels).fold(vec![DW_OP_reg0.0 + side], wrap));
            describing([Die::named(DW_TAG_variable, "deep").with(DW_AT_location, location)]).write()
        })
    };
    assert_verdict(&nested(16), Class::Semantic);
    assert_refused(&nested(17), "limit of 16");
    assert_refused(&nested(20_000), "limit of 16");
}

#[test]
fn containers_nest_up_to_the_limit() {
    let object = |side| describing([constant(side)]).write();
    let nested = |levels| compare_made(|side| (0..levels).fold(object(side), |inner, _| archive([inner])));
    assert_verdict(&nested(8), Class::Semantic);
    assert_refused(&nested(9), "8 levels");
    assert_refused(&nested(5000), "8 levels");
}

/// A universal file whose slices are all the same bytes.
fn universal(slices: u32, inner: &[u8]) -> Vec<u8> {
    let slice = |processor| [processor, 0, 8 + 20 * slices, inner.len() as u32, 0];
    let header = [object::macho::FAT_MAGIC, slices].into_iter().chain((1..=slices).flat_map(slice));
    header.flat_map(u32::to_be_bytes).chain(inner.iter().copied()).collect()
}

#[test]
fn slices_that_share_their_bytes_do_not_multiply_the_work() {
    let report = compare_made(|side| (0..8).fold(vec![side], |inner, _| universal(16, &inner)));
    assert_verdict(&report, Class::Unknown);
}

/// A unit with lists of macros. Each defines a name, and imports the lists whose numbers `imports` gives.
pub fn macros<const N: usize>(side: u8, lists: u32, imports: impl Fn(u32) -> [u32; N]) -> Vec<u8> {
    let list = |imports: &[u32]| {
        let mut bytes = vec![5, 0, 0, DW_MACRO_define.0, 1, b'M', b' ', b'0' + side, 0];
        for import in imports {
            bytes.push(DW_MACRO_import.0);
            bytes.extend((import * (10 + 5 * N as u32)).to_le_bytes());
        }
        bytes.push(0);
        bytes
    };
    let section = (0..lists).flat_map(|index| list(&imports(index))).chain(list(&[])).collect();
    let units = vec![Die::unit("unit.c").with(DW_AT_macros, Value::Number(0))];
    Program { units, sections: vec![(".debug_macro", Default::default(), section)], ..Program::default() }.write()
}

#[test]
fn macro_lists_nest_up_to_the_limit() {
    let nested = |levels| compare_made(|side| macros(side, levels, |index| [index + 1]));
    assert_verdict(&nested(990), Class::Semantic);
    assert_refused(&nested(1010), "1000 levels");
}

#[test]
fn macro_lists_that_double_at_each_level_are_refused() {
    assert_refused(&compare_made(|side| macros(side, 60, |index| [index + 1; 2])), "operations");
}

#[test]
fn a_size_with_anything_after_it_is_damage() {
    let whole = include_bytes!("../../testdata/containers/coff-forward.a");
    let ends = memchr::memmem::find_iter(whole, b"  `\n");
    let damaged = ends.map(|end| [&whole[..end], b"0", &whole[end + 1..]].concat());
    let reports: Vec<_> = damaged.map(|damaged| compare(&[whole.into(), damaged])).collect();
    assert!(reports.len() > 3);
    reports.iter().for_each(|report| assert_refused(report, "size is not a number"));
}

#[test]
fn a_name_with_anything_in_its_padding_is_damage() {
    let whole = include_bytes!("../../testdata/containers/darwin-reordered.a").to_vec();
    let mut damaged = whole.clone();
    damaged[0x3d3] = 1;
    assert_refused(&compare(&[whole, damaged]), "holds a NUL");
}
