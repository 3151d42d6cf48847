//! Debug information, compared as bytes.

use crate::image::Image;
use crate::program::Program;
use crate::report::{Class, Draft, Kind, Line, Source};

pub struct Companions<'a> {
    pub alternate: Option<&'a Image<'a>>,
    pub split: Vec<&'a Image<'a>>,
}
pub struct Skeleton {
    pub id: u64,
    pub name: Vec<u8>,
    pub directory: Vec<u8>,
}
pub fn skeletons(_: &Image) -> Vec<Skeleton> {
    Vec::new()
}
pub fn split_ids(_: &Image) -> Vec<u64> {
    Vec::new()
}
pub struct Sources;
impl Sources {
    pub fn new(_: &Image, _: &Companions) -> Self {
        Sources
    }
    pub fn find(&self, _: u64) -> Option<(Source, Option<Line>)> {
        None
    }
}
pub struct Findings {
    pub drafts: Vec<Draft>,
    pub echoes: Vec<Draft>,
}
pub fn compare(program: &Program, _: &[Companions; 2], _: &crate::Options) -> Findings {
    let has_units = program.images().iter().any(|image| image.debug.has_units());
    let echoes = has_units
        .then(|| Draft::debug(Class::Unknown, Kind::Unit, "debug information", "debug information is not interpreted"));
    Findings { drafts: Vec::new(), echoes: echoes.into_iter().collect() }
}
