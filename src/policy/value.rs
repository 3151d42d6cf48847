//! TOML values that know where they were written.

use crate::model::{Pattern, Percent};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub struct Mistake {
    pub offset: usize,
    pub message: String,
}

#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a Spanned<DeValue<'a>>);

pub fn parse(text: &str) -> Result<Spanned<DeValue<'_>>, Mistake> {
    let table = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(text.bytes().take(offset).filter(|&byte| byte == b'\n').count());
        let line: String = line.unwrap_or_default().trim().chars().take(80).collect();
        Mistake { offset, message: format!("{}, in `{line}`", error.message()) }
    })?;
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

impl<'a> Value<'a> {
    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { offset: self.0.span().start, message: message.into() }
    }

    /// The values of these keys, in a table that has no others.
    pub fn table<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Value<'a>>; N], Mistake> {
        let table = self.0.get_ref().as_table().ok_or_else(|| self.unexpected("a table"))?;
        let strays = table.keys().filter(|key| !keys.contains(&key.get_ref().as_ref()));
        match strays.min_by_key(|key| key.span().start) {
            Some(key) => Err(Mistake { offset: key.span().start, message: unknown("key", key.get_ref(), &keys) }),
            None => Ok(keys.map(|key| table.get(key).map(Value))),
        }
    }

    pub fn needs(self, value: Option<Value<'a>>, key: &str) -> Result<Value<'a>, Mistake> {
        value.ok_or_else(|| self.mistake(format!("this needs a `{key}`")))
    }

    /// The items of a list. A single value stands for a list of one.
    pub fn items(self) -> Vec<Value<'a>> {
        self.0.get_ref().as_array().map_or_else(|| vec![self], |items| items.iter().map(Value).collect())
    }

    pub fn text(self) -> Result<&'a str, Mistake> {
        match self.0.get_ref().as_str() {
            Some(text) if text.trim().is_empty() => Err(self.mistake("the string is empty")),
            text => text.ok_or_else(|| self.unexpected("a string")),
        }
    }

    pub fn switch(self) -> Result<bool, Mistake> {
        self.0.get_ref().as_bool().ok_or_else(|| self.unexpected("true or false"))
    }

    pub fn percent(self) -> Result<Percent, Mistake> {
        let text = match self.0.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
            DeValue::Float(number) => number.as_str(),
            _ => return Err(self.unexpected("a decimal number")),
        };
        text.parse().map_err(|error: crate::Error| self.mistake(error.to_string()))
    }

    pub fn pattern(self) -> Result<Pattern, Mistake> {
        self.text()?.parse().map_err(|error: crate::Error| self.mistake(error.to_string()))
    }

    pub fn one_of<T: Copy>(self, noun: &str, all: &[T], key: fn(T) -> &'static str) -> Result<T, Mistake> {
        let text = self.text()?;
        let keys: Vec<_> = all.iter().copied().map(key).collect();
        all.iter().copied().find(|&one| key(one) == text).ok_or_else(|| self.mistake(unknown(noun, text, &keys)))
    }

    fn unexpected(self, expected: &str) -> Mistake {
        self.mistake(format!("expected {expected}, but found this {}", self.0.get_ref().type_str()))
    }
}

fn unknown(noun: &str, given: &str, valid: &[&str]) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&given.to_lowercase(), name);
    let nearest = valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
    match likeness(nearest) > 0.75 {
        true => format!("unknown {noun} `{given}`; did you mean `{nearest}`?"),
        false => format!("unknown {noun} `{given}`; the nearest is `{nearest}`, of: {}", valid.join(", ")),
    }
}
