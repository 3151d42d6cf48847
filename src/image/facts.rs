//! What headers and tables state, and what could not be read.

use crate::model::difference::Clock;
use crate::model::{Assumption, Class, Kind, Part, Reason, Topic};
use crate::util::text::fingerprint;
use std::sync::Arc;

/// What the order of the facts of one kind and subject means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// They are a set.
    Free,

    /// They act in order, which matters only if the assumption is false. Other findings tell of those that differ.
    Assumed(Assumption),
}

/// Something that a header or table states.
#[derive(Debug, Clone)]
pub struct Fact {
    /// The class of a difference in it.
    pub class: Class,
    pub kind: Kind,
    pub part: Part,
    pub subject: String,
    pub value: String,
    /// Addresses that belong to the value.
    pub places: Vec<u64>,
    pub order: Order,
    /// The value holds paths for the loader, to which `--map-path` applies.
    pub is_path: bool,
    /// What a reviewer would want to hear of, if the other side lacks it.
    pub features: Vec<(Topic, String)>,
    /// Why it would differ, where that is plain.
    pub reason: Option<Arc<Reason>>,
    /// The bytes whose fingerprint is the value, to search for a cause.
    pub content: Option<Arc<[u8]>>,
}

impl Fact {
    pub fn new(class: Class, kind: Kind, subject: impl Into<String>, value: impl Into<String>) -> Self {
        let (subject, value) = (subject.into(), value.into());
        Fact {
            class,
            kind,
            part: Part::Program,
            subject,
            value,
            places: Vec::new(),
            order: Order::Free,
            is_path: false,
            features: Vec::new(),
            reason: None,
            content: None,
        }
    }

    pub fn semantic(kind: Kind, subject: impl Into<String>, value: impl Into<String>) -> Self {
        Self::new(Class::Semantic, kind, subject, value)
    }

    /// Bytes that nothing interprets, which are the same or `unknown`.
    pub fn opaque(kind: Kind, subject: impl Into<String>, bytes: &[u8]) -> Self {
        Fact { content: Some(bytes.into()), ..Self::new(Class::Unknown, kind, subject, fingerprint(bytes)) }
    }

    pub fn time(subject: impl Into<String>, seconds: u64, clock: Clock) -> Self {
        Self::new(Class::Metadata, Kind::Timestamp, subject, seconds.to_string()).because(Reason::Stamp(clock))
    }

    pub fn because(self, reason: Reason) -> Self {
        Fact { reason: Some(reason.into()), ..self }
    }

    pub fn needing(mut self, libraries: impl IntoIterator<Item = String>) -> Self {
        self.features.extend(libraries.into_iter().map(|name| (Topic::Library, name)));
        self
    }

    pub fn at(mut self, places: impl IntoIterator<Item = u64>) -> Self {
        self.places.extend(places);
        self
    }

    pub fn protecting<'n>(mut self, protections: impl IntoIterator<Item = &'n str>) -> Self {
        self.features.extend(protections.into_iter().map(|name| (Topic::Protection, name.to_owned())));
        self
    }

    pub fn in_debug(self) -> Self {
        Fact { part: Part::Debug, ..self }
    }
}

/// A part of the file that could not be read.
#[derive(Debug, Clone)]
pub struct Damage {
    pub part: Part,
    pub subject: String,
    pub reason: String,
}
