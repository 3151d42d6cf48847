//! Which findings are worth writing, while units are compared in parallel.
//!
//! A type in a header differs in every unit alike, and a report of one screen shows only the first few
//! findings of each group. A unit skips what an earlier unit is known to make needless. How much it
//! knows depends on the threads, so `select` decides again at the end.

use crate::model::{Draft, Kind};
use crate::render::SHOWN_PER_GROUP;
use foldhash::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

/// A finding's kind, and whether it will have a cause.
type Group = (Kind, bool);

fn group(draft: &Draft) -> Group {
    (draft.kind, draft.clue.is_some())
}

pub struct Spotlight {
    is_brief: bool,
    /// By fingerprint, the earliest unit that has the finding.
    earliest: Mutex<HashMap<u64, usize>>,
    /// The unit and fingerprint of the first findings of each group.
    leaders: Mutex<HashMap<Group, Vec<(usize, u64)>>>,
}

/// The view of one unit, by its position in the report.
#[derive(Clone, Copy)]
pub struct Turn<'s>(&'s Spotlight, usize);

impl Spotlight {
    pub fn new(is_brief: bool) -> Self {
        Spotlight { is_brief, earliest: Mutex::default(), leaders: Mutex::default() }
    }

    pub fn turn(&self, position: usize) -> Turn<'_> {
        Turn(self, position)
    }

    /// The first of each finding, with details only if it may be shown.
    pub fn select(&self, drafts: impl Iterator<Item = (u64, Draft)>) -> impl Iterator<Item = Draft> {
        let (mut told, mut counts) = (HashSet::default(), HashMap::<_, usize>::default());
        drafts.filter(move |(fingerprint, _)| told.insert(*fingerprint)).map(move |(_, mut draft)| {
            let count = counts.entry(group(&draft)).or_default();
            *count += 1;
            if self.is_brief && *count > SHOWN_PER_GROUP {
                draft.details = Vec::new();
            }
            draft
        })
    }
}

impl Turn<'_> {
    /// Whether no earlier unit is known to have this finding.
    pub fn is_first(self, fingerprint: u64) -> bool {
        let mut earliest = self.0.earliest.lock().unwrap_or_else(PoisonError::into_inner);
        let known = earliest.entry(fingerprint).or_insert(usize::MAX);
        std::mem::replace(known, self.1.min(*known)) > self.1
    }

    pub fn may_be_shown(self, fingerprint: u64, draft: &Draft) -> bool {
        if !self.0.is_brief {
            return true;
        }
        let mut groups = self.0.leaders.lock().unwrap_or_else(PoisonError::into_inner);
        let leaders = groups.entry(group(draft)).or_default();
        leaders.retain(|&(unit, other)| other != fingerprint || unit < self.1);
        let rank = leaders.partition_point(|&(unit, _)| unit <= self.1);
        if leaders.iter().all(|&(_, other)| other != fingerprint) {
            leaders.insert(rank, (self.1, fingerprint));
            leaders.truncate(SHOWN_PER_GROUP);
        }
        rank < SHOWN_PER_GROUP
    }
}
