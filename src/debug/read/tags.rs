//! What each kind of DIE is to the comparison.

#![expect(non_upper_case_globals, reason = "gimli's constants are spelled as in the standard")]

use gimli::*;

/// A type with no identity beyond its structure. If it differs, it is another type, and its user changed.
pub fn is_structural(tag: DwTag) -> bool {
    matches!(
        tag,
        DW_TAG_pointer_type
            | DW_TAG_reference_type
            | DW_TAG_rvalue_reference_type
            | DW_TAG_const_type
            | DW_TAG_volatile_type
            | DW_TAG_restrict_type
            | DW_TAG_atomic_type
            | DW_TAG_array_type
            | DW_TAG_subroutine_type
            | DW_TAG_ptr_to_member_type
    )
}

pub fn is_aggregate(tag: DwTag) -> bool {
    matches!(
        tag,
        DW_TAG_structure_type | DW_TAG_class_type | DW_TAG_union_type | DW_TAG_enumeration_type | DW_TAG_interface_type
    )
}

/// A namespace or a type with members.
pub fn holds_declarations(tag: DwTag) -> bool {
    is_aggregate(tag) || tag == DW_TAG_namespace
}

pub fn is_template_parameter(tag: DwTag) -> bool {
    ordered_group(tag) == Some("template parameters")
}

pub fn is_type(tag: DwTag) -> bool {
    is_structural(tag)
        || is_aggregate(tag)
        || matches!(
            tag,
            DW_TAG_typedef | DW_TAG_base_type | DW_TAG_unspecified_type | DW_TAG_template_alias | DW_TAG_string_type
        )
}

pub fn is_scope(tag: DwTag) -> bool {
    matches!(
        tag,
        DW_TAG_lexical_block | DW_TAG_inlined_subroutine | DW_TAG_subprogram | DW_TAG_try_block | DW_TAG_catch_block
    )
}

pub fn is_variable(tag: DwTag) -> bool {
    matches!(tag, DW_TAG_variable | DW_TAG_formal_parameter | DW_TAG_constant)
}

pub fn is_call_site(tag: DwTag) -> bool {
    matches!(super::standard::tag(tag), DW_TAG_call_site | DW_TAG_call_site_parameter)
}

/// The siblings among which a DIE must keep its place, or `None` if it may move. A tag that is not known may not.
pub fn ordered_group(tag: DwTag) -> Option<&'static str> {
    match tag {
        DW_TAG_formal_parameter | DW_TAG_unspecified_parameters | DW_TAG_GNU_formal_parameter_pack => {
            Some("parameters")
        }
        DW_TAG_template_type_parameter
        | DW_TAG_template_value_parameter
        | DW_TAG_GNU_template_template_param
        | DW_TAG_GNU_template_parameter_pack => Some("template parameters"),
        DW_TAG_member | DW_TAG_inheritance | DW_TAG_variant_part => Some("members"),
        DW_TAG_enumerator => Some("enumerators"),
        DW_TAG_subrange_type | DW_TAG_generic_subrange => Some("dimensions"),
        DW_TAG_variant => Some("variants"),
        DW_TAG_variable
        | DW_TAG_constant
        | DW_TAG_label
        | DW_TAG_namespace
        | DW_TAG_module
        | DW_TAG_friend
        | DW_TAG_dwarf_procedure => None,
        DW_TAG_imported_declaration | DW_TAG_imported_module | DW_TAG_imported_unit => None,
        _ if is_type(tag) || is_scope(tag) || is_call_site(tag) => None,
        _ => Some("children"),
    }
}

/// Like `ordered_group`, for a DIE whose parent is known. An enumeration within an array is one of its dimensions,
/// and a variable within a class is a static member.
pub fn ordered_within(parent: DwTag, tag: DwTag) -> Option<&'static str> {
    match tag {
        DW_TAG_enumeration_type if parent == DW_TAG_array_type => Some("dimensions"),
        DW_TAG_variable if is_aggregate(parent) => Some("members"),
        _ => ordered_group(tag),
    }
}

pub fn noun(tag: DwTag) -> String {
    match tag {
        DW_TAG_formal_parameter => "parameter",
        DW_TAG_subprogram => "function",
        DW_TAG_inlined_subroutine => "inlined call",
        DW_TAG_structure_type => "struct",
        DW_TAG_class_type => "class",
        DW_TAG_union_type => "union",
        DW_TAG_enumeration_type => "enum",
        DW_TAG_inheritance => "base class",
        DW_TAG_lexical_block => "block",
        DW_TAG_subrange_type => "dimension",
        DW_TAG_compile_unit | DW_TAG_skeleton_unit => "unit",
        _ => {
            return tag.static_string().map_or_else(
                || format!("tag {:#x}", tag.0),
                |name| name.trim_start_matches("DW_TAG_").trim_start_matches("GNU_").replace('_', " "),
            );
        }
    }
    .to_owned()
}
