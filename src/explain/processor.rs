//! Instructions that only one side was allowed to use, as with `-march=native` on two machines.

use crate::arch::Arch;
use crate::model::{Draft, Reason};
use crate::program::Program;
use crate::util::Side;
use crate::util::sequence::both;
use iced_x86::{CpuidFeature as Feature, Decoder, DecoderOptions};
use std::collections::{BTreeMap, BTreeSet};

/// So many changed functions are a fair sample.
const SAMPLE: usize = 1000;

/// An edit brings such instructions into a few of the changed functions, and a flag into many of them.
pub fn reason(program: &Program, changed: &[&Draft]) -> Option<Reason> {
    let sample = || changed.iter().filter_map(|draft| draft.listings.first()).take(SAMPLE);
    let users = both(|side| {
        let (image, mut users) = (program.images()[side], BTreeMap::<_, usize>::new());
        for extension in sample().flat_map(|ranges| extensions(image.arch, image.bytes(ranges[side].clone()))) {
            *users.entry(extension).or_default() += 1;
        }
        users
    });
    let own = both(|side| {
        let own = users[side].iter().filter(|(extension, _)| !users[side.other()].contains_key(*extension));
        own.map(|(&extension, &users)| (extension, users)).collect::<Vec<_>>()
    });
    let is_common = |side: Side| own[side].iter().any(|&(_, users)| users >= 2.max(sample().count() / 10));
    let extensions = own.each_ref().map(|own| own.iter().map(|it| it.0).collect());
    Side::both().any(is_common).then_some(Reason::Processor(extensions))
}

fn extensions(arch: Arch, code: &[u8]) -> BTreeSet<&'static str> {
    match arch {
        Arch::X86_64 | Arch::X86 => {
            let decoder = Decoder::new(if arch == Arch::X86 { 32 } else { 64 }, code, DecoderOptions::NONE);
            // Compilers write `tzcnt` for any processor, since older ones take it for `bsf`.
            let instructions = decoder.into_iter().filter(|it| it.mnemonic() != iced_x86::Mnemonic::Tzcnt);
            instructions.flat_map(|it| it.cpuid_features()).filter_map(|&feature| of_x86(feature)).collect()
        }
        Arch::Aarch64 => code.as_chunks().0.iter().filter_map(|&word| of_aarch64(u32::from_le_bytes(word))).collect(),
        _ => BTreeSet::new(),
    }
}

fn of_x86(feature: Feature) -> Option<&'static str> {
    Some(match feature {
        Feature::SSSE3 => "SSSE3",
        Feature::SSE4_1 | Feature::SSE4_2 => "SSE4",
        Feature::POPCNT => "POPCNT",
        Feature::LZCNT => "LZCNT",
        Feature::MOVBE => "MOVBE",
        Feature::BMI1 | Feature::BMI2 => "BMI",
        Feature::AVX => "AVX",
        Feature::AVX2 => "AVX2",
        Feature::FMA | Feature::FMA4 => "FMA",
        Feature::AVX512F | Feature::AVX512VL | Feature::AVX512BW | Feature::AVX512DQ => "AVX-512",
        _ => return None,
    })
}

fn of_aarch64(word: u32) -> Option<&'static str> {
    match word {
        _ if word >> 25 & 0xf == 0b0010 => Some("SVE"),
        _ if word & 0x3f20_0c00 == 0x3820_0000 || word & 0x3fa0_7c00 == 0x08a0_7c00 => Some("LSE atomics"),
        _ => None,
    }
}
