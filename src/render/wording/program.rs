//! Sentences about code, data, symbols and sections.

use crate::model::difference::Doubt;
use crate::model::difference::{Content, Gap, InProgram, Item, SectionFault, SymbolField};
use crate::model::{Nameless, Telltale};
use crate::util::text::count;

pub fn summary(difference: &InProgram, subject: &str) -> String {
    match difference {
        InProgram::Content(what) => content(*what, subject),
        InProgram::Open(what, doubt) => {
            let remedy = match doubt {
                Doubt::ThreadLocal | Doubt::Slot | Doubt::FarBase => "comparing the objects",
                Doubt::Base | Doubt::Exchange | Doubt::Number => "--emit-relocs, or objects with -fdata-sections,",
                Doubt::Label
                | Doubt::Extent
                | Doubt::Neighbours
                | Doubt::Unused
                | Doubt::Torn
                | Doubt::Stretched
                | Doubt::Stray
                | Doubt::Entry => "symbols or comparing the objects",
            };
            format!("{}: {}; {remedy} would settle it", content(*what, subject), open(*doubt))
        }
        InProgram::Lone(Item::Data) => format!("data {subject}"),
        InProgram::Lone(Item::SymbolTable) => "the symbol table".to_owned(),
        InProgram::Lone(thing) => format!("{} {subject}", noun(*thing)),
        InProgram::Adrift(things) => format!(
            "things move, and not every reference can be followed on this architecture: the differences in {} may be no more than that",
            count(*things, "place")
        ),
        InProgram::Unused { pieces } => {
            format!("data that nothing is seen to use, {} in {subject},", count(*pieces, "piece"))
        }
        InProgram::Moved { things, count: number, names } => match (things, count(*number, noun(*things))) {
            (Item::Symbol, things) => format!("the symbol table is in another order; {things} moved: {names}"),
            (Item::UnwindEntry, things) => format!("{things} moved in {subject}: {names}"),
            (_, things) => format!("{things} moved: {names}"),
        },
        InProgram::Relinked { moved, inputs } => format!("{moved} of {} moved", count(*inputs, "input")),
        InProgram::Symbol(field) => symbol(*field, subject),
        InProgram::GeneratedName { is_bound: true, stem } => format!("exported name of {stem}"),
        InProgram::GeneratedName { is_bound: false, stem } => format!("generated name of {stem}"),
        InProgram::Section(fault) => section(*fault, subject),
        InProgram::Gap { gap, section } => {
            let what = match gap {
                Gap::After => "the zeros after",
                Gap::Before => "the zeros before",
                Gap::Used => "the place of a nameless variable used by",
            };
            format!("{what} {subject}, in {section}, which no alignment explains")
        }
        InProgram::LinkerMade { things, count: number } => {
            format!("what the linker makes: {}", count(*number, noun(*things)))
        }
        InProgram::Blanked => format!("{subject} has the same strings, with zeros of another length"),
        InProgram::Unwind => format!("unwind rules of {subject}"),
        InProgram::Unexplained => format!("the bytes of {subject} differ, though nothing moved"),
        InProgram::Fact => subject.to_owned(),
        InProgram::Unreadable => format!("{subject} cannot be read"),
        InProgram::EmittedRelocations { names } => format!("the relocations that the linker kept for {names}"),
        InProgram::Relaxed { count: number, names } => {
            format!("the linker chose other forms for the jumps of {}: {names}", count(*number, "function"))
        }
        InProgram::Rewritten { sections } if sections.is_empty() => {
            "the same content is written another way in the section table".to_owned()
        }
        InProgram::Rewritten { sections } => format!("the same content is written another way in {sections}"),
        InProgram::Shifted { sections } if sections.is_empty() => {
            "the same sections lie at other offsets or addresses, or with other padding".to_owned()
        }
        InProgram::Shifted { sections } => format!("entries, addresses or padding change places in {sections}"),
    }
}

fn noun(thing: Item) -> &'static str {
    match thing {
        Item::Function => "function",
        Item::Data => "data object",
        Item::Literal => "literal",
        Item::Section => "section",
        Item::Symbol => "symbol",
        Item::FileSymbol => "file symbol",
        Item::SymbolTable => "symbol table",
        Item::UnwindEntry => "entry",
        Item::Resolver => "IFUNC resolver",
        Item::Stub => "stub",
        Item::Header => "header",
    }
}

fn content(content: Content, subject: &str) -> String {
    let what = match content {
        Content::Opaque(sort) => return format!("content of {subject} ({sort})"),
        Content::Code => "code of",
        Content::Stub => "call stub used by",
        Content::Constructors => "functions that run from",
        Content::Entries => "entries of section",
        Content::Data => "data of",
        Content::ExceptionTable => "exception table of",
        Content::String => "string used by",
        Content::JumpTable => "jump table of",
        Content::Table => "table used by",
        Content::Constant => "constant used by",
        Content::Variable => "variable used by",
    };
    format!("{what} {subject}")
}

fn symbol(field: SymbolField, subject: &str) -> String {
    let what = match field {
        SymbolField::FileName => return "the name of a file symbol".to_owned(),
        SymbolField::Attributes => "attributes of",
        SymbolField::Value => "value of",
        SymbolField::Size => "size of",
        SymbolField::Name => "name of",
        SymbolField::Room => "the room after",
    };
    format!("{what} symbol {subject}")
}

fn section(fault: SectionFault, subject: &str) -> String {
    match fault {
        SectionFault::Attributes => format!("attributes of section {subject}"),
        SectionFault::Merging => format!("the strings of {subject} may be merged on one side only"),
        SectionFault::Home => format!("the section of {subject}"),
        SectionFault::Size => format!("the size of {subject}, in zeros that no symbol describes"),
        SectionFault::Unfollowed => {
            format!("things move in {subject}, and not every reference to them can be found on this architecture")
        }
        SectionFault::Order => format!("the order within {subject}, which a program can read from its start symbol"),
        SectionFault::Family => {
            format!("the order of the sections {subject}.*, of which a linker script can make a table")
        }
        SectionFault::TrailingZeros => {
            format!("the zeros after a variable in {subject}, whose format records no sizes")
        }
        SectionFault::UsedElsewhere => {
            format!("nameless variables in {subject} are used at other places, though no function moved")
        }
    }
}

fn open(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Extent => "it starts the same, and what follows on one side may be a part of it",
        Doubt::Neighbours => "its address is taken, and the nameless data after it changes places",
        Doubt::Unused => "nothing refers to it and it changes places, as the entries of an edited table do",
        Doubt::Label => "it changes places, and may be an arm of a function that has no unwind entry",
        Doubt::Slot => {
            "another takes its place in a table of stubs or vtables, which an index or a CFI check may reach"
        }
        Doubt::Base => "an address lies in another thing on each side, and may be the base of one beside them",
        Doubt::FarBase => "an address lies far from every section, and may be the base of something that moves",
        Doubt::Exchange => "two things change places beside an address, which may be the base or the end of either",
        Doubt::Torn => "one instruction reaches across nameless data that changes places",
        Doubt::Entry => "it may be an entry of the nameless array before it, which is another on each side",
        Doubt::Stray => {
            "its zeros move with no initialized data, so they may be a part of another variable on each side"
        }
        Doubt::Stretched => "it may take both ends of a nameless array, which has more zeros on one side",
        Doubt::ThreadLocal => {
            "it changes places with another thread-local variable, and not every offset to those can be found"
        }
        Doubt::Number => "an equal word is a number, or points at another thing on each side",
    }
}

/// Such as `0x11c0 → 0x11d0 (calls system)`.
pub fn title(Nameless { addresses, telltale }: &Nameless) -> String {
    let mut addresses: Vec<_> = addresses.iter().flatten().map(|address| format!("{address:#x}")).collect();
    addresses.dedup();
    let telltale = match telltale {
        Some(Telltale::String(text)) => format!(" (uses {:?})", text.chars().take(40).collect::<String>()),
        Some(Telltale::User(name)) => format!(" (used by {name})"),
        Some(Telltale::Callee(name)) => format!(" (uses {name})"),
        None => String::new(),
    };
    addresses.join(" → ") + &telltale
}
