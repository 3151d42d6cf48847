//! The slices of a universal Mach-O file.

use object::FileKind;
use object::read::macho::{FatArch, MachOFatFile, MachOFatFile32, MachOFatFile64};

pub struct Universal<'a> {
    pub slices: Vec<Slice<'a>>,
    /// Whatever is neither header, slice nor zero padding.
    pub stray: Vec<&'a [u8]>,
}

pub struct Slice<'a> {
    /// The processor's type and subtype, by which the loader picks a slice.
    pub processor: (u32, u32),
    pub name: String,
    pub alignment: u32,
    pub data: &'a [u8],
}

impl<'a> Universal<'a> {
    /// Gives `None` for anything else, such as a Java class, which starts with the same four bytes.
    pub fn parse(data: &'a [u8]) -> Option<Self> {
        match FileKind::parse(data).ok()? {
            FileKind::MachOFat32 => Self::read(MachOFatFile32::parse(data).ok()?, data),
            FileKind::MachOFat64 => Self::read(MachOFatFile64::parse(data).ok()?, data),
            _ => None,
        }
    }

    fn read<Arch: FatArch>(file: MachOFatFile<'a, Arch>, data: &'a [u8]) -> Option<Self> {
        let slice = |arch: &Arch| {
            let processor = (arch.cputype().0, arch.cpusubtype().0);
            Some(Slice { processor, name: name(processor), alignment: arch.align(), data: arch.data(data).ok()? })
        };
        let slices: Vec<_> = file.arches().iter().map(slice).collect::<Option<_>>()?;
        let processors: foldhash::HashSet<_> = slices.iter().map(|slice| slice.processor).collect();
        if slices.is_empty() || processors.len() < slices.len() {
            return None;
        }

        let mut ranges: Vec<_> = file.arches().iter().map(Arch::file_range).collect();
        ranges.sort_unstable();
        ranges.push((data.len() as u64, 0));
        let mut end = size_of_val(file.header()) + size_of_val(file.arches());
        let mut stray = Vec::new();
        for (start, size) in ranges {
            // Slices that overlap have no gap to get, and could hold each other without end.
            let gap = data.get(end..start as usize)?;
            stray.extend(gap.iter().any(|&byte| byte != 0).then_some(gap));
            end = (start + size) as usize;
        }
        Some(Universal { slices, stray })
    }
}

/// The name that `lipo` uses.
fn name((cpu, subtype): (u32, u32)) -> String {
    // The top byte holds capabilities.
    let name = match (cpu, subtype & 0x00ff_ffff) {
        (7, 3) => "i386",
        (0x0100_0007, 3) => "x86_64",
        (0x0100_0007, 8) => "x86_64h",
        (12, 9) => "armv7",
        (12, 11) => "armv7s",
        (12, 12) => "armv7k",
        (0x0100_000c, 0) => "arm64",
        (0x0100_000c, 2) => "arm64e",
        (0x0200_000c, 1) => "arm64_32",
        (18, 0) => "ppc",
        (0x0100_0012, 0) => "ppc64",
        _ => return format!("cpu {cpu:#x}, subtype {subtype:#x}"),
    };
    name.to_owned()
}
