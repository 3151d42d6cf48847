//! The words of a Go program that lie among its addresses, and are numbers.

use super::Atom;
use crate::arch::{Arch, Reference, Usage, kind};
use crate::image::{Image, Role};

/// Drops the absolute operands among a function's references, which begin at `first`. On 64-bit processors, Go's
/// assembler makes every address from the program counter.
pub fn drop_numbers(image: &Image, function: &Atom, references: &mut Vec<Reference>, first: usize) {
    if matches!(image.arch, Arch::X86_64 | Arch::Aarch64)
        && image.go.as_ref().is_some_and(|go| go.covers(function.start))
    {
        let is_number = |it: &mut Reference| it.usage == Usage::Maybe && !image.marks.is_thread_local(it.target);
        references.extract_if(first.., is_number).for_each(drop);
    }
}

/// Whether a word of data is too weak a sign that something begins where it leads.
pub fn is_likely_number(image: &Image, word: &Reference) -> bool {
    let Some(go) = image.go.as_ref().filter(|_| (word.usage, word.kind) == (Usage::Maybe, kind::POINTER)) else {
        return false;
    };
    // The linker's lists of what to initialize lie among the variables without pointers, and lead to each other and to code.
    let may_be_task = || {
        go.pointer_free.contains(&word.target) || image.section_at(word.target).is_some_and(|it| it.role == Role::Code)
    };
    go.pointer_free.contains(&word.at) && !may_be_task()
}
