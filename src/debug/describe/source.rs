//! The source line and inline chain of an instruction.

use crate::image::{Image, Reader};
use crate::model::{Line, Source};
use crate::runtime::names::demangle;
use crate::util::paths::base_name;
use crate::util::text::lossy;

pub struct Sources<'a>(Option<addr2line::Context<Reader<'a>>>);

impl<'a> Sources<'a> {
    pub fn new(image: &'a Image, companions: &'a crate::debug::Companions) -> Self {
        Sources(addr2line::Context::from_dwarf(crate::debug::read::units::main_sections(image, companions)).ok())
    }

    /// The innermost line, and a remark on the calls that it was inlined through.
    pub fn find(&self, address: u64) -> Option<(Source, Option<Line>)> {
        let mut frames = self.0.as_ref()?.find_frames(address).skip_all_loads().ok()?;
        let mut chain = Vec::new();
        while let Ok(Some(frame)) = frames.next() {
            let source = frame.location.and_then(|location| {
                Some(Source { path: location.file?.to_owned(), line: location.line.unwrap_or(0).into() })
            });
            chain.push((frame.function.map_or("?".to_owned(), |function| demangle(&function.name)), source?));
        }
        let step = |(name, source): &(String, Source)| {
            format!("{name} ({}:{})", lossy(base_name(source.path.as_bytes())), source.line)
        };
        let remark = (chain.len() > 1)
            .then(|| Line::note(format!("in {}", chain.iter().map(step).collect::<Vec<_>>().join(", inlined into "))));
        Some((chain.into_iter().next()?.1, remark))
    }
}
