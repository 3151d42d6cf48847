//! Compares two paired definitions: a function, or anything else as a function of one statement.

use super::definition::{Definition, Role, Sort};
use super::graph::{Graph, Owner};
use super::listing::{Listing, Row};
use super::matching;
use super::pairing::{Key, Pairing, Partners};
use super::token::{Meaning, Token};
use crate::model::difference::IrFault;
use crate::model::{Class, Clue, Draft, Kind, Line, Part};
use crate::util::{SIDES, Side};
use std::collections::BTreeMap;

struct Comparison<'c, 'a> {
    pairing: &'c Pairing<'a>,
    sides: [&'a Definition<'a>; 2],
    locals: Partners,
    owner: &'c Owner,
}

/// What the two differ in, but for the content of their metadata, which goes to `graph`.
pub fn compare<'a>(
    pairing: &Pairing<'a>,
    sides: [&'a Definition<'a>; 2],
    owner: &Owner,
    graph: &mut Graph,
) -> Vec<Draft> {
    let [a, b] = sides.map(|side| &side.statements[..]);
    let mut comparison = Comparison { pairing, sides, locals: Partners::in_step(a.len()), owner };
    if a.len() != b.len() || !comparison.statements_agree() {
        comparison.locals = matching::statements(pairing, [a, b]);
        if !comparison.statements_agree() || !comparison.moves_are_harmless() {
            // The types that its description leads to still answer for themselves.
            graph.compare([&a[0].debug, &b[0].debug], &Owner { is_charged: true, ..owner.in_debug() });

            return vec![owner.draft(IrFault::Content).details(comparison.program_diff())];
        }
    }
    for [at_a, at_b] in comparison.locals.pairs() {
        graph.compare([&a[at_a].tokens, &b[at_b].tokens], owner);
    }
    let names = comparison.names();
    let use_lists = comparison.use_lists(names.is_none());
    [comparison.debug(graph), comparison.order(), names, use_lists].into_iter().flatten().collect()
}

impl<'a> Comparison<'_, 'a> {
    fn listing(&self) -> Listing<'_, 'a> {
        Listing { pairing: self.pairing, locals: Some((self.sides, &self.locals)) }
    }

    fn draft(&self, class: Class, kind: Kind, fault: IrFault) -> Draft {
        Draft { class, kind, part: Part::Program, ..self.owner.draft(fault) }
    }

    /// Whether every statement has a partner that reads the same, wherever that is.
    fn statements_agree(&self) -> bool {
        let agree = |pair: [usize; 2]| {
            let statements = SIDES.map(|side| &self.sides[side].statements[pair[side]]);
            let [a, b] = SIDES.map(|side| self.pairing.sorted_keys(side, statements[side], Some(&self.locals)));
            a == b && statements[0].role == statements[1].role
        };
        Side::both().all(|side| self.locals.alone(side).next().is_none()) && self.locals.pairs().all(agree)
    }

    /// Whether each statement stays in its block and after its operands, and each block's effects keep their order.
    fn moves_are_harmless(&self) -> bool {
        let blocks = self.sides.map(|side| matching::blocks(&side.statements));
        // The entry stays first, phis at the start of their block, and a terminator at its end.
        let place = |side: Side, at: usize| {
            let statements = &self.sides[side].statements;
            let is_stray =
                statements[at].role == Role::Phi && !matches!(statements[at - 1].role, Role::Label | Role::Phi);
            (
                self.locals.identity(side, blocks[side][at]),
                at == 1,
                is_stray,
                blocks[side].get(at + 1) == Some(&blocks[side][at]),
            )
        };
        let stays = |[a, b]: [usize; 2]| place(Side::A, a) == place(Side::B, b);
        let follows_operands = |side: Side| {
            let statements = self.sides[side].statements.iter().enumerate();
            statements.filter(|(_, statement)| statement.role != Role::Phi).all(|(at, statement)| {
                statement.operands().all(|operand| operand < at || blocks[side][operand] != blocks[side][at])
            })
        };
        let [a, b] = SIDES.map(|side| {
            let is_fixed = |&at: &usize| self.sides[side].statements[at].role == Role::Fixed;
            self.by_first_blocks(side).into_iter().filter(is_fixed).map(|at| self.locals.identity(side, at)).collect()
        });
        self.locals.pairs().all(stays)
            && follows_operands(Side::A)
            && follows_operands(Side::B)
            && Vec::<usize>::eq(&a, &b)
    }

    /// A side's statements, with its blocks in the order that the first side has them in.
    fn by_first_blocks(&self, side: Side) -> Vec<usize> {
        let blocks = matching::blocks(&self.sides[side].statements);
        let mut order: Vec<_> = (0..blocks.len()).collect();
        order.sort_by_key(|&at| self.locals.identity(side, blocks[at]));
        order
    }

    /// The statements, and then the attribute groups that they use.
    fn program_diff(&self) -> Vec<Line> {
        let listing = self.listing();
        let groups = SIDES.map(|side| {
            let tokens = self.sides[side].statements.iter().flat_map(|statement| &statement.tokens);
            let group = |token: &Token<'a>| match token.meaning {
                Meaning::Attributes(group) => Some((self.pairing.key(side, token, None), (*token, group as usize))),
                _ => None,
            };
            tokens.filter_map(group).collect::<BTreeMap<_, _>>()
        });
        let rows = SIDES.map(|side| {
            let statements = self.sides[side].statements.iter();
            let mut rows: Vec<_> = statements.map(|statement| listing.row(side, &statement.tokens)).collect();
            // A group that changed is shown once, and not at each use.
            for key in rows.iter_mut().flat_map(|row| &mut row.keys) {
                if groups[side].contains_key(key) && !groups[side.other()].contains_key(key) {
                    *key = Key::Attributes(usize::MAX);
                }
            }
            for &(token, group) in groups[side].values() {
                let head = [Token::word("attributes"), Token { spaced: true, ..token }];
                rows.push(listing.row(side, &[&head, &self.pairing.modules[side].attributes[group][..]].concat()));
            }
            rows
        });
        listing.diff(&rows)
    }

    /// Source locations and variables' values must be the same, and in the same places among the effects.
    fn debug(&self, graph: &mut Graph) -> Option<Draft> {
        let has_debug =
            |side: &&Definition| !side.records.is_empty() || side.statements.iter().any(|line| !line.debug.is_empty());
        if !self.sides.iter().any(has_debug) {
            return None;
        }
        let listing = self.listing();
        let [(rows_a, debug_a), (rows_b, debug_b)] = SIDES.map(|side| self.debug_rows(side));
        let details = listing.diff(&[rows_a, rows_b]);
        let owner = self.owner.in_debug();
        if details.is_empty() {
            debug_a.into_iter().zip(debug_b).for_each(|(a, b)| graph.compare([a, b], &owner));
            return None;
        }
        let records =
            SIDES.map(|side| self.sides[side].records.iter().map(|(_, tokens)| listing.row(side, tokens)).collect());
        let (kind, what) = match self.sides[0].sort {
            Sort::Function if listing.diff(&records).is_empty() => (Kind::LineTable, IrFault::SourceLocations),
            Sort::Function => (Kind::LocationList, IrFault::Records),
            _ => (Kind::Declaration, IrFault::Description),
        };
        Some(self.draft(Class::Semantic, kind, what).part(Part::Debug).details(details))
    }

    /// The lines that debug information is in or lies between, and of each the part that is debug information.
    fn debug_rows(&self, side: Side) -> (Vec<Row<'a>>, Vec<&'a [Token<'a>]>) {
        let (listing, definition) = (self.listing(), self.sides[side]);
        let (mut rows, mut debug) = (Vec::new(), Vec::new());
        for at in self.by_first_blocks(side) {
            let statement = &definition.statements[at];
            let matters = match statement.role {
                Role::Label | Role::Fixed => true,
                // A record may describe its value.
                Role::Pure => !definition.records.is_empty(),
                Role::Phi => false,
            };
            if matters || !statement.debug.is_empty() {
                let mut row = listing.row(side, &statement.debug);
                row.keys.extend(self.pairing.sorted_keys(side, statement, Some(&self.locals)));
                // The program's own metadata is not the concern here.
                let shown = statement.tokens.iter().map(|token| match token.meaning {
                    Meaning::Node(_) => Token { spaced: token.spaced, ..Token::word("!<…>") },
                    _ => *token,
                });
                row.tokens.splice(..0, shown);
                rows.push(row);
                debug.push(&statement.debug[..]);
            }
            let first = definition.records.partition_point(|&(next, _)| next <= at);
            for (_, record) in definition.records[first..].iter().take_while(|&&(next, _)| next == at + 1) {
                rows.push(listing.row(side, record));
                debug.push(record);
            }
        }
        (rows, debug)
    }

    fn order(&self) -> Option<Draft> {
        let [a, b] = self.sides.map(|side| &side.statements);
        let labels = self.locals.pairs().filter(|&[at, _]| a[at].role == Role::Label);
        let is_permuted = |[at_a, at_b]: [usize; 2]| {
            let keys = |side, tokens| self.pairing.keys(side, tokens, Some(&self.locals));
            a[at_a].role == Role::Phi && keys(Side::A, &a[at_a].tokens) != keys(Side::B, &b[at_b].tokens)
        };
        let partners_in_blocks = self.by_first_blocks(Side::B).into_iter().map(|at| self.locals.identity(Side::B, at));
        let (blocks, instructions) = (!labels.map(|[_, at]| at).is_sorted(), !partners_in_blocks.is_sorted());
        let phis = self.locals.pairs().any(is_permuted);
        let class = if blocks && fills_section(self.sides[0]) { Class::Unknown } else { Class::Ordering };
        let draft = self.draft(class, Kind::Code, IrFault::Order { blocks, instructions, phis });
        (blocks || instructions || phis).then(|| draft.details(self.program_diff()).clue(Clue::Permuted))
    }

    /// Numbers follow from order, so only names count.
    fn names(&self) -> Option<Draft> {
        let name = |token: &Token<'a>| {
            let name = token.label().or(token.text.strip_prefix('%'))?;
            let is_local = matches!(token.meaning, Meaning::Local(_) | Meaning::Parameter(_));
            Some(name).filter(|name| is_local && !name.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let [a, b] = self.sides.map(|side| &side.statements);
        let defined = self.locals.pairs().filter_map(|[at_a, at_b]| a[at_a].tokens.first().zip(b[at_b].tokens.first()));
        let (a, b) = a[0].tokens.iter().zip(&b[0].tokens).chain(defined).find(|(a, b)| name(a) != name(b))?;
        let draft = self.draft(Class::Equivalent, Kind::Code, IrFault::Names);
        Some(draft.values([a, b].map(|token| name(token).unwrap_or("(unnamed)").to_owned())))
    }

    fn use_lists(&self, has_same_names: bool) -> Option<Draft> {
        let listing = self.listing();
        let rows = SIDES.map(|side| self.sides[side].use_lists.iter().map(|list| listing.row(side, list)).collect());
        let mut details = listing.diff(&rows);
        // Without directives, the order of a block's uses still shows in a comment.
        if details.is_empty() && has_same_names && self.locals.pairs().all(|[a, b]| a == b) {
            let [a, b] =
                self.sides.map(|side| side.text.lines().filter_map(|line| Some(&line[line.find("; preds = ")?..])));
            if let Some((a, b)) = a.zip(b).find(|(a, b)| a != b) {
                details = vec![Line::on(Side::A, a), Line::on(Side::B, b)];
            }
        }
        let draft = || self.draft(Class::Ordering, Kind::UseList, IrFault::UseLists);
        (!details.is_empty()).then(|| draft().details(details))
    }
}

/// Whether its assembly adds to a section, in the order of the text.
pub fn fills_section(function: &Definition) -> bool {
    let switches = |text: &str| text.contains(".pushsection") || text.contains(".section");
    let mut calls = function.statements.iter().filter(|line| line.tokens.iter().any(|it| it.text == "asm"));
    calls.any(|line| line.tokens.iter().any(|it| switches(it.text)))
}
