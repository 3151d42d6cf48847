//! Binary search where "it varies" is certain and "it is steady" is only likely.
//!
//! Two different outputs prove variation, but any number of equal ones may be luck, and one lucky answer
//! sends a plain binary search to the wrong pass. Testing every step thoroughly costs many times more runs.
//! So the steps are quick, only the boundary is tested thoroughly, and if that fails the search resumes below it.

use crate::Outcome;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Quick,
    Thorough,
}

/// A limit from `floor` to `top` that varies, where the one below is thoroughly steady or under the floor.
/// It is the last limit for which `varies` was true, or else `top`, which is known to vary.
pub fn boundary(floor: usize, top: usize, mut varies: impl FnMut(usize, Effort) -> Outcome<bool>) -> Outcome<usize> {
    if top <= floor || varies(floor, Effort::Quick)? {
        return Ok(floor.min(top));
    }
    let mut effort = Effort::Quick;
    let mut varying = top;
    let mut steady = vec![(floor, effort)];
    while let Some(&(below, tested)) = steady.last() {
        if below + 1 < varying {
            let middle = below.midpoint(varying);
            if varies(middle, effort)? { varying = middle } else { steady.push((middle, effort)) }
        } else if tested == Effort::Quick && varies(below, Effort::Thorough)? {
            steady.pop();
            (varying, effort) = (below, Effort::Thorough);
        } else {
            break;
        }
    }
    Ok(varying)
}

/// How many runs it takes to see a second output, but for the given risk, if `share` of all runs give the first.
pub fn runs_needed(share: f64, risk: f64) -> usize {
    (risk.ln() / share.ln()).ceil() as usize + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_every_boundary_however_often_quick_tests_miss() {
        for first in 3..=40 {
            for missed in 1..5 {
                let varies = |limit, effort| Ok(limit >= first && (effort == Effort::Thorough || limit % missed != 0));
                assert_eq!(boundary(3, 40, varies).unwrap(), first);
            }
        }
    }

    #[test]
    fn is_thorough_once_where_nothing_is_missed() {
        let mut thorough = Vec::new();
        let varies = |limit, effort| {
            thorough.extend((effort == Effort::Thorough).then_some(limit));
            Ok(limit >= 617)
        };
        assert_eq!(boundary(0, 1000, varies).unwrap(), 617);
        assert_eq!(thorough, [616]);
    }

    #[test]
    fn rarer_variation_needs_more_runs() {
        assert_eq!(runs_needed(0.5, 0.001), 11);
        assert_eq!(runs_needed(0.95, 0.001), 136);
    }
}
