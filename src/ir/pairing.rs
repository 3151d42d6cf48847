//! Which definition of one module stands for which of the other, and tokens made canonical by that.

use super::definition::{Role, Sort, Statement};
use super::module::Module;
use super::token::{Meaning, Token, is_number, split_commas};
use crate::runtime::names;
use crate::util::Side;
use crate::util::digest::digest;
use foldhash::HashMap;
use std::borrow::Cow;
use std::collections::VecDeque;

/// A one-to-one relation between the indexes of two sequences.
pub struct Partners([Vec<Option<usize>>; 2]);

impl Partners {
    pub fn none(lengths: [usize; 2]) -> Self {
        Partners(lengths.map(|length| vec![None; length]))
    }

    pub fn in_step(length: usize) -> Self {
        Partners([0, 1].map(|_| (0..length).map(Some).collect()))
    }

    pub fn exchanged(self) -> Self {
        let [a, b] = self.0;
        Partners([b, a])
    }

    pub fn of(&self, side: Side, at: usize) -> Option<usize> {
        self.0[side][at]
    }

    /// Pairs the two unless either is taken.
    pub fn join(&mut self, [a, b]: [usize; 2]) -> bool {
        let are_free = self.0[0][a].is_none() && self.0[1][b].is_none();
        if are_free {
            (self.0[0][a], self.0[1][b]) = (Some(b), Some(a));
        }
        are_free
    }

    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.0[0].iter().enumerate().filter_map(|(a, b)| Some([a, (*b)?]))
    }

    pub fn alone(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.0[side].len()).filter(move |&at| self.0[side][at].is_none())
    }

    /// A number that partners share, and nothing else has.
    pub fn identity(&self, side: Side, at: usize) -> usize {
        if side == Side::A { at } else { self.0[1][at].unwrap_or(self.0[0].len() + at) }
    }
}

/// A token without its spelling, where that is arbitrary. Equal keys mean the same on both sides, except that
/// nodes are left to be compared as a graph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key<'a> {
    Word(&'a str),
    Parameter(u32),
    Local(usize),
    Definition(usize),
    Attributes(usize),
    Node,
}

pub struct Pairing<'a> {
    pub modules: [&'a Module<'a>; 2],
    pub definitions: Partners,
    /// For each attribute group, a number that stands for its content.
    attributes: [Vec<usize>; 2],
}

impl<'a> Pairing<'a> {
    pub fn new(modules: [&'a Module<'a>; 2]) -> Self {
        let mut pairing = Pairing { modules, definitions: pair_definitions(modules), attributes: Default::default() };
        let mut contents = HashMap::default();
        for (side, module) in Side::both().zip(modules.iter()) {
            for group in &module.attributes {
                let (content, next) = (pairing.keys(side, group, None), contents.len());
                pairing.attributes[side].push(*contents.entry(content).or_insert(next));
            }
        }
        pairing
    }

    /// Without `locals`, all values and blocks have one key.
    pub fn key(&self, side: Side, token: &Token<'a>, locals: Option<&Partners>) -> Key<'a> {
        match token.meaning {
            Meaning::Word => Key::Word(token.text),
            Meaning::Parameter(at) => Key::Parameter(at),
            Meaning::Local(at) => Key::Local(locals.map_or(0, |locals| locals.identity(side, at as usize))),
            Meaning::Definition(at) => Key::Definition(self.definitions.identity(side, at as usize)),
            Meaning::Attributes(at) => Key::Attributes(self.attributes[side][at as usize]),
            Meaning::Node(_) => Key::Node,
        }
    }

    pub fn keys(&self, side: Side, tokens: &[Token<'a>], locals: Option<&Partners>) -> Vec<Key<'a>> {
        tokens.iter().map(|token| self.key(side, token, locals)).collect()
    }

    /// Like `keys`, with a phi's incoming values sorted.
    pub fn sorted_keys(&self, side: Side, statement: &Statement<'a>, locals: Option<&Partners>) -> Vec<Key<'a>> {
        let tokens = &statement.tokens[..];
        let Some((head, incoming, tail)) = phi_parts(tokens).filter(|_| statement.role == Role::Phi) else {
            return self.keys(side, tokens, locals);
        };
        let mut incoming: Vec<_> = split_commas(incoming).map(|value| self.keys(side, value, locals)).collect();
        incoming.sort();
        [self.keys(side, head, locals), incoming.concat(), self.keys(side, tail, locals)].concat()
    }
}

/// Cuts `%x = phi T [ v, %a ], [ w, %b ], !note !1` around its incoming values.
fn phi_parts<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], &'t [Token<'a>], &'t [Token<'a>])> {
    let first = split_commas(tokens).next()?;
    let mut depth = 0;
    let start = first.iter().rposition(|token| {
        depth += token.nesting();
        depth == 0
    })?;
    let end = tokens.iter().rposition(|token| token.text == "]")? + 1;
    let incoming = tokens.get(start..end)?;
    let is_plain =
        split_commas(incoming).all(|value| value[0].text == "[") && incoming.iter().all(|token| token.node().is_none());
    is_plain.then(|| (&tokens[..start], incoming, &tokens[end..]))
}

/// Any pairing is sound, since everything is then compared under it. A good one has few differences.
fn pair_definitions(modules: [&Module; 2]) -> Partners {
    let stems = modules.map(|module| (0..module.definitions.len()).map(|at| stem(module, at)).collect::<Vec<_>>());
    let content = |side: Side, at: usize| {
        let statements = modules[side].definitions[at].statements.iter();
        let tokens = statements.flat_map(|statement| &statement.tokens).map(|token| match token.meaning {
            Meaning::Word => token.text.as_bytes(),
            Meaning::Definition(other) => stems[side][other as usize].as_deref().unwrap_or(token.text.as_bytes()),
            _ => b"",
        });
        digest(tokens.collect::<Vec<_>>())
    };
    let mut partners = Partners::none(modules.map(|module| module.definitions.len()));
    // Equal private constants are told apart by who uses them, and where.
    let uses = Side::both().map(|side| {
        let mut uses = vec![0u64; stems[side].len()];
        for (at, user) in modules[side].definitions.iter().enumerate() {
            let name = stems[side][at].as_deref().unwrap_or(user.name.as_bytes());
            let tokens = user.statements.iter().flat_map(|statement| &statement.tokens);
            let used = tokens.filter_map(|token| {
                if let Meaning::Definition(used) = token.meaning { Some(used as usize) } else { None }
            });
            for (position, used) in used.filter(|&used| used != at).enumerate() {
                uses[used] = uses[used].wrapping_add(digest((name, position)));
            }
        }
        uses
    });
    let uses = Vec::from_iter(uses);
    // A counter in a name tells only when the compiler came to it, so content goes first.
    let rounds = [(true, true), (true, false), (false, true), (false, false)];
    for (by_uses, (by_content, by_name)) in rounds[..2].iter().map(|&it| (true, it)).chain(rounds.map(|it| (false, it)))
    {
        let key = |side: Side, at: usize| {
            let definition = &modules[side].definitions[at];
            let stem = if by_name && !by_content { None } else { Some(stems[side][at].as_deref()?) };
            let content = by_content.then(|| (content(side, at), by_uses.then_some(uses[side as usize][at])));
            Some((definition.sort, stem, content, by_name.then_some(definition.name)))
        };
        let mut waiting = HashMap::<_, VecDeque<_>>::default();
        for (key, b) in partners.alone(Side::B).filter_map(|b| Some((key(Side::B, b)?, b))) {
            waiting.entry(key).or_default().push_back(b);
        }
        for a in partners.alone(Side::A).collect::<Vec<_>>() {
            if let Some(b) = key(Side::A, a).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                partners.join([a, b]);
            }
        }
    }
    partners
}

/// The name without its generated parts, if nothing outside the module can depend on those.
fn stem<'a>(module: &Module<'a>, at: usize) -> Option<Cow<'a, [u8]>> {
    let definition = &module.definitions[at];
    let name = definition.bare_name();
    let is_free = definition.sort == Sort::Type || definition.is_local() && !definition.has("comdat");
    (is_free && !module.pinned.contains(&at)).then(|| names::stem(if is_number(name) { b"" } else { name.as_bytes() }))
}
