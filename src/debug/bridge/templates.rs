//! Rebuilds `Box<int>` from `Box` and its template parameters, as clang spells it without `-gsimple-template-names`.

use crate::debug::canonical::attributes::Item;
use crate::debug::canonical::tree::NONE;
use crate::debug::describe::Described;
use crate::debug::read::tags;
use crate::util::SIDES;
use crate::util::sequence::both;
use crate::util::text::lossy;
use foldhash::HashMap;
use gimli::constants as dw;

/// A name that would be longer, or of types that nest deeper, stays as it is written.
const LONGEST: usize = 1 << 15;
const DEPTH: u32 = 100;

/// The DIEs that have template parameters, and a name without them.
fn simple(unit: &Described) -> impl Iterator<Item = u32> {
    let parameters = unit.tree.dies.iter().filter(|die| tags::is_template_parameter(die.tag) && die.parent != NONE);
    let mut templates: Vec<_> = parameters.map(|die| die.parent).collect();
    templates.sort_unstable();
    templates.dedup();
    templates.into_iter().filter(|&index| is_simple(unit, index))
}

fn is_simple(unit: &Described, index: u32) -> bool {
    let lacks_arguments = |name: &[u8]| {
        !name.ends_with(b">") || matches!(name.strip_prefix(b"operator"), Some(b">" | b">>" | b"->" | b"<=>"))
    };
    !tags::is_template_parameter(unit.tree.die(index).tag)
        && unit.string(index, dw::DW_AT_name).is_some_and(lacks_arguments)
        && unit.tree.children(index).any(|child| tags::is_template_parameter(unit.tree.die(child).tag))
}

/// The name of a variable template never has arguments, and gcc leaves them out of some operators.
pub fn has_simple_names(unit: &Described) -> bool {
    unit.is_by_clang()
        && simple(unit).any(|index| {
            let tag = unit.tree.die(index).tag;
            tags::is_aggregate(tag) || tag == dw::DW_TAG_subprogram
        })
}

pub fn rebuild_names(units: &mut [Described; 2]) -> gimli::Result<()> {
    let squeezed = |name: &str| name.replace(' ', "");
    // Releases of clang differ in where they put spaces.
    let written = both(|side| {
        let names = (0..units[side].tree.dies.len() as u32).filter_map(|at| units[side].string(at, dw::DW_AT_name));
        names.filter(|name| name.ends_with(b">")).map(|name| (squeezed(&lossy(name)), name)).collect::<HashMap<_, _>>()
    });
    for side in SIDES {
        let mut speller = Speller { unit: &units[side], names: HashMap::default() };
        let names: Vec<_> = simple(&units[side]).filter_map(|at| Some((at, speller.name(at, 0)?))).collect();
        for (index, name) in names {
            let name = written[side.other()].get(&squeezed(&name)).map_or(name, |other| lossy(other));
            let meaning = units[side].decoder(index).rules.text_digest(name.as_bytes());
            units[side].set(index, Item { name: dw::DW_AT_name, meaning, spelling: 0, placed: false }, name)?;
        }
    }
    Ok(())
}

struct Speller<'s, 'd, 'a> {
    unit: &'s Described<'d, 'a>,
    names: HashMap<u32, Option<String>>,
}

impl Speller<'_, '_, '_> {
    fn name(&mut self, index: u32, depth: u32) -> Option<String> {
        let index = self.unit.follow(index, &[dw::DW_AT_signature]).map_or(index, |found| found.0);
        if index == NONE || depth > DEPTH {
            return None;
        }
        if let Some(known) = self.names.get(&index) {
            return known.clone();
        }
        self.names.insert(index, None);
        let mut name = match self.unit.string(index, dw::DW_AT_name) {
            Some(b"decltype(nullptr)") => "std::nullptr_t".to_owned(),
            None if self.unit.tree.die(index).tag == dw::DW_TAG_namespace => "(anonymous namespace)".to_owned(),
            name => lossy(name?),
        };
        if is_simple(self.unit, index) {
            let arguments = self.arguments(index, depth + 1)?;
            name = format!("{name}<{arguments}{}>", if arguments.ends_with('>') { " " } else { "" });
        }
        self.names.insert(index, Some(name.clone()));
        Some(name)
    }

    fn arguments(&mut self, index: u32, depth: u32) -> Option<String> {
        let (unit, mut list) = (self.unit, String::new());
        for child in unit.tree.children(index) {
            let argument = match unit.tree.die(child).tag {
                dw::DW_TAG_template_type_parameter => self.declare(child, String::new(), depth)?,
                dw::DW_TAG_template_value_parameter => self.value(child, depth)?,
                dw::DW_TAG_GNU_template_template_param => lossy(unit.string(child, dw::DW_AT_GNU_template_name)?),
                dw::DW_TAG_GNU_template_parameter_pack if depth < DEPTH => self.arguments(child, depth + 1)?,
                _ => continue,
            };
            append(&mut list, &argument)?;
        }
        Some(list)
    }

    fn qualified(&mut self, index: u32, depth: u32) -> Option<String> {
        let unit = self.unit;
        let scopes =
            unit.tree.ancestors(index).skip(1).take_while(|&at| tags::holds_declarations(unit.tree.die(at).tag));
        let mut name = self.name(index, depth + 1)?;
        for scope in scopes {
            name = Some(format!("{}::{name}", self.name(scope, depth + 1)?)).filter(|name| name.len() <= LONGEST)?;
        }
        Some(name)
    }

    /// Spells the type that a DIE has, around a declarator.
    fn declare(&mut self, user: u32, inner: String, depth: u32) -> Option<String> {
        let (qualifiers, index) = self.unqualified(user, depth)?;
        let spaced = |text: &str| format!("{text} {inner}").trim().to_owned();
        let Some(index) = index else { return Some(spaced(&format!("{qualifiers} void"))) };
        let unit = self.unit;
        let grouped = || if inner.is_empty() || inner.starts_with('[') { inner.clone() } else { format!("({inner})") };
        let declarator = match unit.tree.die(index).tag {
            dw::DW_TAG_pointer_type => format!("*{}", spaced(qualifiers)),
            dw::DW_TAG_reference_type => format!("&{inner}"),
            dw::DW_TAG_rvalue_reference_type => format!("&&{inner}"),
            dw::DW_TAG_ptr_to_member_type => {
                let class = unit.follow(index, &[dw::DW_AT_containing_type]).filter(|found| found.0 != NONE)?.0;
                format!("{}::*{}", self.qualified(class, depth)?, spaced(qualifiers))
            }
            dw::DW_TAG_array_type => {
                let bound = |at| unit.number(at, dw::DW_AT_count).map_or("[]".to_owned(), |count| format!("[{count}]"));
                let declarator = grouped() + &unit.tree.children(index).map(bound).collect::<String>();
                let array = self.declare(index, declarator, depth + 1)?;
                return Some(if array.starts_with(qualifiers) { array } else { format!("{qualifiers} {array}") });
            }
            dw::DW_TAG_subroutine_type => grouped() + &self.parameters(index, depth + 1)?,
            _ => return Some(spaced(&format!("{qualifiers} {}", self.qualified(index, depth)?))),
        };
        self.declare(index, Some(declarator).filter(|text| text.len() <= LONGEST)?, depth + 1)
    }

    /// The qualifiers of a DIE's type, and what they qualify, which is none for `void`.
    fn unqualified(&self, user: u32, depth: u32) -> Option<(&'static str, Option<u32>)> {
        let (mut at, mut qualifiers) = (user, 0);
        for _ in depth..DEPTH {
            let next = self.unit.follow(at, &[dw::DW_AT_type]).map(|found| found.0);
            at = next.unwrap_or(0);
            match self.unit.tree.dies.get(at as usize)?.tag {
                dw::DW_TAG_const_type => qualifiers |= 1,
                dw::DW_TAG_volatile_type => qualifiers |= 2,
                _ => return Some((["", "const", "volatile", "const volatile"][qualifiers], next)),
            }
        }
        None
    }

    fn parameters(&mut self, function: u32, depth: u32) -> Option<String> {
        let (unit, mut list, mut of_this) = (self.unit, String::new(), "");
        for child in unit.tree.children(function) {
            if unit.tree.die(child).tag == dw::DW_TAG_unspecified_parameters {
                append(&mut list, "...")?;
            } else if unit.attribute(child, dw::DW_AT_artificial).is_some() {
                of_this = self.unqualified(self.unqualified(child, depth)?.1?, depth)?.0;
            } else {
                append(&mut list, &self.declare(child, String::new(), depth)?)?;
            }
        }
        let references = [(dw::DW_AT_reference, "&"), (dw::DW_AT_rvalue_reference, "&&")];
        let reference = references.iter().find(|(name, _)| unit.attribute(function, *name).is_some());
        Some(format!("({list}) {of_this} {}", reference.map_or("", |found| found.1)).trim_end().to_owned())
    }

    fn value(&mut self, parameter: u32, depth: u32) -> Option<String> {
        let number = match self.unit.attribute(parameter, dw::DW_AT_const_value)?.raw_value() {
            gimli::AttributeValue::Sdata(number) => i128::from(number),
            other => other.udata_value()?.into(),
        };
        let name = self.qualified(self.unqualified(parameter, depth)?.1?, depth)?;
        Some(match name.as_str() {
            "bool" => (number != 0).to_string(),
            "int" => number.to_string(),
            "long" => format!("{number}L"),
            "long long" => format!("{number}LL"),
            "unsigned int" => format!("{number}U"),
            "unsigned long" => format!("{number}UL"),
            "unsigned long long" => format!("{number}ULL"),
            "char" => character((number as u8).into()),
            "signed char" | "unsigned char" => format!("({name}){}", character((number as u8).into())),
            "wchar_t" => format!("L{}", character(number as u32)),
            "char8_t" => format!("u8{}", character(number as u32)),
            "char16_t" => format!("u{}", character(number as u32)),
            "char32_t" => format!("U{}", character(number as u32)),
            _ => format!("({name}){number}"),
        })
    }
}

fn append(list: &mut String, item: &str) -> Option<()> {
    list.push_str(if list.is_empty() || item.is_empty() { "" } else { ", " });
    list.push_str(item);
    (list.len() <= LONGEST).then_some(())
}

fn character(code: u32) -> String {
    match code {
        7..=13 => format!("'\\{}'", char::from(b"abtnvfr"[code as usize - 7])),
        0x27 | 0x5c => format!("'\\{}'", char::from(code as u8)),
        0x20..0x7f => format!("'{}'", char::from(code as u8)),
        ..0x100 => format!("'\\x{code:02x}'"),
        0x100..0x1_0000 => format!("'\\u{code:04x}'"),
        _ => format!("'\\U{code:08x}'"),
    }
}
