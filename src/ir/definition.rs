//! One named thing of a module, as statements whose debug information is set apart.

use super::token::{Meaning, Token, closing, is_number, split_commas, unquoted};
use crate::runtime::names;
use foldhash::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Function,
    /// Also an alias or an ifunc.
    Variable,
    Type,
    Comdat,
    NamedMetadata,
    /// The target, the source's name, or the module's assembly.
    Property,
}

pub struct Definition<'a> {
    pub sort: Sort,
    /// As written, with its sigil.
    pub name: &'a str,
    /// Its source, comments included.
    pub text: &'a str,
    /// A function's header comes first, then its entry block's label.
    pub statements: Vec<Statement<'a>>,
    /// Debug records and calls of debug intrinsics, each with the index of the statement that follows it.
    pub records: Vec<(usize, Vec<Token<'a>>)>,
    pub use_lists: Vec<Vec<Token<'a>>>,
}

pub struct Statement<'a> {
    pub role: Role,
    pub tokens: Vec<Token<'a>>,
    /// Attachments such as `!dbg !7`.
    pub debug: Vec<Token<'a>>,
    /// The node of `!srcloc`, which tells a diagnostic where inline assembly or a call was written.
    pub origin: Option<Token<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Label,
    Phi,
    /// It touches no memory and cannot trap, so its place in its block means nothing.
    Pure,
    /// Anything else, known or not.
    Fixed,
}

const PURE: &[&str] = &[
    "add",
    "sub",
    "mul",
    "shl",
    "lshr",
    "ashr",
    "and",
    "or",
    "xor",
    "fadd",
    "fsub",
    "fmul",
    "fdiv",
    "fneg",
    "icmp",
    "fcmp",
    "select",
    "freeze",
    "getelementptr",
    "trunc",
    "zext",
    "sext",
    "fptrunc",
    "fpext",
    "fptoui",
    "fptosi",
    "uitofp",
    "sitofp",
    "bitcast",
    "extractvalue",
    "insertvalue",
    "extractelement",
    "insertelement",
    "shufflevector",
];
const EFFECTS: &[&str] = &[
    "load",
    "store",
    "call",
    "invoke",
    "callbr",
    "fence",
    "cmpxchg",
    "atomicrmw",
    "alloca",
    "va_arg",
    "br",
    "switch",
    "indirectbr",
    "ret",
    "resume",
    "unreachable",
    "landingpad",
    "catchpad",
    "cleanuppad",
    "catchret",
    "cleanupret",
    "catchswitch",
    "udiv",
    "sdiv",
    "urem",
    "srem",
];
/// The name of the module flags that were set apart. No text can define it.
pub const DEBUG_FLAGS: &str = "flags for debug information";
const DEBUG_ATTACHMENTS: &[&str] = &["!dbg", "!DIAssignID", "!heapallocsite"];
const DEBUG_INTRINSICS: &[&str] =
    &["@llvm.dbg.value", "@llvm.dbg.declare", "@llvm.dbg.assign", "@llvm.dbg.addr", "@llvm.dbg.label"];

/// Nothing stops a person from writing several instructions on one line.
fn effects(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| EFFECTS.contains(&token.text)).count()
}

pub fn is_use_list(tokens: &[Token]) -> bool {
    let indexes = tokens.iter().rposition(|token| token.text == "{");
    matches!(tokens[0].text, "uselistorder" | "uselistorder_bb")
        && effects(tokens) == 0
        && indexes.and_then(|open| closing(tokens, open)) == Some(tokens.len() - 1)
}

impl<'a> Statement<'a> {
    pub fn new(written: Vec<Token<'a>>) -> Self {
        let (mut tokens, mut debug) = (Vec::<Token>::with_capacity(written.len()), Vec::new());
        let mut origin = None;
        for token in written {
            if token.is_numbered('!') && origin.is_none() && tokens.pop_if(|last| last.text == "!srcloc").is_some() {
                tokens.pop_if(|last| last.text == ",");
                origin = Some(token);
                continue;
            }
            match tokens.pop_if(|last| token.is_numbered('!') && DEBUG_ATTACHMENTS.contains(&last.text)) {
                Some(attachment) => {
                    debug.extend(tokens.pop_if(|last| last.text == ",").into_iter().chain([attachment, token]));
                }
                None => tokens.push(token),
            }
        }
        Statement { role: Role::Fixed, tokens, debug, origin }
    }

    /// The `name` of `%name = …` or of `name:`.
    fn defined_name(&self) -> Option<&'a str> {
        match &self.tokens[..] {
            [label] => label.label(),
            [value, equals, ..] if equals.text == "=" => value.text.strip_prefix('%'),
            _ => None,
        }
    }

    pub fn opcode(&self) -> &'a str {
        match &self.tokens[..] {
            _ if self.role == Role::Label => "",
            [_, equals, opcode, ..] if equals.text == "=" => opcode.text,
            tokens => tokens.first().map_or("", |first| first.text),
        }
    }

    /// The statements whose values or blocks it uses.
    pub fn operands(&self) -> impl Iterator<Item = usize> {
        self.tokens.iter().skip(1).filter_map(|token| match token.meaning {
            Meaning::Local(statement) => Some(statement as usize),
            _ => None,
        })
    }
}

impl<'a> Definition<'a> {
    pub fn new(sort: Sort, name: &'a str, first: Vec<Token<'a>>) -> Self {
        let statements = vec![Statement::new(first)];
        Definition { sort, name, text: "", statements, records: Vec::new(), use_lists: Vec::new() }
    }

    /// Adds a statement of a function's body.
    pub fn push(&mut self, tokens: Vec<Token<'a>>) {
        if self.statements.len() == 1 && tokens[0].label().is_none() {
            // The entry block's label is left out where it is a number.
            self.statements.push(Statement::new(vec![Token::word(":")]));
        }
        let is_record = match tokens.iter().take(4).position(|token| DEBUG_INTRINSICS.contains(&token.text)) {
            Some(callee) => callee >= 2 && tokens[callee - 2].text == "call" && effects(&tokens) == 1,
            None => tokens[0].text.starts_with("#dbg_") && closing(&tokens, 1) == Some(tokens.len() - 1),
        };
        if is_record {
            self.records.push((self.statements.len(), tokens));
        } else if is_use_list(&tokens) {
            self.use_lists.push(tokens);
        } else {
            self.statements.push(Statement::new(tokens));
        }
    }

    pub fn header(&self) -> &[Token<'a>] {
        &self.statements[0].tokens
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.header().iter().any(|token| token.text == keyword)
    }

    pub fn bare_name(&self) -> &'a str {
        unquoted(self.name.strip_prefix(['@', '%', '$']).unwrap_or(self.name))
    }

    pub fn subject(&self) -> String {
        names::demangle(self.bare_name().as_bytes())
    }

    pub fn is_local(&self) -> bool {
        self.name.starts_with('@') && (self.has("private") || self.has("internal"))
    }

    /// LLVM treats a name under `llvm.` that it does not know as that of a plain function.
    pub fn is_known_intrinsic(&self) -> bool {
        const FAMILIES: &str = "abs assume bitreverse bswap ceil copysign ctlz ctpop cttz dbg expect fabs floor fma \
            fmuladd fshl fshr invariant lifetime masked maxnum memcpy memmove memset minnum objectsize prefetch sadd \
            smax smin smul sqrt ssub stackrestore stacksave threadlocal trap uadd umax umin umul usub va_copy va_end \
            va_start vector";
        self.is_intrinsic() && FAMILIES.split(' ').any(|family| self.name.split('.').nth(1) == Some(family))
    }

    pub fn is_intrinsic(&self) -> bool {
        self.name.starts_with("@llvm.") && self.header()[0].text == "declare"
    }

    pub fn is_debug_only(&self) -> bool {
        [DEBUG_FLAGS, "!llvm.dbg.cu"].contains(&self.name) || DEBUG_INTRINSICS.contains(&self.name)
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token<'a>> {
        let statements = self.statements.iter().flat_map(|statement| statement.tokens.iter().chain(&statement.debug));
        statements.chain(self.records.iter().flat_map(|(_, record)| record)).chain(self.use_lists.iter().flatten())
    }

    pub fn tokens_mut(&mut self) -> impl Iterator<Item = &mut Token<'a>> {
        let statements = self
            .statements
            .iter_mut()
            .flat_map(|line| line.tokens.iter_mut().chain(&mut line.debug).chain(&mut line.origin));
        let records = self.records.iter_mut().flat_map(|(_, record)| record);
        statements.chain(records).chain(self.use_lists.iter_mut().flatten())
    }

    /// Gives a function's values and blocks their meanings, after its types have theirs. A name that must keep
    /// its spelling stays a word: one of `addressed`, which other functions use, or one that a type has too.
    /// Returns the types of that kind.
    pub fn resolve_locals(&mut self, addressed: &HashSet<&str>) -> Vec<usize> {
        let (mut locals, entry_number) = self.parameters();
        let mut is_explicit = true;
        for (at, statement) in self.statements.iter().enumerate().skip(1) {
            if let Some(name) = statement.defined_name() {
                let name = if name.is_empty() { entry_number.to_string() } else { name.to_owned() };
                is_explicit &= locals.insert(name, Meaning::Local(at as u32)).is_none();
            }
        }

        is_explicit &= addressed.iter().all(|&name| locals.contains_key(name));

        let (mut pinned, mut shadowed) = (addressed.clone(), Vec::new());
        for (name, token) in self.local_names() {
            match (token.meaning, locals.contains_key(name)) {
                (Meaning::Definition(named_type), true) => {
                    token.meaning = Meaning::Word;
                    pinned.insert(name);
                    shadowed.push(named_type as usize);
                }
                (Meaning::Word, false) => is_explicit = false,
                _ => {}
            }
        }
        // Where a number is only implied, by counting unnamed values, nothing may be renamed or moved.
        let implies_entry = self.statements.get(1).is_some_and(|entry| entry.defined_name() == Some(""));
        if !is_explicit || implies_entry && pinned.contains(entry_number.to_string().as_str()) {
            return shadowed;
        }

        for (name, token) in self.local_names().filter(|(name, _)| !pinned.contains(name)) {
            token.meaning = locals.get(name).copied().unwrap_or(token.meaning);
        }
        for (at, statement) in self.statements.iter_mut().enumerate().skip(1) {
            let Some(name) = statement.defined_name() else { continue };
            statement.role = match statement.opcode() {
                _ if statement.tokens.len() == 1 => Role::Label,
                _ if effects(&statement.tokens) > 0 => Role::Fixed,
                "phi" => Role::Phi,
                opcode if PURE.contains(&opcode) => Role::Pure,
                _ => Role::Fixed,
            };
            if !pinned.contains(name) {
                statement.tokens[0].meaning = Meaning::Local(at as u32);
            }
        }
        shadowed
    }

    /// Each `%name`, but for that in `blockaddress(@f, %name)`, which may be another function's.
    fn local_names(&mut self) -> impl Iterator<Item = (&'a str, &mut Token<'a>)> {
        let mut previous = [""; 4];
        self.tokens_mut().filter_map(move |token| {
            let is_address = previous[0] == "blockaddress";
            previous = [previous[1], previous[2], previous[3], token.text];
            Some((token.text.strip_prefix('%').filter(|_| !is_address)?, token))
        })
    }

    /// The parameters by name, and the number that follows those of the unnamed ones.
    fn parameters(&self) -> (HashMap<String, Meaning>, u64) {
        let header = self.header();
        let open = header.iter().position(|token| token.text == self.name).map_or(0, |name| name + 1);
        let list = closing(header, open).and_then(|close| header.get(open + 1..close)).unwrap_or_default();
        let (mut parameters, mut next) = (HashMap::default(), 0u64);
        for (at, parameter) in split_commas(list).enumerate() {
            match parameter[1..].last().and_then(|last| last.text.strip_prefix('%')) {
                Some(name) => {
                    parameters.insert(name.to_owned(), Meaning::Parameter(at as u32));
                    if is_number(name) {
                        next = name.parse().unwrap_or(u64::MAX).saturating_add(1);
                    }
                }
                None if parameter[0].text == "..." => {}
                None => next = next.saturating_add(1),
            }
        }
        (parameters, next)
    }
}
