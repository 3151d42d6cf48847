//! One mutant of each kind that must not pass, found by the field that it changes.

use dwarfdiff::{Options, compare_bytes};
use object::{Object, ObjectSection, ObjectSymbol};

struct Fixture {
    twins: [Vec<u8>; 2],
}

impl Fixture {
    fn new(target: &str) -> Self {
        let read =
            |variant| std::fs::read(format!("{}/testdata/formats/{target}/{variant}", env!("CARGO_MANIFEST_DIR")));
        Fixture { twins: ["reordered", "forward"].map(|variant| read(variant).unwrap()) }
    }

    fn file(&self) -> object::File<'_> {
        object::File::parse(&*self.twins[0]).unwrap()
    }

    fn word(&self, at: usize) -> usize {
        u32::from_le_bytes(*self.twins[0][at..].first_chunk().unwrap()) as usize
    }

    fn find(&self, bytes: &[u8]) -> usize {
        memchr::memmem::find(&self.twins[0], bytes).unwrap()
    }

    fn section(&self, name: &str) -> std::ops::Range<usize> {
        let (start, size) = self.file().section_by_name(name).unwrap().file_range().unwrap();
        start as usize..(start + size) as usize
    }

    /// Where a section's header is, in a little-endian ELF file.
    fn header(&self, name: &str) -> usize {
        let index = self.file().section_by_name(name).unwrap().index().0;
        if self.file().is_64() { self.word(0x28) + 64 * index } else { self.word(0x20) + 40 * index }
    }

    #[track_caller]
    fn refuses(&self, at: usize, flipped: u8) {
        let mut mutant = self.twins[0].clone();
        mutant[at] ^= flipped;
        for twin in &self.twins {
            let report = compare_bytes(twin, &mutant, &Options::default());
            assert!(!report.verdict.is_calm(), "{report}");
        }
    }
}

#[test]
fn elf_section_headers() {
    let object = Fixture::new("i386");
    let [flags, link, alignment, entry_size] = [8, 24, 32, 36];
    // The linker would merge the wrong strings, drop the section, and pad between units.
    object.refuses(object.header(".debug_str") + entry_size, 3);
    object.refuses(object.header(".debug_info") + flags + 3, 0x80);
    object.refuses(object.header(".debug_info") + alignment, 0x11);
    object.refuses(object.header(".data") + link, 1);
    object.refuses(object.section(".symtab").start + 4, 1);
}

#[test]
fn a_mapping_symbol_that_moves() {
    let image = Fixture::new("linked-arm");
    let file = image.file();
    let text = file.section_by_name(".text").unwrap().index();
    let mark = file.symbols().find(|it| it.name().unwrap().starts_with("$d") && it.section_index() == Some(text));
    image.refuses(image.section(".symtab").start + 16 * mark.unwrap().index().0 + 4, 4);
}

#[test]
fn a_hash_table_that_does_not_follow_from_its_symbols() {
    let image = Fixture::new("linked-aarch64");
    image.refuses(image.section(".gnu.hash").start + 16, !image.twins[0][image.section(".gnu.hash").start + 16]);
}

#[test]
fn a_relocation_in_dwarf_that_leads_elsewhere() {
    let object = Fixture::new("i386");
    // The first is for the unit's abbreviations, whose offset is 0 whichever section it counts from.
    let first = object.section(".rel.debug_info").start;
    let strings = object.twins[0][object.section(".rel.debug_str_offsets").start + 5];
    object.refuses(first + 5, object.twins[0][first + 5] ^ strings);
    object.refuses(first + 4, 1);
}

#[test]
fn dwarf_tables_without_sound_ends() {
    let image = Fixture::new("linked-thumb");
    image.refuses(image.section(".debug_abbrev").end - 3, 0x80);
    image.refuses(image.section(".debug_str_offsets").start + 2, 0x40);
    image.refuses(image.section(".debug_line").start + 18, 4);
    let dsym = "forward.dSYM/Contents/Resources/DWARF/forward";
    let dsym = std::fs::read(format!("{}/testdata/formats/linked-macho-arm64/{dsym}", env!("CARGO_MANIFEST_DIR")));
    let dsym = Fixture { twins: [(); 2].map(|()| dsym.as_ref().unwrap().clone()) };
    dsym.refuses(dsym.section("__debug_aranges").end - 16, 1);
    dsym.refuses(dsym.section("__apple_objc").start, 1);
}

#[test]
fn macho_commands() {
    let image = Fixture::new("linked-macho-arm64");
    // The size of a segment in memory, which then covers the next.
    image.refuses(image.find(b"__DATA_CONST\0") + 24 + 2, 1);
    let object = Fixture::new("macho-amd64");
    object.refuses(object.section("__compact_unwind").start + 5, 1);
    // The size of the one segment in the file.
    object.refuses(32 + 48 + 1, 0x10);
}

#[test]
fn coff_and_pe_headers() {
    let object = Fixture::new("coff-i386");
    object.refuses(object.find(b"@feat.00") + 7, 1);
    let image = Fixture::new("linked-pe-amd64");
    let size_of_image = image.word(0x3c) + 24 + 56;
    image.refuses(size_of_image + 2, 1);
}

#[test]
fn wasm_producers_that_a_linker_refuses() {
    let object = Fixture::new("wasm");
    object.refuses(object.find(b"processed-by"), 1);
}

#[test]
fn a_relocation_that_lands_on_another() {
    let object = Fixture::new("i386");
    let first = object.section(".rel.debug_line").start;
    object.refuses(first, (object.word(first) ^ object.word(first + 8)) as u8);
}

#[test]
fn a_vendors_section_under_another_name() {
    let object = Fixture::new("mips");
    object.refuses(object.find(b".MIPS.abiflags") + 10, 1);
}

#[test]
fn a_checksum_in_a_form_that_readers_refuse() {
    let image = Fixture::new("linked-aarch64");
    let table = image.section(".debug_line");
    let format = memchr::memmem::find(&image.twins[0][table.clone()], &[5, 0x1e]).unwrap();
    image.refuses(table.start + format + 1, 0x1e ^ 0x0f);
}

#[test]
fn the_reserved_fields_of_a_pe_image() {
    let image = Fixture::new("linked-pe-amd64");
    let rdata = image.section(".rdata").start;
    let base = image.word(image.find(b".rdata\0") + 12);
    let directory = |index: usize| image.word(image.word(0x3c) + 24 + 112 + 8 * index) - base + rdata;
    let [exports, imports, debug] = [0, 1, 6].map(directory);
    image.refuses(exports + 1, 0x20);
    image.refuses(image.word(imports) - base + rdata + 5, 8);
    image.refuses(debug + 2, 2);
}

#[test]
fn a_variable_at_the_start_of_its_section() {
    let image = Fixture::new("linked-pe-i386");
    let data = image.file().section_by_name(".data").unwrap().address() as u32;
    let location = [&[3][..], &(data + 4).to_le_bytes()].concat();
    let units = image.section(".debug_info");
    image.refuses(units.start + memchr::memmem::find(&image.twins[0][units], &location).unwrap() + 1, 4);
}

#[test]
fn a_path_whose_relocation_slipped() {
    let object = Fixture::new("i386");
    object.refuses(object.section(".rel.debug_line").start + 8, 2);
}

#[test]
fn a_cie_that_advances() {
    let object = Fixture::new("i386");
    let first = object.section(".eh_frame").start;
    object.refuses(first + 4 + object.word(first) - 1, 0x41);
}

#[test]
fn the_terms_of_a_difference_in_unequal_widths() {
    let object = Fixture::new("riscv64");
    let [add, narrower] = [object::elf::R_RISCV_ADD32.0, object::elf::R_RISCV_ADD16.0];
    for name in [".rela.debug_info", ".rela.eh_frame"] {
        let mut types = object.section(name).skip(8).step_by(24);
        object.refuses(types.find(|&at| object.word(at) == add as usize).unwrap(), (add ^ narrower) as u8);
    }
}
