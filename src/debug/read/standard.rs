//! The standard's names for what vendors had first.

#![expect(non_upper_case_globals, reason = "gimli's constants are spelled as in the standard")]

use gimli::*;

#[inline]
pub fn tag(tag: DwTag) -> DwTag {
    match tag {
        DW_TAG_GNU_call_site => DW_TAG_call_site,
        DW_TAG_GNU_call_site_parameter => DW_TAG_call_site_parameter,
        other => other,
    }
}

/// `written` is the tag as the file has it.
#[inline]
pub fn attribute(written: DwTag, name: DwAt) -> DwAt {
    match (written, name) {
        (DW_TAG_GNU_call_site, DW_AT_low_pc) => DW_AT_call_return_pc,
        (DW_TAG_GNU_call_site, DW_AT_abstract_origin) => DW_AT_call_origin,
        (DW_TAG_GNU_call_site_parameter, DW_AT_abstract_origin) => DW_AT_call_parameter,
        _ if name < DW_AT_lo_user => name,
        (_, DW_AT_MIPS_linkage_name) => DW_AT_linkage_name,
        (_, DW_AT_GNU_call_site_value) => DW_AT_call_value,
        (_, DW_AT_GNU_call_site_data_value) => DW_AT_call_data_value,
        (_, DW_AT_GNU_call_site_target) => DW_AT_call_target,
        (_, DW_AT_GNU_call_site_target_clobbered) => DW_AT_call_target_clobbered,
        (_, DW_AT_GNU_tail_call) => DW_AT_call_tail_call,
        (_, DW_AT_GNU_all_tail_call_sites) => DW_AT_call_all_tail_calls,
        (_, DW_AT_GNU_all_call_sites) => DW_AT_call_all_calls,
        (_, DW_AT_GNU_all_source_call_sites) => DW_AT_call_all_source_calls,
        _ => name,
    }
}

/// A language without its edition, for which older versions of DWARF have no code.
pub fn language(language: DwLang) -> DwLang {
    match language {
        DW_LANG_C89 | DW_LANG_C99 | DW_LANG_C11 | DW_LANG_C17 => DW_LANG_C,
        DW_LANG_C_plus_plus_03
        | DW_LANG_C_plus_plus_11
        | DW_LANG_C_plus_plus_14
        | DW_LANG_C_plus_plus_17
        | DW_LANG_C_plus_plus_20 => DW_LANG_C_plus_plus,
        DW_LANG_Fortran03 | DW_LANG_Fortran08 => DW_LANG_Fortran95,
        other => other,
    }
}
