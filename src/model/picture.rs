//! What lies where in each of two files, reduced to what a page can draw.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::ops::Range;

const BANDS: usize = 400;
const PICTURES: usize = 8;

/// The layouts of the functions and data that two files share. Each side is laid end to end, without gaps.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Picture {
    /// The path within the compared directories.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The member of an archive, or the slice of a universal file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    /// How many functions and data objects there are.
    pub things: usize,
    /// Their bytes on each side.
    pub sizes: [u64; 2],
    /// In the order of the first side. Where there are too many, the smallest are left out.
    pub bands: Vec<Band>,
}

/// A function or data object, or several that are neighbours on both sides.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Band {
    /// The name of the first.
    pub name: String,
    /// How many there are.
    pub things: usize,
    /// The offset on each side.
    pub starts: [u64; 2],
    /// The bytes on each side.
    pub sizes: [u64; 2],
    /// Whether the contents differ.
    pub changed: bool,
}

impl Picture {
    /// From each thing's name, its addresses on both sides, and whether it changed. `None` if there is nothing to see.
    pub(crate) fn new(things: impl Iterator<Item = (String, [Range<u64>; 2], bool)>) -> Option<Self> {
        let band = |(name, ranges, changed): (String, [Range<u64>; 2], bool)| {
            let starts = ranges.each_ref().map(|range| range.start);
            Band { name, things: 1, starts, sizes: ranges.map(|range| range.end - range.start), changed }
        };
        let mut bands: Vec<_> = things.map(band).collect();
        let mut sizes = [0u64; 2];
        for side in [1, 0] {
            bands.sort_by_key(|band| (band.starts[side], band.starts[1 - side]));
            for band in &mut bands {
                band.starts[side] = sizes[side];
                sizes[side] += band.sizes[side];
            }
        }
        let things = bands.len();
        bands.dedup_by(|next, run| {
            let follows = !run.changed && !next.changed && run.starts[1] + run.sizes[1] == next.starts[1];
            if follows {
                (run.things, run.sizes) = (run.things + 1, [0, 1].map(|side| run.sizes[side] + next.sizes[side]));
            }
            follows
        });
        // What changed goes first, but must not crowd out the rest.
        bands.sort_by_key(|band| Reverse(band.sizes[0]));
        let mut changed = 0;
        let (mut first, rest): (Vec<_>, Vec<_>) = bands.into_iter().partition(|band| {
            changed += usize::from(band.changed);
            band.changed && changed <= BANDS / 2
        });
        first.extend(rest);
        first.truncate(BANDS);
        first.sort_by_key(|band| band.starts);
        (first.len() > 1).then_some(Picture { file: None, member: None, things, sizes, bands: first })
    }

    /// Keeps the few that tell most: those with a change, and then the largest.
    pub(crate) fn select(pictures: &mut Vec<Picture>) {
        pictures.sort_by_cached_key(|picture| {
            let changed = picture.bands.iter().any(|band| band.changed);
            (Reverse((changed, picture.things)), picture.file.clone(), picture.member.clone())
        });
        pictures.truncate(PICTURES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(starts: impl Iterator<Item = (u64, u64)>) -> Option<Picture> {
        Picture::new(starts.map(|(a, b)| (format!("f{a}"), [a..a + 4, b..b + 4], a == 160)))
    }

    #[test]
    fn neighbours_that_move_together_share_a_band() {
        let bands = picture([(0, 100), (16, 116), (32, 50)].into_iter()).unwrap().bands;
        let found: Vec<_> = bands.iter().map(|band| (band.name.as_str(), band.things, band.starts)).collect();
        assert_eq!(found, [("f0", 2, [0, 4]), ("f32", 1, [8, 0])]);
        assert_eq!(picture([(0, 100), (16, 200)].into_iter()), None);
    }

    #[test]
    fn a_change_survives_among_too_many_moves() {
        let picture = picture((0..5000).rev().map(|at| (at * 16, (5000 - at) * 16))).unwrap();
        assert_eq!((picture.things, picture.bands.len()), (5000, BANDS));
        assert!(picture.bands.iter().any(|band| band.changed));
    }
}
