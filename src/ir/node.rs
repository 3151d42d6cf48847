//! A numbered metadata node: a tuple, or a piece of debug information with named fields.

use super::token::{Token, closing, split_commas, unquoted};

pub struct Node<'a> {
    /// What follows `!N =`.
    pub tokens: Vec<Token<'a>>,
    /// Whether it is itself, and no other node with the same content. Alias scopes depend on that.
    pub is_distinct: bool,
    /// `!DILocation` and the like, or `!{`.
    pub kind: &'a str,
    /// The index of its opening bracket.
    open: usize,
}

impl<'a> Node<'a> {
    pub fn new(mut tokens: Vec<Token<'a>>) -> Option<Self> {
        let name = tokens.drain(..2).next()?.text;
        let is_marked = tokens.first()?.text == "distinct";
        let kind = tokens.get(usize::from(is_marked))?.text;
        let open = usize::from(is_marked) + usize::from(kind != "!{");
        let is_distinct = is_marked || tokens.iter().any(|token| token.text == name);
        let is_whole = open + 1 < tokens.len() && closing(&tokens, open) == Some(tokens.len() - 1);
        is_whole.then_some(Node { tokens, is_distinct, kind, open })
    }

    pub fn is_tuple(&self) -> bool {
        self.kind == "!{"
    }

    /// Whether it is `!0 = distinct !{!0, …, !"description"}`: an alias scope or domain, whose text is a comment.
    pub fn is_described_scope(&self, own_index: usize) -> bool {
        let inner = &self.tokens[self.open + 1..self.tokens.len() - 1];
        matches!(inner, [first, .., last] if first.node() == Some(own_index) && last.text.starts_with("!\"") && inner.len() <= 5)
    }

    /// The name and the value of each field. A tuple's names are empty.
    pub fn fields(&self) -> impl Iterator<Item = (&'a str, &[Token<'a>])> {
        split_commas(&self.tokens[self.open + 1..self.tokens.len() - 1])
            .map(|field| field[0].label().map_or(("", field), |name| (name, &field[1..])))
    }

    pub fn field(&self, wanted: &str) -> Option<&Token<'a>> {
        self.fields().take_while(|_| !self.is_tuple()).find(|(name, _)| *name == wanted)?.1.first()
    }

    pub fn text(&self, field: &str) -> Option<&'a str> {
        self.field(field).map(|token| unquoted(token.text))
    }

    /// A few words by which a person knows it, to show in place of its number.
    pub fn caption(&self, nodes: &[Node]) -> String {
        let number = |field| self.text(field).unwrap_or("0");
        match self.name(nodes) {
            _ if self.kind == "!DILocation" => format!("{}:{}", number("line"), number("column")),
            Some(name) if self.kind == "!DILocalVariable" => format!("{name}:{}", number("line")),
            Some(name) => name.to_owned(),
            None if self.is_tuple() || self.kind == "!DIAssignID" => "…".to_owned(),
            None => self.kind.trim_start_matches('!').to_owned(),
        }
    }

    /// Its own name, or that of the node that it only wraps.
    pub fn name<'n>(&'n self, nodes: &'n [Node]) -> Option<&'n str> {
        let own = |node: &'n Node| match node.is_tuple() {
            true => node.tokens.iter().take(8).find_map(|token| token.text.strip_prefix("!\"")?.strip_suffix('"')),
            false => node.text("name"),
        };
        let wrapped = || match self.is_tuple() {
            true => self.tokens.get(self.open + 1),
            false => self.field("var").or_else(|| self.field("entity")),
        };
        own(self).or_else(|| own(&nodes[wrapped()?.node()?]))
    }
}
