//! Needed libraries that have another name. Every versioned import repeats that name, and one finding says it.

use crate::image::Image;
use crate::util::Side;
use crate::util::sequence::both;
use crate::util::sequence::{Ties, pair_by};

pub struct Renamed(Vec<[String; 2]>);

impl Renamed {
    pub fn find(images: [&Image; 2]) -> Self {
        let mut names = both(|side| images[side].libraries.iter().collect::<Vec<_>>());
        pair_by(&mut names, Ties::InOrder, |_, name| Some(name));
        let mut pairs = pair_by(&mut names, Ties::Leave, |_, name| name.split(['-', '.']).next());
        pairs.extend(pair_by(&mut names, Ties::Leave, |_, _| Some(())));
        Renamed(pairs.into_iter().map(|pair| pair.map(String::clone)).collect())
    }

    pub fn mirror(&mut self) {
        self.0.iter_mut().for_each(|names| names.reverse());
    }

    /// A text that may end in a library's name, as the first side would have it.
    pub fn as_in_first<'t>(&self, side: Side, text: &'t str) -> std::borrow::Cow<'t, str> {
        let renamed = self.0.iter().filter(|_| side == Side::B).find_map(|[a, b]| {
            text.strip_suffix(b.as_str()).filter(|rest| rest.ends_with(' ')).map(|rest| format!("{rest}{a}"))
        });
        renamed.map_or(text.into(), Into::into)
    }

    pub fn agree(&self, [a, b]: [&str; 2]) -> bool {
        a == b || a == self.as_in_first(Side::B, b)
    }
}
