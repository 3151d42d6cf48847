//! Sentences about files, archives and trees.

use crate::model::difference::{InArchive, InContainer, InFirmware, InPackage, InSlices};
use crate::util::limits::CONTAINER_NESTING;
use crate::util::text::count;

const ORDINALS: [&str; 2] = ["first", "second"];

pub fn summary(difference: &InContainer, subject: &str) -> String {
    match difference {
        InContainer::Bytes([None, None]) => "the files are of no known format, and their bytes differ".into(),
        InContainer::Bytes([Some(a), Some(b)]) if a == b => {
            format!("each file is {a}, which is compared as bytes, and they differ")
        }
        InContainer::Bytes(names) => {
            let [a, b] = names.map(|name| name.unwrap_or("of no known format"));
            format!("the first file is {a} and the second is {b}")
        }
        InContainer::TooDeep => format!("the bytes differ, within more than {CONTAINER_NESTING} levels of containers"),
        InContainer::TooLarge(limit) => format!(
            "the inputs unpack to more than their limit: {} MiB of files, or {} MiB of entries and lists",
            limit.unpacked >> 20,
            limit.listed >> 20
        ),
        InContainer::Firmware(difference) => firmware(*difference, subject),
        InContainer::Headers => "the file's headers cannot be read".into(),
        InContainer::Lone(noun) => format!("the {noun}"),
        InContainer::Unreadable { side, why } => format!("it cannot be read in the {}: {why}", ORDINALS[*side]),
        InContainer::Text { is_mapped: true } => "the text differs only in a mapped path".into(),
        InContainer::Text { is_mapped: false } => "the text differs".into(),
        InContainer::Link { is_mapped: true } => "the link differs only in a mapped path".into(),
        InContainer::Link { is_mapped: false } => "the link's target differs".into(),
        InContainer::EntryType => "the type of file differs".into(),
        InContainer::Mode => "the executable, setuid, setgid or sticky bit differs".into(),
        InContainer::Archive(difference) => archive(difference, subject),
        InContainer::Slices(difference) => slices(*difference, subject),
        InContainer::Package(difference) => package(difference, subject),
        InContainer::Companion(side) => {
            format!("debug file {subject} was found for the {} input only", ORDINALS[*side])
        }
        InContainer::SplitIds => format!("the ids of split units differ, and their files were not found: {subject}"),
    }
}

fn archive(difference: &InArchive, subject: &str) -> String {
    match difference {
        InArchive::Damaged { side, why } => format!("the {} archive cannot be read in full: {why}", ORDINALS[*side]),
        InArchive::MissingMember { side, why } => {
            format!("the {} archive's member cannot be read: {why}", ORDINALS[*side])
        }
        InArchive::OneFile => "both thin archives name one file by its absolute path, which proves nothing".into(),
        InArchive::Renamed => "the member has another name, by which a linker script or a program may pick it".into(),
        InArchive::Spelling => "the same members and index are written with other headers or padding".into(),
        InArchive::Flavour => "the archives' formats differ".into(),
        InArchive::Headers(headers) => format!("{subject} differ in {}", count(*headers, "header")),
        InArchive::LoneIndex => "the symbol index, without which GNU ld refuses an archive,".into(),
        InArchive::StaleIndex { side, member } => {
            format!("only the {} archive's index says that {member} defines {subject}", ORDINALS[*side])
        }
        InArchive::PermutedIndex => "the symbol index is permuted".into(),
        InArchive::Permuted { count: moved, names } => format!("{} are permuted: {names}", count(*moved, "member")),
        InArchive::Rivals { are_read } => {
            let doubt = if *are_read { "" } else { ", and whether they are copies cannot be read" };
            format!("members that define {subject} are in another order; the linker takes the first{doubt}")
        }
        InArchive::Contributors => {
            format!("members that add to {subject} are in another order, and so will its entries be")
        }
        InArchive::NoLibrary => {
            "members are permuted in an archive that is no library, whose reader may go by their order".into()
        }
        InArchive::UnreadMember => format!("{subject} changes places, and whether it has constructors cannot be read"),
        InArchive::LtoMember => {
            format!(
                "{subject} passes a native member with constructors or the like, and gold puts all code from LTO in its place"
            )
        }
        InArchive::User => {
            format!("{subject} changes places, so a linker may take other members, or take them in another order")
        }
        InArchive::Needs => format!("{subject} asks for other members in another order, and lld takes them in that"),
        InArchive::Unindexed => format!("members are permuted, and no index says which symbols {subject} defines"),
    }
}

fn slices(difference: InSlices, subject: &str) -> String {
    match difference {
        InSlices::Lone => format!("the slice for {subject}"),
        InSlices::Alignment => format!("the alignment of the slice for {subject} differs"),
        InSlices::Permuted => "the slices are permuted".into(),
        InSlices::Stray => "bytes outside every slice differ".into(),
        InSlices::Spelling => "the same slices lie at other offsets, or under another form of header".into(),
    }
}

fn package(difference: &InPackage, subject: &str) -> String {
    match difference {
        InPackage::Statement => subject.to_owned(),
        InPackage::Attributes => "the mode, owner or attributes differ".into(),
        InPackage::OfEntries(entries) => format!("{subject} differ in {}", count(*entries, "entry")),
        InPackage::Rivals => "entries with this path change places, and the last one wins".into(),
        InPackage::Renamed => "it has another name".into(),
        InPackage::Permuted { count: moved, names } => format!("{} moved: {names}", count(*moved, "entry")),
        InPackage::PassesLink => {
            "it is unpacked before a link above it, or its target, on one side, and after it on the other".into()
        }
        InPackage::Spelling => "the same content is packed another way".into(),
        InPackage::Unpacked => "one input is a package, and the other a directory".into(),
    }
}

fn firmware(difference: InFirmware, subject: &str) -> String {
    match difference {
        InFirmware::Bytes => format!("the firmware's bytes differ in {subject}"),
        InFirmware::Foreign => format!("the firmware has bytes in {subject} that are not its ELF file's"),
        InFirmware::Sections => "the firmware holds other sections of its ELF file".into(),
        InFirmware::Filling => "the firmware's gaps or its end are filled in another way".into(),
        InFirmware::Start => "the start address differs, or is not the entry point of a program that does".into(),
        InFirmware::Spelling => "the same bytes are written with other records".into(),
    }
}
