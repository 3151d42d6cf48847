//! Which bytes of a file some reader has explained. The rest are compared as they are.

use super::Fact;
use crate::model::Kind;
use std::ops::Range;

#[derive(Default)]
pub struct Ledger(Vec<Range<u64>>);

impl Ledger {
    pub fn claim(&mut self, offset: u64, size: u64) {
        self.0.push(offset..offset.saturating_add(size));
    }

    /// A fact about the unclaimed bytes, unless all are padding.
    pub fn close(mut self, data: &[u8]) -> Option<Fact> {
        self.0.sort_by_key(|claim| claim.start);
        self.claim(data.len() as u64, 0);
        let (mut unclaimed, mut reached) = (Vec::new(), 0);
        for claim in self.0 {
            let gap = data.get(reached as usize..data.len().min(claim.start as usize)).unwrap_or(&[]);
            // Linkers fill the space around code with one of these.
            if !gap.iter().all(|byte| matches!(byte, 0 | 0x90 | 0xcc | 0xd4)) {
                unclaimed.extend_from_slice(gap);
            }
            reached = reached.max(claim.end);
        }
        (!unclaimed.is_empty()).then(|| Fact::opaque(Kind::Section, "bytes outside every section", &unclaimed))
    }
}
