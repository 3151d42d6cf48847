//! Compares metadata as a graph, walking both sides in step from where paired statements refer to it.
//!
//! Equal content is not enough. Two loads in one alias scope, and two loads in two scopes that read alike,
//! permit different optimisations. So distinct nodes must pair one to one across the whole module.

use super::listing::Listing;
use super::node::Node;
use super::pairing::{Pairing, Partners};
use super::token::{Token, unquoted};
use crate::model::difference::{InIr, IrFault, IrSort, Title};
use crate::model::{Class, Clue, Draft, Kind, Line, Part, Place};
use crate::util::align::align;
use crate::util::digest::digest;
use crate::util::paths::base_name;
use crate::util::{SIDES, Side};
use foldhash::{HashMap, HashSet};
use std::collections::VecDeque;
use std::rc::Rc;

/// Whom a difference is charged to, and as what.
#[derive(Clone)]
pub struct Owner {
    pub title: Title,
    pub class: Class,
    pub kind: Kind,
    pub part: Part,
    /// Whether it is a function whose code differs, and so answers for its debug information already.
    pub is_charged: bool,
}

impl Owner {
    pub fn draft(&self, fault: IrFault) -> Draft {
        let subject = self.title.user.as_ref().unwrap_or(&self.title.name);
        Draft::new(self.class, self.kind, subject, InIr::Of(self.title.clone(), fault)).part(self.part)
    }

    pub fn in_debug(&self) -> Owner {
        Owner { kind: Kind::Declaration, part: Part::Debug, ..self.clone() }
    }
}

/// Lists whose order only decides the order of sibling DIEs.
const UNORDERED: &[&str] = &["enums", "retainedTypes", "globals", "imports", "retainedNodes"];

struct Step {
    nodes: [usize; 2],
    owner: Rc<Owner>,
    is_unordered: bool,
}

pub struct Graph<'g, 'a> {
    pairing: &'g Pairing<'a>,
    distinct: Partners,
    seen: HashSet<([usize; 2], Class, Part, [bool; 2])>,
    waiting: VecDeque<Step>,
    /// Tokens that may still be compared. Graphs of different shapes could pair every node with every other.
    budget: usize,
    drafts: Vec<Draft>,
    charged: HashMap<(Title, Class, Part), usize>,
    facts: HashSet<(Kind, [&'a str; 2])>,
}

impl<'g, 'a> Graph<'g, 'a> {
    pub fn new(pairing: &'g Pairing<'a>) -> Self {
        let size: usize = pairing.modules.iter().map(|module| module.text.len()).sum();
        Graph {
            pairing,
            distinct: Partners::none(pairing.modules.map(|module| module.nodes.len())),
            seen: HashSet::default(),
            waiting: VecDeque::new(),
            budget: size.saturating_mul(crate::util::limits::METADATA_WORK),
            drafts: Vec::new(),
            charged: HashMap::default(),
            facts: HashSet::default(),
        }
    }

    /// Compares the nodes that two runs of tokens with equal keys refer to.
    pub fn compare(&mut self, tokens: [&[Token]; 2], owner: &Owner) {
        if tokens[0].iter().all(|token| token.node().is_none()) {
            return;
        }
        self.follow(tokens, &Rc::new(owner.clone()), false);
        while let Some(step) = self.waiting.pop_front() {
            self.visit(&step);
        }
    }

    /// Whether the nodes that nothing refers to read the same. LLVM drops those as it reads a module.
    pub fn unused_nodes_agree(&self) -> bool {
        let [a, b] = SIDES.map(|side| {
            let used: HashSet<_> = self.seen.iter().map(|(nodes, ..)| nodes[side]).collect();
            let unused = self.pairing.modules[side].nodes.iter().enumerate().filter(|(at, _)| !used.contains(at));
            unused.fold(0u64, |sum, (_, node)| sum.wrapping_add(digest(self.pairing.keys(side, &node.tokens, None))))
        });
        a == b
    }

    pub fn finish(mut self) -> Vec<Draft> {
        if self.budget == 0 {
            self.drafts.push(Draft::new(Class::Unknown, Kind::Damage, "metadata", InIr::MetadataGivenUp));
        }
        self.drafts
    }

    fn follow(&mut self, [a, b]: [&[Token]; 2], owner: &Rc<Owner>, is_unordered: bool) {
        for nodes in a.iter().filter_map(Token::node).zip(b.iter().filter_map(Token::node)).map(<[usize; 2]>::from) {
            self.waiting.push_back(Step { nodes, owner: owner.clone(), is_unordered });
        }
    }

    fn visit(&mut self, step: &Step) {
        let nodes = SIDES.map(|side| &self.pairing.modules[side].nodes[step.nodes[side]]);
        let is_debug = nodes.iter().all(|node| node.kind.starts_with("!DI"));
        let part = if is_debug { Part::Debug } else { step.owner.part };
        let manner = [step.is_unordered, step.owner.is_charged];
        if self.budget == 0 || !self.seen.insert((step.nodes, step.owner.class, part, manner)) {
            return;
        }
        self.budget = self.budget.saturating_sub(nodes[0].tokens.len() + nodes[1].tokens.len());
        let mut owner = step.owner.clone();
        if part != owner.part {
            owner = Rc::new(owner.in_debug());
        }

        // Another node altogether is a change in what refers to it.
        let [a, b] = nodes;
        if a.kind != b.kind || a.is_distinct != b.is_distinct || !a.is_tuple() && a.text("name") != b.text("name") {
            return self.charge(&owner, IrFault::Metadata, self.both(nodes));
        }
        if a.is_distinct
            && self.distinct.of(Side::A, step.nodes[0]) != Some(step.nodes[1])
            && !self.distinct.join(step.nodes)
        {
            let mut details = self.both(nodes);
            details.push(Line::note("what shares this distinct node on one side does not on the other"));
            return self.charge(&owner, IrFault::SharedMetadata, details);
        }
        if a.is_tuple() {
            self.visit_tuples(nodes, &owner, step);
        } else {
            self.visit_fields(nodes, &owner_of(a, owner));
        }
    }

    fn visit_tuples(&mut self, nodes: [&'a Node<'a>; 2], owner: &Rc<Owner>, step: &Step) {
        let pairing = self.pairing;
        let mut elements = SIDES.map(|side| {
            let all = &pairing.modules[side].nodes;
            let describe = |(_, tokens): (_, &'a [Token<'a>])| {
                let node = tokens.first().and_then(Token::node).map(|node| &all[node]);
                ((pairing.keys(side, tokens, None), node.map(|node| (node.kind, node.name(all)))), tokens)
            };
            nodes[side].fields().map(describe).collect::<Vec<_>>()
        });
        let agree = |[a, b]: &[Vec<(_, _)>; 2]| a.iter().map(|(key, _)| key).eq(b.iter().map(|(key, _)| key));
        if Side::both().all(|side| nodes[side].is_described_scope(step.nodes[side])) {
            let [a, b] = elements.each_mut().map(|elements| elements.pop().map(|(key, _)| key));
            if a != b {
                let owner = Owner { class: Class::Equivalent, ..Owner::clone(owner) };
                self.charge(&owner, IrFault::ScopeNames, self.both(nodes));
            }
        }
        if step.is_unordered && !agree(&elements) {
            // The sort is stable, so namesakes keep their order.
            elements.iter_mut().for_each(|elements| elements.sort_by(|(a, _), (b, _)| a.cmp(b)));
            if agree(&elements) {
                let owner = Owner { class: Class::Ordering, kind: Kind::DieOrder, ..Owner::clone(owner) };
                self.charge(&owner, IrFault::DebugOrder, self.both(nodes));
            }
        }
        let [a, b] = &elements;
        // Names are only a guide: what differs in them is found in the nodes that hold them.
        if a.iter().map(|((keys, _), _)| keys).eq(b.iter().map(|((keys, _), _)| keys)) {
            return a.iter().zip(b).for_each(|(a, b)| self.follow([a.1, b.1], owner, false));
        }
        let keys = elements.each_ref().map(|elements| elements.iter().map(|(key, _)| key).collect::<Vec<_>>());
        let rows = align(&keys[0], &keys[1]);
        // A loop's node holds its source range beside its hints.
        let is_location = |side: Side, at: usize| matches!(keys[side][at].1, Some(("!DILocation", _)));
        let is_debug = rows.iter().all(|row| match *row {
            [Some(at), None] => is_location(Side::A, at),
            [None, Some(at)] => is_location(Side::B, at),
            _ => true,
        });
        let charged = if is_debug { &owner.in_debug() } else { &**owner };
        let text = |side: Side, at: usize| match elements[side][at].1 {
            [producer] if owner.kind == Kind::Producer => unquoted(producer.text.trim_start_matches('!')).to_owned(),
            tokens => self.listing().text(side, tokens),
        };
        let lone = |side: Side| {
            rows.iter().filter(|row| row.contains(&None)).filter_map(|row| Some(text(side, row[side]?))).collect()
        };
        let clue =
            (owner.kind == Kind::Producer).then(|| Clue::Stated { place: Place::Headers, values: SIDES.map(lone) });
        let (details, known) = (Line::hunks(&rows, text), self.drafts.len());
        self.charge(charged, IrFault::Metadata, details);
        if let Some(new) = self.drafts.get_mut(known) {
            new.clue = clue;
        }
        for (at_a, at_b) in rows.into_iter().filter_map(|[a, b]| a.zip(b)) {
            self.follow([a[at_a].1, b[at_b].1], owner, false);
        }
    }

    fn visit_fields(&mut self, nodes: [&'a Node<'a>; 2], owner: &Rc<Owner>) {
        let fields = nodes.map(|node| node.fields().collect::<Vec<_>>());
        let names = fields.each_ref().map(|fields| fields.iter().map(|(name, _)| *name).collect::<Vec<_>>());
        let rows = match names[0] == names[1] {
            true => (0..names[0].len()).map(|at| [Some(at); 2]).collect(),
            false => align(&names[0], &names[1]),
        };
        for row in rows {
            let name = row[0].map(|at| names[0][at]).or(row[1].map(|at| names[1][at])).unwrap_or_default();
            let values = SIDES.map(|side| row[side].map_or(&[][..], |at| fields[side][at].1));
            if !row.contains(&None)
                && self.pairing.keys(Side::A, values[0], None) == self.pairing.keys(Side::B, values[1], None)
            {
                self.follow(values, owner, UNORDERED.contains(&name));
                continue;
            }
            let texts = values.map(|value| value.first().map_or("", |token| unquoted(token.text)));
            match fact_of_the_build(nodes[0].kind, name, texts) {
                Some((kind, what)) => {
                    let draft = Draft::debug(Class::Metadata, kind, what, InIr::BuildFact);
                    if self.facts.insert((kind, texts)) {
                        self.drafts.push(draft.texts(texts.map(str::to_owned), Place::DebugInfo));
                    }
                }
                None => self.charge(owner, IrFault::DebugInformation, self.both(nodes)),
            }
        }
    }

    /// One finding for each owner, with the first few differences.
    fn charge(&mut self, owner: &Owner, fault: IrFault, details: Vec<Line>) {
        const DETAILS: usize = 12;
        if owner.is_charged {
            return;
        }
        let at = *self.charged.entry((owner.title.clone(), owner.class, owner.part)).or_insert_with(|| {
            self.drafts.push(owner.draft(fault));
            self.drafts.len() - 1
        });
        let shown = &mut self.drafts[at].details;
        if shown.len() < DETAILS && !shown.ends_with(&details) {
            shown.extend(details);
        }
    }

    fn listing(&self) -> Listing<'g, 'a> {
        Listing { pairing: self.pairing, locals: None }
    }

    fn both(&self, nodes: [&Node; 2]) -> Vec<Line> {
        SIDES.map(|side| Line::on(side, self.listing().text(side, &nodes[side].tokens))).into()
    }
}

/// A named type, function or global answers for itself, so that its users do not.
fn owner_of(node: &Node, user: Rc<Owner>) -> Rc<Owner> {
    let (sort, kind, name) = match (node.kind, node.text("name")) {
        ("!DICompositeType" | "!DIBasicType", Some(name)) => (IrSort::Type, Kind::Type, name),
        ("!DIDerivedType", Some(name)) if node.text("tag") == Some("DW_TAG_typedef") => {
            (IrSort::Type, Kind::Type, name)
        }
        ("!DISubprogram", Some(name)) => (IrSort::Function, Kind::Declaration, name),
        ("!DIGlobalVariable", Some(name)) => (IrSort::Variable, Kind::Declaration, name),
        ("!DIMacro", Some(name)) => (IrSort::Macro, Kind::Macro, name),
        ("!DICompileUnit", _) => (IrSort::Unit, Kind::Unit, "compile unit"),
        _ => return user,
    };
    let is_charged = user.is_charged && node.kind == "!DISubprogram";
    Rc::new(Owner { title: Title { sort, name: name.to_owned(), user: None }, kind, is_charged, ..Owner::clone(&user) })
}

fn fact_of_the_build(node: &str, field: &str, [a, b]: [&str; 2]) -> Option<(Kind, &'static str)> {
    let same_file = base_name(a.as_bytes()) == base_name(b.as_bytes());
    Some(match (node, field) {
        ("!DIFile", "directory") | ("!DICompileUnit", "sysroot") => (Kind::Path, "a directory"),
        ("!DIFile", "filename") | ("!DICompileUnit", "splitDebugFilename") if same_file => (Kind::Path, "a directory"),
        ("!DIFile", "checksum" | "checksumkind") => (Kind::SourceChecksum, "a source file's checksum"),
        ("!DICompileUnit", "producer" | "flags") => (Kind::Producer, "the producer"),
        _ => return None,
    })
}
