//! Two universal Mach-O files, slice by slice.

use crate::input::{Input, Universal};
use crate::model::difference::InSlices;
use crate::model::{Class, Draft, Kind, Options, Report};
use crate::util::{SIDES, Side};

pub fn compare(inputs: [Input; 2], nesting: super::Nesting, options: &Options) -> Option<Report> {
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
                    drafts.push(Draft::new(Class::Semantic, Kind::File, &slice.name, InSlices::Lone).only_on(side));
                }
                Some(other) if side == Side::A => {
                    let slices = [Input { data: slice.data, ..inputs[0] }, Input { data: other.data, ..inputs[1] }];
                    report.absorb(super::members(slices, &slice.name, nesting, options));
                    if slice.alignment != other.alignment {
                        // The loader maps a slice in place, and refuses one that is off a page.

                        let values = [slice, other].map(|slice| format!("2^{}", slice.alignment));
                        drafts.push(
                            Draft::new(Class::Semantic, Kind::Header, &slice.name, InSlices::Alignment).values(values),
                        );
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
        drafts.push(Draft::new(Class::Ordering, Kind::Layout, "slices", InSlices::Permuted).values(orders));
    }
    if files[0].stray != files[1].stray {
        drafts.push(Draft::new(Class::Unknown, Kind::File, "slices", InSlices::Stray));
    }
    if drafts.is_empty() && report.findings.is_empty() && inputs[0].data != inputs[1].data {
        drafts.push(Draft::new(Class::Equivalent, Kind::Encoding, "slices", InSlices::Spelling));
    }
    report.absorb(drafts.into_iter().collect());
    Some(report)
}
