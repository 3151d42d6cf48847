//! Whether the target of a call is an ordinary function, of which the calling convention tells.

use super::function::operands;
use crate::arch::Reference;
use crate::arch::effects::{self, FLAGS, Flow, Motion, Order};
use crate::graph::{AtomKind, Graph};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Ordinary,
    NeverReturns,
    /// It begins like a function, but may as well be the cold part of one.
    Nameless,
    /// It may read or write any register.
    Irregular,
}

/// Parts of the names of code that compilers enter with a convention of their own.
const IRREGULAR: [&str; 14] = [
    ".cold",
    "OUTLINED_FUNCTION",
    "_thunk_",
    "return_thunk",
    "retpoline",
    "__llvm_",
    "san_check_",
    "chkstk",
    "probestack",
    "morestack",
    "mcount",
    "__fentry__",
    "__sse_",
    "__avx_",
];

/// Functions that the C standard or the ABI defines not to return.
const NEVER_RETURN: [&str; 10] = [
    "abort",
    "exit",
    "__assert_fail",
    "__stack_chk_fail",
    "__cxa_throw",
    "__cxa_rethrow",
    "__cxa_call_unexpected",
    "__clang_call_terminate",
    "_Unwind_Resume",
    "_ZSt9terminatev",
];

/// How many bytes of a function show which convention it keeps.
const OPENING: u64 = 256;

fn is_irregular(name: &[u8]) -> bool {
    IRREGULAR.iter().any(|part| memchr::memmem::find(name, part.as_bytes()).is_some())
}

fn by_name(name: &[u8]) -> Callee {
    match name {
        _ if is_irregular(name) => Callee::Irregular,
        _ if NEVER_RETURN.iter().any(|known| known.as_bytes() == name) => Callee::NeverReturns,
        _ => Callee::Ordinary,
    }
}

pub fn classify(side: &Graph, reference: &Reference) -> Callee {
    let mut target = reference.target;
    if let Some((symbol, addend)) = side.image.symbol_at(target) {
        if addend != 0 || reference.addend != 0 {
            return Callee::Irregular;
        }
        if symbol.home != crate::image::Home::Section {
            return by_name(symbol.name);
        }
        target = symbol.address;
    }
    let Some(atom) = side.layout.index_at(target) else { return Callee::Irregular };
    match side.import(atom) {
        Some(symbol) => by_name(symbol.name.split(|&byte| byte == b'@').next().unwrap_or_default()),
        // A stub, or a pointer to call through.
        None if side.atom(atom).kind != AtomKind::Function => Callee::Ordinary,
        None if side.atom(atom).start != target || !keeps_convention(side, atom) => Callee::Irregular,
        None if side.identity(atom).is_none() => Callee::Nameless,
        None => Callee::Ordinary,
    }
}

/// Whether a function's name and opening suit the convention: it reads only arguments, and saves before it writes.
pub fn keeps_convention(side: &Graph, atom: usize) -> bool {
    let Some(convention) = effects::convention(side.image.arch) else { return false };
    if side.identity(atom).is_some_and(is_irregular) {
        return false;
    }
    let whole = side.atom(atom);
    let opening = whole.start..whole.end.min(whole.start.saturating_add(OPENING));
    let (code, references) = (side.image.code(opening.clone()), operands(side, atom, opening));
    let mut defined = u128::from(convention.arguments | convention.link | 1 << convention.stack_pointer);
    let mut unsaved = u128::from(convention.saved);
    for effect in effects::decode(&code, &references).map_while(|effect| effect) {
        if !matches!(effect.flow, Flow::Next | Flow::Idle) || effect.order == Order::Barrier {
            break;
        }
        let is_on_stack = effect.access.is_some_and(|access| access.base == Some(convention.stack_pointer));
        let saves = is_on_stack && matches!(effect.motion, Motion::Store(_));
        let results = effect.written().fold(0u128, |set, own| set | 1 << own.register);
        for read in effect.reads.iter().filter(|read| read.register < FLAGS) {
            let bit = 1 << read.register;
            // What an instruction also writes, it may read only to keep a part of it.
            match saves {
                true => unsaved &= !bit,
                false if (defined | results) & bit == 0 => return false,
                false => {}
            }
        }
        if results & unsaved != 0 {
            return false;
        }
        defined |= results;
    }
    true
}
