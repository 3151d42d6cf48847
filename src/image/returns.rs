//! The functions that DWARF says return one scalar, or nothing.

use super::{Image, Reader, SymbolKind};
use gimli::{AttributeValue, DwAt, Unit, UnitOffset, constants as dw};

/// How many typedefs, qualifiers or earlier declarations are followed.
const DEPTH: usize = 16;

type Entry<'d> = gimli::DebuggingInformationEntry<Reader<'d>>;

impl Image<'_> {
    /// Their addresses. Only external functions count, since a compiler may change what any other returns.
    pub fn scalar_returns(&self) -> foldhash::HashSet<u64> {
        let dwarf = self.dwarf(false);
        let mut functions = foldhash::HashMap::default();
        let units = dwarf.units().map_while(Result::ok).filter_map(|header| dwarf.unit(header).ok());
        for unit in units {
            let mut entries = unit.entries();
            // An assembler describes every function as one that returns nothing.
            let is_compiled = entries.next_dfs().ok().flatten().is_some_and(has_known_language);
            while let Ok(Some(entry)) = entries.next_dfs() {
                let start = entry.attr_value(dw::DW_AT_low_pc).filter(|_| entry.tag() == dw::DW_TAG_subprogram);
                if let Some(Ok(Some(address))) = start.map(|value| dwarf.attr_address(&unit, value)) {
                    // A linker may have folded several into one.
                    *functions.entry(address).or_insert(true) &=
                        is_compiled && returns_scalar(&unit, entry) == Some(true);
                }
            }
        }
        // lld keeps the names of the functions that it folds, and drops their DWARF.
        let mut names = foldhash::HashMap::default();
        for symbol in self.symbols.iter().filter(|it| it.kind == SymbolKind::Function) {
            if *names.entry(symbol.address).or_insert(symbol.name) != symbol.name {
                functions.remove(&symbol.address);
            }
        }
        functions.into_iter().filter_map(|(address, is_scalar)| is_scalar.then_some(address)).collect()
    }
}

fn has_known_language(root: &Entry) -> bool {
    let Some(AttributeValue::Language(language)) = root.attr_value(dw::DW_AT_language) else { return false };
    language == dw::DW_LANG_Rust
        || language.static_string().is_some_and(|name| {
            name.strip_prefix("DW_LANG_C")
                .is_some_and(|rest| rest.starts_with("_plus_plus") || rest.bytes().all(|it| it.is_ascii_digit()))
        })
}

/// Gives nothing where the attribute leads out of the unit.
fn follow<'d>(unit: &Unit<Reader<'d>>, entry: &Entry<'d>, name: DwAt) -> Option<Entry<'d>> {
    let AttributeValue::UnitRef(offset): AttributeValue<Reader> = entry.attr_value(name)? else { return None };
    unit.entry(UnitOffset(offset.0)).ok()
}

fn returns_scalar<'d>(unit: &Unit<Reader<'d>>, function: &Entry<'d>) -> Option<bool> {
    let mut declarations = vec![function.clone()];
    let links = [dw::DW_AT_abstract_origin, dw::DW_AT_specification];
    while let Some(link) = links.into_iter().find(|&link| declarations.last().is_some_and(|it| it.has_attr(link))) {
        declarations.push(follow(unit, declarations.last().filter(|_| declarations.len() < DEPTH)?, link)?);
    }
    let having = |name: DwAt| declarations.iter().find(|it| it.has_attr(name));
    if having(dw::DW_AT_external).is_none() || having(dw::DW_AT_calling_convention).is_some() {
        return Some(false);
    }
    // With `-g1` no function has a type, so only one that has a parameter with a type is known to return nothing.
    let Some(typed) = having(dw::DW_AT_type) else { return has_typed_parameter(unit, declarations.last()?) };
    let is_alias =
        |it: &Entry| matches!(it.tag(), dw::DW_TAG_typedef | dw::DW_TAG_const_type | dw::DW_TAG_volatile_type);
    let types = std::iter::successors(follow(unit, typed, dw::DW_AT_type), |it| follow(unit, it, dw::DW_AT_type));
    let result = types.take(DEPTH).find(|it| !is_alias(it))?;
    Some(match result.tag() {
        dw::DW_TAG_pointer_type | dw::DW_TAG_reference_type | dw::DW_TAG_rvalue_reference_type => true,
        dw::DW_TAG_base_type | dw::DW_TAG_enumeration_type => {
            let encoding = result.attr_value(dw::DW_AT_encoding);
            result.attr(dw::DW_AT_byte_size)?.udata_value()? <= 8
                && encoding != Some(AttributeValue::Encoding(dw::DW_ATE_complex_float))
        }
        _ => false,
    })
}

fn has_typed_parameter<'d>(unit: &Unit<Reader<'d>>, function: &Entry<'d>) -> Option<bool> {
    let mut tree = unit.entries_tree(Some(function.offset())).ok()?;
    let mut children = tree.root().ok()?.children();
    Some(children.next().ok()??.entry().has_attr(dw::DW_AT_type))
}
