//! Lines of IR for people: the second side in the first one's names, and captions for nodes' numbers.

use super::definition::Definition;
use super::pairing::{Key, Pairing, Partners};
use super::token::{Meaning, Token};
use crate::model::Line;
use crate::util::align::align;
use crate::util::{SIDES, Side};

/// A line to diff, by what it means and by how it reads.
pub struct Row<'a> {
    pub keys: Vec<Key<'a>>,
    pub tokens: Vec<Token<'a>>,
}

#[derive(Clone, Copy)]
pub struct Listing<'l, 'a> {
    pub pairing: &'l Pairing<'a>,
    /// The two functions and their paired statements, if the lines are within functions.
    pub locals: Option<([&'a Definition<'a>; 2], &'l Partners)>,
}

impl<'a> Listing<'_, 'a> {
    pub fn row(&self, side: Side, tokens: &[Token<'a>]) -> Row<'a> {
        Row { keys: self.pairing.keys(side, tokens, self.locals.map(|(_, locals)| locals)), tokens: tokens.to_vec() }
    }

    /// The lines that differ in their keys or in the captions of their nodes, with context.
    pub fn diff(&self, rows: &[Vec<Row<'a>>; 2]) -> Vec<Line> {
        let [a, b] = SIDES
            .map(|side| rows[side].iter().map(|row| (&row.keys, self.captions(side, &row.tokens))).collect::<Vec<_>>());
        if a == b {
            return Vec::new();
        }
        Line::hunks(&align(&a, &b), |side, at| self.text(side, &rows[side][at].tokens))
    }

    pub fn text(&self, side: Side, tokens: &[Token]) -> String {
        let mut text = String::new();
        for token in tokens {
            if token.spaced && !text.is_empty() {
                text.push(' ');
            }
            match (token.meaning, self.locals) {
                (Meaning::Node(node), _) => text += &format!("!<{}>", self.caption(side, node as usize)),
                (Meaning::Local(at), Some((functions, locals))) => {
                    let first = if side == Side::A { Some(at as usize) } else { locals.of(Side::B, at as usize) };
                    let name = first.and_then(|first| local_name(functions[0], first));
                    // The first side may use a name of the second's for something else.
                    let own = || format!("{}'", local_name(functions[side], at as usize).unwrap_or_default());
                    let name = name.map_or_else(own, str::to_owned);
                    text += &if token.label().is_some() { format!("{name}:") } else { format!("%{name}") };
                }
                _ => text += token.text,
            }
        }
        text
    }

    fn captions(&self, side: Side, tokens: &[Token]) -> Vec<String> {
        tokens.iter().filter_map(Token::node).map(|node| self.caption(side, node)).collect()
    }

    fn caption(&self, side: Side, node: usize) -> String {
        let nodes = &self.pairing.modules[side].nodes;
        nodes[node].caption(nodes)
    }
}

fn local_name<'a>(function: &Definition<'a>, statement: usize) -> Option<&'a str> {
    let token = function.statements[statement].tokens.first()?;
    match token.label() {
        Some("") => Some("entry"),
        label => label.or(token.text.strip_prefix('%')),
    }
}
