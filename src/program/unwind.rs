//! The unwind rules of each function, from `.eh_frame` and `.debug_frame`.

use super::{Fate, Program};
use crate::image::{Frame, Image, Reader};
use crate::model::difference::{InProgram, Item};
use crate::model::{Class, Draft, Kind, Part, diff_lines};
use crate::proof::Mapping;
use crate::proof::unwind::{Rules, disagreement};
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::{both, displaced};
use crate::util::text::{hex, some_of};
use gimli::{BaseAddresses, CallFrameInstruction as Rule, CfaRule, FrameDescriptionEntry, RegisterRule, UnwindSection};
use rayon::prelude::*;

pub fn compare(program: &Program) -> Vec<Draft> {
    let images = program.images();
    let unwind = eh_frames(program);
    let debug =
        Tables { program, part: Part::Debug, sections: images.map(Image::debug_frame), bases: Default::default() };
    let mut drafts = Vec::new();
    if !program.unmoved || images[0].frames.bytes() != images[1].frames.bytes() {
        drafts.extend(unwind.compare(images.map(|image| &image.frames.unwind[..])));
    }
    // Debug information that one side lacks altogether is one finding elsewhere.
    if images[0].debug.has_units() == images[1].debug.has_units() {
        drafts.extend(debug.compare(images.map(|image| &image.frames.debug[..])));
    }
    drafts
}

fn eh_frames<'p, 'a>(program: &'p Program<'a>) -> Tables<'p, 'a, gimli::EhFrame<Reader<'a>>> {
    let images = program.images();
    Tables {
        program,
        part: Part::Program,
        sections: images.map(Image::eh_frame),
        bases: images.map(Image::frame_bases),
    }
}

/// Whether a function of each side has an entry in `.eh_frame`, and those are written alike.
pub(super) fn have_same_rules(program: &Program, starts: [u64; 2]) -> bool {
    let frames = both(|side| {
        let all = &program.graphs[side].image.frames.unwind;
        all.binary_search_by_key(&starts[side], |it| it.start).ok().map(|at| &all[at])
    });
    matches!(frames, [Some(a), Some(b)] if eh_frames(program).written_alike([a, b]) == Ok(true))
}

/// Every entry of the first image: its part, where its code starts, and its rules.
pub fn unwind_rules(program: &Program) -> Vec<(Part, u64, Vec<String>)> {
    let image = program.images()[0];
    let bases = both(|_| image.frame_bases());
    let unwind = Tables { program, part: Part::Program, sections: [image.eh_frame(); 2], bases };
    let debug = Tables { program, part: Part::Debug, sections: [image.debug_frame(); 2], bases: Default::default() };
    let unwind = image.frames.unwind.iter().map(|frame| (unwind.part, frame.start, unwind.rules(Side::A, frame)));
    let debug = image.frames.debug.iter().map(|frame| (debug.part, frame.start, debug.rules(Side::A, frame)));
    let or_error = |rules: gimli::Result<_>| rules.unwrap_or_else(|error| vec![error.to_string()]);
    unwind.chain(debug).map(|(part, start, rules)| (part, start, or_error(rules))).collect()
}

struct Tables<'p, 'a, S> {
    program: &'p Program<'a>,
    part: Part,
    sections: [S; 2],
    bases: [BaseAddresses; 2],
}

impl<'a, S: UnwindSection<Reader<'a>> + Sync> Tables<'_, 'a, S> {
    fn compare(&self, frames: [&[Frame]; 2]) -> Vec<Draft> {
        let program = self.program;
        let mut keyed = Vec::with_capacity(frames[0].len() + frames[1].len());
        for (side, own) in Side::both().zip(frames.iter()) {
            let key = |frame: &Frame| {
                let section = program.graphs[side].image.section_at(frame.start).filter(|_| frame.size > 0)?;
                // A partial link leaves the entries of discarded copies with no relocation, and the final link drops them.
                (program.graphs[side].image.is_linked() || *section.name != *b".eh_frame").then_some(())?;
                // One entry covers all the linker's stubs, in whatever order.
                match program.places[side].at(frame.start).filter(|_| !section.is_linker_made()) {
                    Some(span) => matches!(span.fate, Fate::Same | Fate::Rewritten).then(|| span.locate(frame.start)),
                    None => Some(digest((&section.name, frame.start - section.address))),
                }
            };
            keyed.extend(own.iter().filter_map(|frame| Some((key(frame)?, side, frame))));
        }
        keyed.par_sort_unstable_by_key(|&(key, side, frame)| (key, side, frame.offset));
        let groups: Vec<_> = keyed.chunk_by(|a, b| a.0 == b.0).collect();
        let mut drafts: Vec<Draft> = groups.par_iter().filter_map(|group| self.function(group)).collect();
        let name = if self.part == Part::Debug { ".debug_frame" } else { ".eh_frame" };
        if let Some(missing) = Side::both().find(|&side| frames[side].is_empty()).filter(|_| drafts.len() > 1) {
            return vec![
                Draft::new(Class::Semantic, Kind::Unwind, name, InProgram::Fact)
                    .part(self.part)
                    .only_on(missing.other()),
            ];
        }
        let mut pairs: Vec<_> = groups
            .iter()
            .filter(|group| group.len() == 2 && group[0].1 != group[1].1)
            .map(|group| (group[0].2, group[1].2))
            .collect();
        pairs.sort_unstable_by_key(|pair| pair.0.offset);
        let moved = displaced(&pairs.iter().map(|pair| pair.1.offset).collect::<Vec<_>>());
        if !moved.is_empty() && pairs.iter().all(|pair| pair.0.start == pair.1.start) {
            let names = some_of(moved.iter().map(|&at| program.graphs[0].place(pairs[at].0.start)));
            let difference = InProgram::Moved { things: Item::UnwindEntry, count: moved.len(), names };
            drafts.push(Draft::new(Class::Ordering, Kind::Layout, name, difference).part(self.part));
        }
        drafts
    }

    /// Compares the entries that start at one place. Copies of a function may each have left one.
    fn function(&self, group: &[(u64, Side, &Frame)]) -> Option<Draft> {
        let places = &self.program.places[group[0].1];
        if let Some((mapping, _)) = places.at(group[0].2.start).and_then(|span| places.mapping(span)) {
            return self.rewritten(mapping, group);
        }
        if let [(_, Side::A, a), (_, Side::B, b)] = group
            && self.written_alike([a, b]) == Ok(true)
        {
            return None;
        }
        let (_, first_side, first) = group[0];
        let name = self.program.graphs[first_side].place(first.start);
        let is_linker_made =
            self.program.graphs[first_side].image.section_at(first.start).is_some_and(|it| it.is_linker_made());
        let draft =
            |class, kind| Draft::new(class, kind, &name, InProgram::Unwind).part(self.part).linker_made(is_linker_made);
        let mut rules = [Vec::new(), Vec::new()];
        for &(_, side, frame) in group {
            match self.rules(side, frame) {
                Ok(rows) => rules[side].push(rows),
                Err(error) => {
                    return Some(
                        draft(Class::Unknown, Kind::Damage).details([crate::model::Line::on(side, error.to_string())]),
                    );
                }
            }
        }
        let [a, b] = rules.map(|mut entries| {
            entries.sort();
            entries.dedup();
            entries.concat()
        });
        match (a.is_empty(), b.is_empty()) {
            _ if a == b => (group.len() == 2).then(|| draft(Class::Equivalent, Kind::Encoding)),
            (false, false) => Some(draft(Class::Semantic, Kind::Unwind).details(diff_lines(&a, &b))),
            (first_lacks, _) => Some(draft(Class::Semantic, Kind::Unwind).only_on(Side::second_if(first_lacks))),
        }
    }

    /// Compares the entries of a function that was proved equal, instruction by instruction.
    fn rewritten(&self, mapping: &Mapping, group: &[(u64, Side, &Frame)]) -> Option<Draft> {
        let name = self.program.graphs[0].place(mapping.ranges[0].start);
        let draft = |class, kind| Draft::new(class, kind, &name, InProgram::Unwind).part(self.part);
        let frames = match *group {
            [(_, Side::A, a), (_, Side::B, b)] => [a, b],
            [(_, side, _)] => return Some(draft(Class::Semantic, Kind::Unwind).only_on(side)),
            _ => return Some(draft(Class::Unknown, Kind::Unwind)),
        };
        let compare = || -> gimli::Result<Option<Draft>> {
            let entries = [self.entry(Side::A, frames[0])?, self.entry(Side::B, frames[1])?];
            let read =
                |side: Side| Rules::read((mapping, side), &entries[side], &self.sections[side], &self.bases[side]);
            let [a, b] = both(|side| self.heading(side, &entries[side]));
            let first = disagreement(self.program.graphs[0].image.arch, mapping, &[read(Side::A)?, read(Side::B)?]);
            if first.is_none() && (a.1, a.2) == (b.1, b.2) {
                return Ok(None);
            }
            let note = first.map(|first| {
                let [a, b] = both(|side| first[side] - mapping.ranges[side].start);
                crate::model::Line::note(format!(
                    "they disagree at the instruction at +{a:#04x}, which became +{b:#04x}"
                ))
            });
            let rules = diff_lines(&self.rules(Side::A, frames[0])?, &self.rules(Side::B, frames[1])?);
            Ok(Some(draft(Class::Semantic, Kind::Unwind).details(note).details(rules)))
        };
        compare().unwrap_or_else(|_| Some(draft(Class::Unknown, Kind::Damage)))
    }

    fn entry(&self, side: Side, frame: &Frame) -> gimli::Result<FrameDescriptionEntry<Reader<'a>>> {
        self.sections[side].fde_from_offset(&self.bases[side], frame.offset.into(), S::cie_from_offset)
    }

    /// What an entry says beside its rules. Stubs come and go with the calls to them.
    fn heading(&self, side: Side, entry: &FrameDescriptionEntry<Reader<'a>>) -> (Option<u64>, bool, gimli::Register) {
        let section = self.program.graphs[side].image.section_at(entry.initial_address());
        let covers_stubs =
            section.is_some_and(|section| section.is_linker_made() && section.end() == entry.end_address());
        ((!covers_stubs).then_some(entry.len()), entry.is_signal_trampoline(), entry.cie().return_address_register())
    }

    fn written_alike(&self, frames: [&Frame; 2]) -> gimli::Result<bool> {
        let entries = [self.entry(Side::A, frames[0])?, self.entry(Side::B, frames[1])?];
        let headings = both(|side| {
            (
                self.heading(side, &entries[side]),
                entries[side].cie().code_alignment_factor(),
                entries[side].cie().data_alignment_factor(),
            )
        });
        let [mut a, mut b] = both(|side| {
            let (section, bases) = (&self.sections[side], &self.bases[side]);
            let initial = entries[side].cie().instructions(section, bases).map(|rule| (true, rule));
            initial
                .chain(entries[side].instructions(section, bases).map(|rule| (false, rule)))
                .filter(|rule| rule.1 != Ok(Rule::Nop))
        });
        let expression = |side: Side, rule: &Rule<usize>| match *rule {
            Rule::DefCfaExpression { expression } => Some((0, None, expression.get(&self.sections[side]).ok()?.0)),
            Rule::Expression { register, expression } => {
                Some((1, Some(register), expression.get(&self.sections[side]).ok()?.0))
            }
            Rule::ValExpression { register, expression } => {
                Some((2, Some(register), expression.get(&self.sections[side]).ok()?.0))
            }
            _ => None,
        };
        loop {
            let ((in_first, one), (in_second, other)) = match (a.next(), b.next()) {
                (Some(one), Some(other)) => (one, other),
                (one, other) => return Ok(headings[0] == headings[1] && one.is_none() && other.is_none()),
            };
            let (one, other) = (one?, other?);
            let same = expression(Side::A, &one).map_or(one == other && !matches!(one, Rule::SetLoc { .. }), |first| {
                Some(first) == expression(Side::B, &other)
            });
            if !same || in_first != in_second {
                return Ok(false);
            }
        }
    }

    fn rules(&self, side: Side, frame: &Frame) -> gimli::Result<Vec<String>> {
        let (entry, section, arch) =
            (self.entry(side, frame)?, &self.sections[side], self.program.graphs[side].image.arch);
        let (size, is_signal, return_address) = self.heading(side, &entry);
        let size = size.map_or(String::new(), |size| format!("{size} bytes, "));
        let mut lines = vec![format!(
            "{size}returns through {}{}",
            arch.register_name(return_address),
            if is_signal { ", signal frame" } else { "" }
        )];
        // gimli starts each entry at its own address, and libgcc goes on from where the CIE has come to.
        for rule in entry.cie().instructions(section, &self.bases[side]) {
            if let step @ (Rule::AdvanceLoc { .. } | Rule::SetLoc { .. }) = rule? {
                lines.push(format!("its CIE holds {step:?}"));
            }
        }
        let mut context = gimli::UnwindContext::new();
        let mut table = entry.rows(section, &self.bases[side], &mut context)?;
        let expression = |expression: &gimli::UnwindExpression<usize>| {
            expression.get(section).map(|bytes| format!("expression({})", hex(&bytes.0)))
        };
        let mut last = String::new();
        while let Some(row) = table.next_row()? {
            let mut text = match row.cfa() {
                CfaRule::RegisterAndOffset { register, offset } => {
                    format!("CFA={}{offset:+}", arch.register_name(*register))
                }
                CfaRule::Expression(rule) => format!("CFA={}", expression(rule)?),
            };
            let mut registers: Vec<_> = row.registers().collect();
            registers.sort_by_key(|rule| rule.0);
            for (register, rule) in registers {
                let rule = match rule {
                    RegisterRule::Offset(offset) => format!("[CFA{offset:+}]"),
                    RegisterRule::Expression(rule) => format!("[{}]", expression(rule)?),
                    RegisterRule::ValExpression(rule) => expression(rule)?,
                    other => format!("{other:?}"),
                };
                text += &format!(" {}={rule}", arch.register_name(*register));
            }
            if row.saved_args_size() != 0 {
                text += &format!(" args={}", row.saved_args_size());
            }
            if row.start_address() < row.end_address() && text != last {
                lines.push(format!("+{:#04x}  {text}", row.start_address().wrapping_sub(frame.start)));
                last = text;
            }
        }
        Ok(lines)
    }
}
