//! What a function does with an address that it takes.
//!
//! Only what is seen counts: an empty result says that nothing is known, not that the address is unused.

use super::{Convention, Effect, FLAGS, Flow, Motion, Order};
use crate::arch::Reference;
use crate::util::limits::USE_STEPS;
use smallvec::SmallVec;

#[derive(Debug, Default)]
pub struct Uses {
    /// The addresses of the instructions that compare it.
    pub comparisons: SmallVec<[u64; 2]>,
    /// A value that is not constant is added to it, or it is subtracted.
    pub is_indexed: bool,
    /// How far past it the bytes that an index selects may lie.
    pub span: u64,
    /// The most bytes that one instruction reads or writes through it.
    pub widest: u8,
    /// The fewest. A register may hold another pointer on the path to a wider access.
    pub narrowest: Option<u8>,
    /// It is moved by a constant again and again, as by a loop.
    pub is_stepped: bool,
    /// A pointer past it is made from it.
    pub is_advanced: bool,
    /// It is still held at an indirect jump, or where the search ends, so it may have more uses.
    pub is_partial: bool,
    /// A register still holds it at a call, a jump to another function or a return.
    pub meets_exit: bool,
    /// It is kept across a call, so a landing pad may use it, which is not followed.
    pub outlives_call: bool,
    /// The constant distances from it at which memory is read or written.
    pub offsets: SmallVec<[i64; 2]>,
    /// The distances back to pointers that are made from it, as gcc makes an array's start from its end.
    pub lengths: SmallVec<[u64; 1]>,
    /// Where its first access lies, if the index counts up to zero, as in clang's loops from an array's end.
    pub counts_from: Option<i64>,
}

impl Uses {
    pub fn is_compared(&self) -> bool {
        !self.comparisons.is_empty()
    }

    /// Whether it is compared or subtracted, and nothing is read through it.
    pub fn is_measured(&self) -> bool {
        (self.is_compared() || self.is_indexed) && self.offsets.is_empty()
    }

    /// Of an address that is the displacement of an instruction.
    pub fn of_displacement(effects: &[Effect], at: usize) -> Self {
        let index = effects[at].access.and_then(|access| match (access.base, access.index) {
            (Some(base), None) => Some((base, 1)),
            (None, Some(index)) => Some((index, access.scale)),
            _ => None,
        });
        let widest = effects[at].access.map_or(0, |it| it.size);
        let span = index.and_then(|(index, scale)| span(effects, at, index, scale, widest)).unwrap_or(u64::MAX);
        let counts_from = index.and_then(|(index, scale)| Some(first_value(effects, at, index)? * i64::from(scale)));
        Uses { is_indexed: true, span, widest, narrowest: Some(widest), counts_from, ..Uses::default() }
    }

    fn index_if(&mut self, is_indexed: bool, span: Option<u64>) {
        if is_indexed {
            (self.is_indexed, self.span) = (true, self.span.max(span.unwrap_or(u64::MAX)));
        }
    }
}

/// The negative number that an index was set to before its loop.
fn first_value(effects: &[Effect], at: usize, index: u8) -> Option<i64> {
    const STEPS: usize = 32;
    let set = effects[..at].iter().rev().take(STEPS).find(|it| it.written().any(|own| own.register == index))?;
    set.negative.map(i64::from)
}

/// How far an access reaches by an index that was masked just before.
fn span(effects: &[Effect], at: usize, index: u8, scale: u8, size: u8) -> Option<u64> {
    const STEPS: usize = 4;
    let mut earlier = effects[..at].iter().rev().take(STEPS).take_while(|it| it.flow == Flow::Next);
    let mask = earlier.find(|it| it.order == Order::Barrier || it.written().any(|own| own.register == index))?;
    let ceiling = u64::from(mask.ceiling?);
    let skips_mask = |label: u64| (mask.address + 1..=effects[at].address).contains(&label);
    // AArch64 multiplies by the size or by one.
    (!effects.iter().filter_map(|it| it.label).any(skips_mask))
        .then(|| ceiling * u64::from(scale.max(size)) + u64::from(size))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Location {
    Register(u8),
    /// By its base register and offset. Unoptimized code keeps every pointer in one.
    Slot(u8, i64),
}

/// The address, plus a constant, lies in a location before an instruction.
#[derive(Clone, Copy)]
struct Holding {
    before: usize,
    location: Location,
    offset: i64,
}

struct Trace<'a> {
    effects: &'a [Effect],
    convention: &'a Convention,
    uses: Uses,
    seen: foldhash::HashMap<(usize, Location), i64>,
    work: Vec<Holding>,
    /// Scratch registers after a call. With -fipa-ra a caller knows which of them keep their values.
    after_calls: Vec<Holding>,
}

fn register_written(effect: &Effect) -> Option<u8> {
    effect.written().map(|operand| operand.register).find(|&register| register < FLAGS)
}

pub fn only_compares(effect: &Effect) -> bool {
    register_written(effect).is_none() && effect.written().next().is_some()
}

/// Follows the address that the instruction with this index takes. `has_base` says that it adds no index, but a base.
pub fn trace(effects: &[Effect], first: usize, convention: &Convention, has_base: bool) -> Uses {
    let mut trace = Trace {
        effects,
        convention,
        uses: Uses::default(),
        seen: Default::default(),
        work: Vec::new(),
        after_calls: Vec::new(),
    };
    let effect = &effects[first];
    if effect.adds_to_memory {
        trace.uses.index_if(true, None);
    } else if only_compares(effect) {
        trace.uses.comparisons.push(effect.address);
    } else if let Some(register) = register_written(effect) {
        let is_made_from_end = effect.shift.is_some() && effect.references.is_empty() && effect.access.is_some();
        let is_plain = effect.motion == Motion::Address || effect.reads.is_empty() || is_made_from_end || has_base;
        trace.uses.index_if(!is_plain, None);
        trace.pass_on(first, Location::Register(register), 0);
    } else if let Some(slot) = trace.slot(effect, 0) {
        trace.pass_on(first, slot, 0);
    }
    trace.run();
    let (is_partial, outlives_call) =
        (trace.uses.is_partial || trace.seen.len() >= USE_STEPS, trace.uses.outlives_call);
    let comparisons = trace.uses.comparisons.clone();
    // Nearly all of those are dead, so only an index or an access counts.
    while let Some(Holding { before, location, offset }) = trace.after_calls.pop() {
        trace.pass_on(before, location, offset);
        trace.run();
    }
    Uses { comparisons, is_partial, outlives_call, ..trace.uses }
}

/// The call that gets the address which an instruction takes as its first argument, with no branch between them.
pub fn first_receiver<'e>(effects: &'e [Effect], first: usize, convention: &Convention) -> Option<&'e Reference> {
    let bit = |register: u8| 1u128 << register;
    let mut held = bit(register_written(&effects[first]).filter(|_| effects[first].motion == Motion::Address)?);
    for effect in effects[first + 1..].iter().take(USE_STEPS) {
        if effect.flow == Flow::Call || effect.is_tail_call() {
            if held & bit(convention.first_argument) != 0 {
                return effect.references.first();
            }
            (effect.flow == Flow::Call).then_some(())?;
            held &= u128::from(convention.saved);
            continue;
        }
        (effect.flow == Flow::Next && effect.order != Order::Barrier && held != 0).then_some(())?;
        let is_copy = effect.motion == Motion::Copy && effect.reads.iter().any(|it| held & bit(it.register) != 0);
        for written in effect.written().map(|it| bit(it.register)) {
            held = if is_copy { held | written } else { held & !written };
        }
    }
    None
}

impl Trace<'_> {
    fn run(&mut self) {
        while let Some(holding) = self.work.pop().filter(|_| self.seen.len() < USE_STEPS) {
            self.step(holding);
        }
    }

    fn slot(&self, effect: &Effect, word: usize) -> Option<Location> {
        let access = effect.access.filter(|access| access.scale == 0)?;
        let frame = [self.convention.stack_pointer, self.convention.frame_pointer];
        Some(Location::Slot(access.base.filter(|base| frame.contains(base))?, access.offset + 8 * word as i64))
    }

    fn pass_on(&mut self, from: usize, location: Location, offset: i64) {
        let effect = &self.effects[from];
        let label = effect.label.and_then(|label| self.effects.binary_search_by_key(&label, |it| it.address).ok());
        let next = (effect.flow.goes_on() && from + 1 < self.effects.len()).then_some(from + 1);
        for before in label.into_iter().chain(next) {
            match self.seen.insert((before, location), offset) {
                None => self.work.push(Holding { before, location, offset }),
                Some(earlier) => self.uses.is_stepped |= earlier != offset,
            }
        }
    }

    fn step(&mut self, holding @ Holding { before, location, offset }: Holding) {
        let effect = &self.effects[before];
        self.uses.is_partial |= effect.flow == Flow::Leave;
        self.uses.meets_exit |= matches!(effect.flow, Flow::Call | Flow::Return) || effect.is_tail_call();
        let survives = match location {
            Location::Register(register) => {
                self.uses.index_if(effect.indexed_base == Some(register), None);
                let is_base = effect.access.is_some_and(|access| access.base == Some(register));
                if is_base
                    || effect.flow == Flow::Next && effect.reads.iter().any(|operand| operand.register == register)
                {
                    self.read(holding, register);
                }
                // The first register gets the result.
                let is_direct_call =
                    effect.flow == Flow::Call && effect.access.is_none() && !effect.references.is_empty();
                if is_direct_call && register != 0 && self.convention.saved >> register & 1 == 0 {
                    self.after_calls.push(holding);
                }
                !effect.written().any(|operand| operand.register == register)
                    && (effect.flow != Flow::Call || self.convention.saved >> register & 1 == 1)
            }
            Location::Slot(..) => {
                let word = (0..2).find(|&word| self.slot(effect, word) == Some(location));
                match (effect.motion, word) {
                    (Motion::Load(registers), Some(word)) if let Some(register) = registers[word] => {
                        self.pass_on(before, Location::Register(register), offset);
                    }
                    (Motion::Sum, Some(0)) => self.uses.index_if(true, None),
                    (Motion::None, Some(0))
                        if register_written(effect).is_some_and(|it| it < super::VECTORS) && effect.reads.len() > 1 =>
                    {
                        self.uses.index_if(true, None)
                    }
                    (_, Some(0)) => self.uses.comparisons.extend(only_compares(effect).then_some(effect.address)),
                    _ => {}
                }
                !(word == Some(0) && matches!(effect.motion, Motion::Store(_)))
            }
        };
        if survives {
            self.uses.outlives_call |= effect.flow == Flow::Call;
            self.pass_on(before, location, offset);
        }
    }

    fn read(&mut self, Holding { before, offset, .. }: Holding, register: u8) {
        let effect = &self.effects[before];
        let stored = match effect.motion {
            Motion::Store(registers) => registers.iter().position(|&stored| stored == Some(register)),
            _ => None,
        };
        if let Some(shift) = effect.shift.filter(|shift| shift.from == register) {
            self.uses.is_advanced |= shift.by > 0;
            self.uses.lengths.extend((offset == 0 && shift.by < 0).then_some(shift.by.unsigned_abs()));
            self.pass_on(before, Location::Register(shift.to), offset.wrapping_add(shift.by));
        }
        match (effect.access, stored) {
            (_, Some(word)) => {
                if let Some(slot) = self.slot(effect, word) {
                    self.pass_on(before, slot, offset);
                }
            }
            (Some(access), _) if access.base == Some(register) || access.scale == 1 => {
                let index = if access.base == Some(register) { access.index } else { access.base };
                let span = index.and_then(|index| span(self.effects, before, index, access.scale, access.size));
                let past = u64::try_from(offset.wrapping_add(access.offset)).ok();
                self.uses.index_if(access.scale != 0, span.zip(past).map(|(span, past)| span + past));
                self.uses.widest = self.uses.widest.max(access.size);
                self.uses.narrowest = self.uses.narrowest.into_iter().chain([access.size]).min();
                self.uses.offsets.push(offset.wrapping_add(access.offset));
            }
            _ if effect.adds_to_memory => self.uses.index_if(true, None),
            _ if effect.shift.is_some() => {}
            _ => match register_written(effect) {
                Some(to) if effect.motion == Motion::Copy => self.pass_on(before, Location::Register(to), offset),
                Some(to) if [Motion::Sum, Motion::ScaledSum(register)].contains(&effect.motion) => {
                    self.uses.index_if(true, None);
                    self.pass_on(before, Location::Register(to), offset);
                }
                // A conditional move reads the flags, and gives one of its operands.
                Some(to) if effect.reads.iter().any(|operand| operand.register >= FLAGS) => {
                    self.pass_on(before, Location::Register(to), offset);
                }
                Some(to) => {
                    self.uses.index_if(to < super::VECTORS && (effect.reads.len() > 1 || effect.access.is_some()), None)
                }
                None => self.uses.comparisons.extend(only_compares(effect).then_some(effect.address)),
            },
        }
    }
}
