//! Two universal Mach-O files, slice by slice.

use crate::input::{Input, Universal};
use crate::model::{Class, Draft, Kind, Options, Report};
use crate::util::{SIDES, Side};

pub fn compare(inputs: [Input; 2], depth: usize, options: &Options) -> Option<Report> {
    let files = [Universal::parse(inputs[0].data)?, Universal::parse(inputs[1].data)?];
    let by_processor = files.each_ref().map(|file| {
        file.slices.iter().map(|slice| (slice.processor, slice)).collect::<std::collections::BTreeMap<_, _>>()
    });
    let mut report = Report::default();
    let mut drafts = Vec::new();
    for side in SIDES {
        for (processor, slice) in &by_processor[side] {
            match by_processor[side.other()].get(processor) {
                None => {
                    let summary = format!("the slice for {}", slice.name);
                    drafts.push(Draft::new(Class::Semantic, Kind::File, &slice.name, summary).only_on(side));
                }
                Some(other) if side == Side::A => {
                    let slices = [Input { data: slice.data, ..inputs[0] }, Input { data: other.data, ..inputs[1] }];
                    report.absorb(super::members(slices, &slice.name, depth, options));
                    if slice.alignment != other.alignment {
                        // The loader maps a slice in place, and refuses one that is off a page.
                        let summary = format!("the alignment of the slice for {} differs", slice.name);
                        let values = [slice, other].map(|slice| format!("2^{}", slice.alignment));
                        drafts.push(Draft::new(Class::Semantic, Kind::Header, &slice.name, summary).values(values));
                    }
                }
                Some(_) => {}
            }
        }
    }

    let orders = SIDES.map(|side| {
        let shared =
            files[side].slices.iter().filter(|slice| by_processor[side.other()].contains_key(&slice.processor));
        shared.map(|slice| slice.name.as_str()).collect::<Vec<_>>().join(", ")
    });
    if orders[0] != orders[1] {
        drafts.push(Draft::new(Class::Ordering, Kind::Layout, "slices", "the slices are permuted").values(orders));
    }
    if files[0].stray != files[1].stray {
        drafts.push(Draft::new(Class::Unknown, Kind::File, "slices", "bytes outside every slice differ"));
    }
    if drafts.is_empty() && report.findings.is_empty() && inputs[0].data != inputs[1].data {
        let summary = "the same slices lie at other offsets, or under another form of header";
        drafts.push(Draft::new(Class::Equivalent, Kind::Encoding, "slices", summary));
    }
    report.absorb(drafts.into_iter().collect());
    Some(report)
}
