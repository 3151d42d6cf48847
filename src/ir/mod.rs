//! LLVM IR, as text or as bitcode.
//!
//! `token`, `definition`, `node` and `module` read a text. `pairing` and `matching` guess what stands for what;
//! `compare`, `function` and `graph` check the guess and make the findings.

mod compare;
mod definition;
mod disassembler;
mod envelope;
mod function;
mod graph;
mod listing;
mod matching;
mod module;
mod node;
mod pairing;
mod summary;
mod token;

pub use crate::input::bitcode::is_bitcode;
use crate::model::difference::InIr;
use crate::model::{Class, Draft, Kind, Line, Options};
use crate::util::Side;
use module::Module;
use regex::bytes::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

type Texts<'a> = Vec<Cow<'a, [u8]>>;

const ORDINALS: [&str; 2] = ["first", "second"];

/// The findings for two files of IR that differ, and whether rustc made the first.
pub fn compare(files: [&[u8]; 2], options: &Options) -> (Vec<Draft>, bool) {
    differences(files, options).unwrap_or_else(|reason| {
        (
            vec![Draft::new(Class::Unknown, Kind::Damage, "module", InIr::Unreadable).details([Line::note(reason)])],
            false,
        )
    })
}

/// Goes by the first statement, since a name ending in `.ll` may as well be a C++ lexer's.
pub fn is_text(data: &[u8]) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let statements = [
            r"; ModuleID = ",
            r#"(source_filename|target triple|target datalayout) *= *""#,
            r#"module asm ""#,
            r#"(define|declare) [^\n]*@([-\w$.]+|"[^"]*")\("#,
            r"@[^\n]* = [^\n]*\b(global|constant|alias|ifunc) ",
            r"[%$][^\n]* = (type|comdat) ",
        ];
        Regex::new(&format!(r"(?-u)\A(\s|;[^\n]*\n)*({})", statements.join("|"))).expect("the pattern is valid")
    });
    START.is_match(data)
}

fn differences(files: [&[u8]; 2], options: &Options) -> Result<(Vec<Draft>, bool), String> {
    let (a, b) = rayon::join(|| texts(files[0], Side::A, options), || texts(files[1], Side::B, options));
    let ((a, warning_a), (b, warning_b)) = (a?, b?);
    if a.len() != b.len() {
        return Err(format!("the files hold {} and {} modules", a.len(), b.len()));
    }
    let mut drafts = Vec::new();
    for (a, b) in a.iter().zip(&b).filter(|(a, b)| a != b) {
        let (a, b) = rayon::join(|| parse(a, Side::A), || parse(b, Side::B));
        drafts.extend(compare::modules([&a?, &b?], &options.path_maps));
    }
    let has_rust = memchr::memmem::find(&a[0], b"!\"rustc version ").is_some();

    match files.map(is_bitcode) {
        [true, true] => drafts.extend(envelope::unexplained(files, &drafts)),
        [false, false] => {}
        _ => {
            // Bitcode records no ModuleID.
            drafts.retain(|draft| draft.difference != InIr::ModuleId.into());
            drafts.push(Draft::new(Class::Equivalent, Kind::Encoding, "module", InIr::BitcodeAndText));
        }
    }
    drafts.extend(warning_a.or(warning_b));
    Ok((drafts, has_rust))
}

/// The text of each module, and a finding if that may be incomplete.
fn texts<'a>(data: &'a [u8], side: Side, options: &Options) -> Result<(Texts<'a>, Option<Draft>), String> {
    if !is_bitcode(data) {
        return Ok((vec![data.into()], None));
    }
    let program = disassembler::find(options.llvm_dis.as_deref())?;
    let disassembly = disassembler::disassemble(&program, data).map_err(|reason| on_side(side, &reason))?;
    let warning = disassembly.warning.map(|warning| {
        let draft = Draft::new(Class::Unknown, Kind::Damage, "module", InIr::Incomplete);
        draft.details([Line::note(on_side(side, &warning))])
    });
    Ok((disassembly.texts.into_iter().map(Cow::Owned).collect(), warning))
}

fn parse(text: &[u8], side: Side) -> Result<Module<'_>, String> {
    let text = str::from_utf8(text).map_err(|_| "it is not UTF-8".to_owned());
    text.and_then(Module::parse).map_err(|reason| on_side(side, &reason))
}

fn on_side(side: Side, reason: &str) -> String {
    format!("in the {}: {reason}", ORDINALS[side])
}
