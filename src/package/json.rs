//! JSON that describes a package, as one statement for each value.

use super::Package;
use crate::model::{Class, Kind};
use serde_json::Value;

impl Package<'_> {
    /// `is_time` gets the key of each value.
    pub(super) fn state_json(&mut self, subject: &str, value: &Value, is_time: fn(&str) -> bool) {
        let mut open = vec![(subject.to_owned(), String::new(), value)];
        while let Some((subject, key, value)) = open.pop() {
            let children = value.as_object().map(|it| it.len()).or(value.as_array().map(Vec::len)).unwrap_or(0);
            // Each repeats the keys above it.
            if self.store.budget.hold(children.saturating_mul(subject.len())).is_err() {
                return;
            }
            match value {
                Value::Object(fields) if !fields.is_empty() => {
                    open.extend(fields.iter().map(|(key, value)| (format!("{subject} {key}"), key.clone(), value)));
                }
                Value::Array(items) if items.iter().any(Value::is_object) => {
                    open.extend(
                        items.iter().enumerate().map(|(at, item)| (format!("{subject} {}", at + 1), key.clone(), item)),
                    );
                }
                Value::Array(items) if !items.is_empty() => {
                    items
                        .iter()
                        .for_each(|item| self.state(Class::Semantic, Kind::Header, &subject, format!("[{item}]")));
                }
                // A label may have any name.
                _ if is_time(&key)
                    && value.to_string().trim_matches('"').starts_with(|it: char| it.is_ascii_digit()) =>
                {
                    self.state(Class::Metadata, Kind::Timestamp, subject, value.to_string())
                }
                _ => self.state(Class::Semantic, Kind::Header, subject, value.to_string()),
            }
        }
    }

    pub(super) fn parse_json(&self, data: &[u8]) -> Option<Value> {
        data.trim_ascii_start().first().filter(|first| b"[{".contains(first))?;
        self.hold_rows(data).ok()?;
        serde_json::from_slice(data).ok()
    }

    pub(super) fn json_at(&self, position: usize) -> Option<Value> {
        self.entries[position].read(|data| self.parse_json(data))?
    }

    /// Takes out a file, if it is JSON.
    pub(super) fn take_json(&mut self, path: &str) -> Option<Value> {
        let at = self.position(path)?;
        let value = self.json_at(at)?;
        self.lists.push(self.entries.remove(at).path);
        Some(value)
    }
}
