//! LLVM's assembly as tokens, and the tokens as statements.

/// Why a text could not be read as a module.
pub type Malformed = String;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// With its sigil, quotes or a label's colon.
    pub text: &'a str,
    pub meaning: Meaning,
    /// Whether space comes before it.
    pub spaced: bool,
}

/// What a token refers to, once its module is read. Names and numbers play no part after that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// Nothing but its text.
    Word,
    Parameter(u32),
    /// A value or block, as the index of the statement that defines it.
    Local(u32),
    /// A function, variable or named type.
    Definition(u32),
    Node(u32),
    Attributes(u32),
}

impl<'a> Token<'a> {
    pub fn word(text: &'a str) -> Self {
        Token { text, meaning: Meaning::Word, spaced: false }
    }

    /// The name of a block, or of a field of a metadata node.
    pub fn label(&self) -> Option<&'a str> {
        self.text.strip_suffix(':')
    }

    pub fn is_numbered(&self, sigil: char) -> bool {
        self.text.strip_prefix(sigil).is_some_and(is_number)
    }

    pub fn node(&self) -> Option<usize> {
        if let Meaning::Node(node) = self.meaning { Some(node as usize) } else { None }
    }

    /// How it changes the depth of brackets.
    pub fn nesting(&self) -> isize {
        match self.text {
            "(" | "[" | "{" | "!{" | "<" => 1,
            ")" | "]" | "}" | ">" => -1,
            _ => 0,
        }
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// Cuts at the commas that are outside brackets.
pub fn split_commas<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let mut depth = 0;
    let parts = tokens.split(move |token| {
        depth += token.nesting();
        depth == 0 && token.text == ","
    });
    parts.filter(|part| !part.is_empty())
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&at| {
        depth += tokens[at].nesting();
        depth == 0
    })
}

/// Yields each token with whether it is the first on its line, and drops comments.
#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Lexer { text, at: 0 }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn error(&self, what: &str) -> Malformed {
        format!("{what} on line {}", memchr::memchr_iter(b'\n', &self.text.as_bytes()[..self.at]).count() + 1)
    }

    /// The next statement: up to the end of a line that is outside brackets, a label, or the next `%name =`.
    /// The braces of a function's body are not brackets: the first ends a statement, and the second is one.
    pub fn statement(&mut self) -> Result<Option<Vec<Token<'a>>>, Malformed> {
        let mut tokens: Vec<Token> = Vec::new();
        // In a function's header, a brace may also open a returned structure or prefix data.
        let (mut depth, mut is_named, mut data) = (0, false, 0);
        loop {
            let before = self.at;
            let Some((token, starts_line)) = self.token()? else {
                if depth > 0 {
                    return Err(self.error("the file ends within brackets"));
                }
                return Ok(Some(tokens).filter(|tokens| !tokens.is_empty()));
            };
            let is_header = tokens.first().is_some_and(|first| first.text == "define");
            if depth == 0 && !tokens.is_empty() && !is_header {
                let defines = token.text.starts_with(['%', '@', '!', '$', '^']) && self.is_before("=")?;
                // A summary's entry reads `^0 = module: (…)`.
                let is_block = token.label().is_some() && !tokens[0].text.starts_with('^');
                if starts_line || defines || is_block || token.text == "}" {
                    self.at = before;
                    return Ok(Some(tokens));
                }
            }
            tokens.push(token);
            let is_alone = tokens.len() == 1 && (token.text == "}" || token.label().is_some());
            if is_alone || depth == 0 && is_header && token.text == "{" && is_named && !awaits_data(&tokens[data..]) {
                return Ok(Some(tokens));
            }
            is_named |= token.text.starts_with('@');
            if depth == 0 && matches!(token.text, "prefix" | "prologue") {
                data = tokens.len() - 1;
            }
            depth += token.nesting();
            if depth < 0 {
                return Err(self.error("a bracket closes nothing"));
            }
        }
    }

    fn is_before(&self, text: &str) -> Result<bool, Malformed> {
        Ok(self.clone().token()?.is_some_and(|(token, _)| token.text == text))
    }

    pub fn token(&mut self) -> Result<Option<(Token<'a>, bool)>, Malformed> {
        let bytes = self.text.as_bytes();
        let (previous_end, mut starts_line) = (self.at, false);
        loop {
            match &bytes[self.at..] {
                [] => return Ok(None),
                [b'\n' | b'\r', ..] => (self.at, starts_line) = (self.at + 1, true),
                [b' ' | b'\t', ..] => self.at += 1,
                rest @ [b';', ..] => self.at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                [b'/', b'*', rest @ ..] => {
                    self.at += 4 + memchr::memmem::find(rest, b"*/").ok_or_else(|| self.error("an endless comment"))?;
                }
                _ => break,
            }
        }
        let rest = &bytes[self.at..];
        let length = token_length(rest).ok_or_else(|| self.error("something that is no token"))?;
        let token = Token { spaced: self.at > previous_end, ..Token::word(&self.text[self.at..self.at + length]) };
        self.at += length;
        Ok(Some((token, starts_line)))
    }
}

/// Whether the last token, a brace, opens the type or the value of data that the first announces.
fn awaits_data(tokens: &[Token]) -> bool {
    match tokens {
        [keyword, ..] if keyword.text == "define" => false,
        [_, _] => true,
        [_, named, _] => named.text.starts_with('%'),
        _ => tokens[1].text == "{" && closing(tokens, 1) == Some(tokens.len() - 2),
    }
}

fn token_length(rest: &[u8]) -> Option<usize> {
    let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-+$._\\".contains(byte);
    let sigil = match rest {
        [b'!', b'{', ..] => return Some(2),
        [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b',' | b'=' | b'*' | b'|' | b':', ..] => {
            return Some(1);
        }
        [b'%' | b'@' | b'!' | b'#' | b'^', ..] | [b'$' | b'c', b'"', ..] => 1,
        _ => 0,
    };
    let name = match &rest[sigil..] {
        [b'"', quoted @ ..] => memchr::memchr(b'"', quoted)? + 2,
        bare => bare.iter().take_while(in_word).count(),
    };
    (name > 0).then(|| sigil + name + usize::from(sigil == 0 && rest.get(name) == Some(&b':')))
}
