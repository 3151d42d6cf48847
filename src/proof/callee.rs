//! Whether the target of a call is an ordinary function, of which the calling convention tells.

use super::function::operands;
use super::unseen::set_of;
use crate::arch::effects::{self, Effect, Flow, Motion, Operand, Order};
use crate::arch::{self, Arch, Reference};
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

/// Parts of the names of code that compilers enter with a convention of their own, or that returns twice.
const IRREGULAR: [&str; 18] = [
    "setjmp",
    "getcontext",
    ".cold",
    ".__part.",
    "OUTLINED_FUNCTION",
    "_thunk_",
    "return_thunk",
    "retpoline",
    "__llvm_",
    "__regcall",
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
/// How far a callee is searched for the use of a register that it never saved.
const LATE_USES: u64 = 2048;
const RETPOLINE: u64 = 32;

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
        None if side.atom(atom).start != target || !keeps_convention(side, atom, &opening(side, atom)) => {
            Callee::Irregular
        }
        None if takes_saved_register(side, atom) => Callee::Irregular,
        None if side.identity(atom).is_none() => Callee::Nameless,
        None => Callee::Ordinary,
    }
}

/// The instructions at the start of a function, as far as they are understood.
fn opening(side: &Graph, atom: usize) -> Vec<Effect> {
    let whole = side.atom(atom);
    let opening = whole.start..whole.end.min(whole.start.saturating_add(OPENING));
    let (code, references) = (side.image.code(opening.clone()), operands(side, atom, opening));
    effects::decode(&code, &references).map_while(|effect| effect).collect()
}

/// Whether a function reads a callee-saved register that it has neither saved nor written, as with `preserve_none`.
fn takes_saved_register(side: &Graph, atom: usize) -> bool {
    let (Some(convention), whole) = (effects::convention(side.image.arch), side.atom(atom)) else { return false };
    let range = whole.start..whole.end.min(whole.start.saturating_add(LATE_USES));
    let (code, references) = (side.image.code(range.clone()), operands(side, atom, range));
    let mut untouched = u128::from(convention.saved & !(1 << convention.stack_pointer));
    for effect in effects::decode(&code, &references).map_while(|it| it).filter(|it| it.order != Order::Barrier) {
        let saves = matches!(effect.motion, Motion::Store(_))
            && effect.access.is_some_and(|it| it.base == Some(convention.stack_pointer));
        if !saves && inputs(&effect) & untouched != 0 {
            return true;
        }
        untouched &= !set_of(effect.written().chain(effect.reads.iter().copied()));
    }
    false
}

/// The registers that an instruction reads, but for those of which it only keeps a part.
fn inputs(effect: &Effect) -> u128 {
    set_of(effect.reads.iter().copied()) & !set_of(effect.written().filter(|&it| it != Operand::whole(it.register)))
}

/// The registers that the instructions right after a call read before they write them. `swiftcall` returns more in those.
pub fn read_after(side: &Graph, call: &Reference) -> Option<u64> {
    let atom = side.layout.index_at(call.at)?;
    let range = call.at.saturating_add(4)..side.atom(atom).end.min(call.at.saturating_add(OPENING));
    // What follows a jump, or a call that does not return, is reached in another way.
    let is_call = arch::is_call(&side.image.code(call.at..side.atom(atom).end));
    (is_call && !range.is_empty()).then_some(())?;
    let (code, references) = (side.image.code(range.clone()), operands(side, atom, range));
    let (mut read, mut written) = (0, 0);
    let goes_on = |it: &Effect| it.order != Order::Barrier && it.flow.goes_on() && it.flow != Flow::Call;
    for effect in effects::decode(&code, &references).map_while(|it| it.filter(goes_on)) {
        read |= if effect.ignores_old_value { 0 } else { inputs(&effect) & !written };
        written |= set_of(effect.written());
    }
    Some(read as u64)
}

/// Whether a function may be a run of instructions that LLVM took out of several others, as `-Oz` does on AArch64.
/// Its callers may then read whatever it leaves.
fn may_be_outlined(side: &Graph, atom: usize, opening: &[Effect]) -> bool {
    let Some(convention) = effects::convention(side.image.arch) else { return false };
    let is_plain = |effect: &Effect| {
        effect.label.is_none() && effect.writes.iter().all(|own| own.register != convention.frame_pointer)
    };
    side.image.arch == Arch::Aarch64 && side.identity(atom).is_none() && opening.iter().all(is_plain)
}

/// Whether its callers read nothing of what a function leaves but its results.
pub fn is_self_contained(side: &Graph, atom: usize) -> bool {
    let opening = opening(side, atom);
    keeps_convention(side, atom, &opening) && !may_be_outlined(side, atom, &opening)
}

/// Whether a function's name and opening suit the convention: it reads only arguments, and saves before it writes.
fn keeps_convention(side: &Graph, atom: usize, opening: &[Effect]) -> bool {
    let Some(convention) = effects::convention(side.image.arch) else { return false };
    if side.identity(atom).is_some_and(is_irregular) {
        return false;
    }
    let (stack, passes_calls) = (convention.stack_pointer, may_be_outlined(side, atom, opening));
    let mut defined = u128::from(convention.arguments | convention.link | 1 << stack);
    let mut unsaved = u128::from(convention.saved);
    // The stack pointer, from its value on entry.
    let mut level = 0i64;
    for effect in opening {
        // A retpoline calls the code right after it, which replaces the return address with a register.
        let is_near = |to: &Reference| (effect.address..effect.address + RETPOLINE).contains(&to.target);
        if effect.flow == Flow::Call
            && effect.address == side.atom(atom).start
            && (effect.references.iter().any(is_near) || effect.references.is_empty() && effect.reads.is_empty())
        {
            return false;
        }
        let goes_on = matches!(effect.flow, Flow::Next | Flow::Idle) || passes_calls && effect.flow == Flow::Call;
        if effect.order == Order::Barrier || !goes_on && !passes_calls {
            break;
        }
        let is_in_frame = effect.access.is_some_and(|it| it.base == Some(stack) && level.saturating_add(it.offset) < 0);
        let saves = is_in_frame && matches!(effect.motion, Motion::Store(_));
        let results = set_of(effect.written());
        for read in &effect.reads {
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
        if !goes_on {
            break;
        }
        if results >> stack & 1 == 1 {
            level = effect.shift.filter(|it| it.from == stack).map_or(i64::MIN, |it| level.saturating_add(it.by));
        }
        defined |= results;
    }
    true
}

/// Whether a function refers to a table that may lead to other parts of it, as with `-fbasic-block-sections`.
pub fn may_switch_to_parts(side: &Graph, references: &[Reference]) -> bool {
    let tables = references.iter().filter_map(|it| side.layout.index_at(it.target));
    let mut entries =
        tables.filter(|&it| !side.atom(it).is_code()).filter_map(|it| side.layout.references_of(it).first());
    entries.any(|entry| {
        side.layout.atom_at(entry.target).is_some_and(|it| it.is_code())
            && matches!(classify(side, entry), Callee::Irregular | Callee::Nameless)
    })
}
