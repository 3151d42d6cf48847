//! A module read from its text, with every reference resolved.
//!
//! No grammar of instructions is involved, so a new release's keywords need no change here: whatever is not
//! a reference is compared as it is written.

use super::definition::{DEBUG_FLAGS, Definition, Sort, Statement, is_use_list};
use super::node::Node;
use super::token::{Lexer, Malformed, Meaning, Token, closing, split_commas};
use foldhash::{HashMap, HashSet};

#[derive(Default)]
pub struct Module<'a> {
    pub text: &'a str,
    pub definitions: Vec<Definition<'a>>,
    pub nodes: Vec<Node<'a>>,
    /// The contents of each attribute group.
    pub attributes: Vec<Vec<Token<'a>>>,
    /// The use-list orders of globals and constants.
    pub use_lists: Vec<Vec<Token<'a>>>,
    /// The entries of the ThinLTO summary.
    pub summary: Vec<Vec<Token<'a>>>,
    /// Definitions that something refers to by their spelling, which therefore cannot be renamed.
    pub pinned: HashSet<usize>,
}

type Names<'a> = HashMap<&'a str, Meaning>;

impl<'a> Module<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Malformed> {
        if u32::try_from(text.len()).is_err() {
            return Err("it has 4 GiB of text or more".into());
        }
        let mut module = Module { text, ..Module::default() };
        let names = module.read(&mut Lexer::new(text))?;
        module.resolve(&names)?;
        module.set_debug_flags_apart();
        module.set_loop_locations_apart();
        module.resolve_locals();
        module.pin_names_in_assembly();
        Ok(module)
    }

    fn read(&mut self, lexer: &mut Lexer<'a>) -> Result<Names<'a>, Malformed> {
        let mut names = Names::default();
        // Whether a line that starts nothing goes on with the last definition.
        let mut is_open = false;
        loop {
            let start = lexer.offset();
            let Some(tokens) = lexer.statement()? else { return Ok(names) };
            let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
            let was_open = std::mem::take(&mut is_open);
            let (name, meaning) = match (text(0), text(1)) {
                (name, "=") if tokens[0].is_numbered('!') => {
                    self.nodes.push(Node::new(tokens).ok_or_else(|| lexer.error("a malformed metadata node"))?);
                    (name, Meaning::Node(self.nodes.len() as u32 - 1))
                }
                ("attributes", name)
                    if name.starts_with('#') && text(2) == "=" && text(3) == "{" && text(tokens.len() - 1) == "}" =>
                {
                    if tokens[3..].iter().any(|token| token.text.starts_with(['#', '!'])) {
                        return Err(lexer.error("a malformed attribute group"));
                    }
                    self.attributes.push(tokens[3..].to_vec());
                    (name, Meaning::Attributes(self.attributes.len() as u32 - 1))
                }
                (name, "=") if name.starts_with('^') => {
                    self.summary.push(tokens);
                    continue;
                }
                _ if is_use_list(&tokens) => {
                    self.use_lists.push(tokens);
                    continue;
                }
                ("module", "asm") if let Some(&Meaning::Definition(first)) = names.get("asm") => {
                    self.definitions[first as usize].statements.push(Statement::new(tokens));
                    continue;
                }
                _ => {
                    let Some((sort, name)) = identify(&tokens) else {
                        let last = self.definitions.last_mut().filter(|_| was_open);
                        last.ok_or_else(|| lexer.error("an unknown statement"))?
                            .statements
                            .push(Statement::new(tokens));
                        is_open = true;
                        continue;
                    };
                    let has_body = text(0) == "define";
                    is_open = !has_body && matches!(sort, Sort::Function | Sort::Variable | Sort::Type);
                    let mut definition = Definition::new(sort, name, tokens);
                    if has_body {
                        read_body(lexer, &mut definition)?;
                    }
                    definition.text = &self.text[start..lexer.offset()];
                    self.definitions.push(definition);
                    (name, Meaning::Definition(self.definitions.len() as u32 - 1))
                }
            };
            if names.insert(name, meaning).is_some() {
                return Err(lexer.error(&format!("a second definition of {name}")));
            }
        }
    }

    fn resolve(&mut self, names: &Names) -> Result<(), Malformed> {
        let nodes = self.nodes.iter_mut().flat_map(|node| &mut node.tokens);
        let lists = self.attributes.iter_mut().chain(&mut self.use_lists).flatten();
        for token in self.definitions.iter_mut().flat_map(Definition::tokens_mut).chain(nodes).chain(lists) {
            let must_be_defined = match token.text.as_bytes() {
                [b'@', ..] | [b'!' | b'#', b'0'..=b'9', ..] => true,
                [b'%', ..] => false,
                _ => continue,
            };
            match names.get(token.text) {
                Some(&meaning) => token.meaning = meaning,
                // Since LLVM 19, an intrinsic needs no declaration.
                None if must_be_defined && !token.text.starts_with("@llvm.") => {
                    return Err(format!("{} is used and never defined", token.text));
                }
                None => {}
            }
        }
        Ok(())
    }

    /// `-g` adds these to the flags that shape the code.
    fn set_debug_flags_apart(&mut self) {
        const NAMES: [&str; 6] = [
            "Dwarf Version",
            "DWARF64",
            "Debug Info Version",
            "debug-info-assignment-tracking",
            "CodeView",
            "CodeViewGHash",
        ];
        let Some(flags) =
            self.definitions.iter_mut().find(|it| it.name == "!llvm.module.flags" && it.header().len() > 4)
        else {
            return;
        };
        let tokens = &mut flags.statements[0].tokens;
        let (head, list) = (&tokens[..3], &tokens[3..tokens.len() - 1]);
        let is_debug = |flag: &&[Token]| {
            let name = flag[0].node().and_then(|node| self.nodes[node].name(&self.nodes));
            flag.len() == 1 && name.is_some_and(|name| NAMES.contains(&name))
        };
        let (debug, rest): (Vec<_>, Vec<_>) = split_commas(list).partition(is_debug);
        if !debug.is_empty() {
            let [debug, rest] =
                [debug, rest].map(|list| [head, &list.join(&Token::word(",")), &[Token::word("}")]].concat());
            *tokens = rest;
            self.definitions.push(Definition::new(Sort::NamedMetadata, DEBUG_FLAGS, debug));
        }
    }

    /// A loop that has no hints gets a node only to hold its source range.
    fn set_loop_locations_apart(&mut self) {
        let is_range = |own: usize| {
            let is_place =
                |token: &Token| token.node().is_some_and(|at| at == own || self.nodes[at].kind == "!DILocation");
            self.nodes[own].is_tuple() && self.nodes[own].fields().all(|(_, field)| field.iter().all(is_place))
        };
        for Statement { tokens, debug, .. } in self.definitions.iter_mut().flat_map(|it| &mut it.statements) {
            let is_loop =
                |it: &[Token]| it[0].text == "," && it[1].text == "!llvm.loop" && it[2].node().is_some_and(is_range);
            if let Some(at) = tokens.windows(3).position(is_loop) {
                debug.extend(tokens.drain(at..at + 3));
            }
        }
    }

    fn resolve_locals(&mut self) {
        let mut addressed = HashMap::<&str, HashSet<&str>>::default();
        let statements = self.definitions.iter().flat_map(|definition| &definition.statements);
        let records = self.definitions.iter().flat_map(|definition| &definition.records).map(|(_, record)| record);
        let lines = statements.map(|statement| &statement.tokens).chain(self.nodes.iter().map(|node| &node.tokens));
        for window in lines.chain(records).flat_map(|tokens| tokens.windows(5)) {
            if let Some(block) = window[4].text.strip_prefix('%').filter(|_| window[0].text == "blockaddress") {
                addressed.entry(window[2].text).or_default().insert(block);
                if let Meaning::Definition(namesake) = window[4].meaning {
                    self.pinned.insert(namesake as usize);
                }
            }
        }
        let none = HashSet::default();
        for function in self.definitions.iter_mut().filter(|definition| definition.header()[0].text == "define") {
            self.pinned.extend(function.resolve_locals(addressed.get(function.name).unwrap_or(&none)));
        }
    }

    fn pin_names_in_assembly(&mut self) {
        let statements = self.definitions.iter().flat_map(|definition| &definition.statements);
        let assembly = statements.filter(|statement| statement.tokens.iter().any(|token| token.text == "asm"));
        let strings = assembly.flat_map(|statement| &statement.tokens).filter(|token| token.text.starts_with('"'));
        let assembly: String = strings.map(|token| token.text).collect::<HashSet<_>>().into_iter().collect();
        let is_named = |definition: &Definition| definition.is_local() && assembly.contains(definition.bare_name());
        self.pinned.extend((0..self.definitions.len()).filter(|&at| is_named(&self.definitions[at])));
    }
}

/// What a statement outside functions begins to define.
fn identify<'a>(tokens: &[Token<'a>]) -> Option<(Sort, &'a str)> {
    let [first, second, ..] = tokens else { return None };
    Some(match (first.text, second.text) {
        ("define" | "declare", _) => (Sort::Function, tokens.iter().find(|token| token.text.starts_with('@'))?.text),
        ("target", "triple" | "datalayout") | ("module", "asm") => (Sort::Property, second.text),
        ("source_filename", "=") if tokens.len() == 3 => (Sort::Property, first.text),
        (name, "=") => match name.as_bytes()[0] {
            b'@' => (Sort::Variable, name),
            b'%' if tokens.get(2)?.text == "type" => (Sort::Type, name),
            b'$' => (Sort::Comdat, name),
            b'!' if closing(tokens, 2) == Some(tokens.len() - 1) => (Sort::NamedMetadata, name),
            _ => return None,
        },
        _ => return None,
    })
}

fn read_body<'a>(lexer: &mut Lexer<'a>, function: &mut Definition<'a>) -> Result<(), Malformed> {
    loop {
        match lexer.statement()? {
            Some(tokens) if tokens[0].text == "}" => return Ok(()),
            Some(tokens) => function.push(tokens),
            None => return Err(lexer.error(&format!("the file ends within {}", function.name))),
        }
    }
}
