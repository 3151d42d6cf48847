//! Seeded random functions, and mutations of them that may or may not keep their meaning.

use crate::processors::Processor;
use std::fmt::Write;

pub struct Random(pub u64);

impl Random {
    /// SplitMix64.
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

const SAVED: [usize; 3] = [9, 10, 11];

#[derive(Clone, PartialEq)]
struct Instruction {
    text: String,
    registers: [usize; 3],
}

#[derive(Clone, PartialEq)]
enum Exit {
    Jump(usize),
    Branch {
        condition: usize,
        negated: bool,
        ways: [usize; 2],
    },
    /// Back to a block, while a counter in the frame lasts.
    Repeat(usize),
    Switch {
        register: usize,
        arms: [usize; 4],
    },
    Return,
}

#[derive(Clone, PartialEq)]
pub struct Function {
    saved: [usize; 3],
    blocks: Vec<(Vec<Instruction>, Exit)>,
    layout: Vec<usize>,
    /// As in optimized code. A result that nothing reads may not change its register.
    reads_every_result: bool,
}

fn instruction(processor: &Processor, random: &mut Random, pool: &[usize]) -> Instruction {
    let form = random.pick(processor.forms);
    let (mnemonics, operands) = form.split_once(' ').unwrap_or((form, ""));
    let mnemonic = random.pick(&mnemonics.split('|').collect::<Vec<_>>());
    let (bases, step) = processor.addresses;
    let address = bases[random.below(4).min(2)].replace('O', &(step * random.below(5)).to_string());
    let text = format!("{mnemonic} {operands}")
        .replace('S', random.pick(processor.sizes))
        .replace('M', &address)
        .replace('I', random.pick(&["0", "1", "1", "3", "32"]))
        .replace('C', random.pick(processor.conditions.as_flattened()));
    Instruction { text, registers: std::array::from_fn(|_| random.pick(pool)) }
}

impl Function {
    pub fn new(processor: &Processor, random: &mut Random) -> Self {
        let pool: Vec<_> = (0..3 + random.below(6)).map(|_| random.below(processor.registers.len())).collect();
        let count = 1 + random.below(5);
        let mut blocks: Vec<_> = (0..count)
            .map(|at| {
                let body = (0..1 + random.below(6)).map(|_| instruction(processor, random, &pool)).collect::<Vec<_>>();
                let later = |random: &mut Random| at + 1 + random.below(count - at - 1);
                let exit = match random.below(8) {
                    _ if at + 1 == count => Exit::Return,
                    0 => Exit::Jump(at + 1),
                    1 | 2 => Exit::Repeat(random.below(at + 1)),
                    3 => Exit::Switch {
                        register: random.pick(&pool),
                        arms: [later(random), at + 1, later(random), later(random)],
                    },
                    _ => Exit::Branch {
                        condition: random.below(processor.conditions.len()),
                        negated: false,
                        ways: [later(random), at + 1],
                    },
                };
                (body, exit)
            })
            .collect();
        // Values that no input decides, so that the registers which get them are free to be renamed.
        for &register in pool.iter().filter(|&&register| register > 2) {
            for text in processor.initializers.into_iter().filter(|_| random.below(5) > 0) {
                blocks[0].0.insert(0, Instruction { text: text.to_owned(), registers: [register; 3] });
            }
        }
        Function { saved: SAVED, blocks, layout: (0..count).collect(), reads_every_result: random.below(3) == 0 }
    }

    pub fn mutate(&mut self, random: &mut Random) {
        let block = random.below(self.blocks.len());
        let [one, other] = [(); 2].map(|()| random.below(self.blocks[block].0.len()));
        let (body, exit) = &mut self.blocks[block];
        match (random.below(12), exit) {
            (0, Exit::Branch { negated, .. }) => *negated ^= true,
            (0, Exit::Switch { arms, .. }) => arms.swap(0, 1),
            (1, _) => body[one].registers.swap(0, 1),
            (2, _) => body[one].registers.swap(1, 2),
            (3, _) => body[one].registers[random.below(2)] = body[other].registers[0],
            (4, _) => body.swap(one, other),
            (5, _) if self.layout.len() > 2 => {
                let moved = self.layout.remove(1 + random.below(self.layout.len() - 1));
                self.layout.push(moved);
            }
            (6..=8, _) => {
                let pair = [body[one].registers[0], body[other].registers[1]];
                self.rename(pair, random);
            }
            _ => body.swap(one, one.saturating_sub(1)),
        }
    }

    /// Exchanges two registers, everywhere or in a stretch.
    fn rename(&mut self, [a, b]: [usize; 2], random: &mut Random) {
        let exchange = |register: &mut usize| {
            *register = if *register == a {
                b
            } else if *register == b {
                a
            } else {
                *register
            }
        };
        let (skipped, taken) =
            if random.below(3) == 0 { (random.below(8), 2 + random.below(12)) } else { (0, usize::MAX) };
        let instructions = self.blocks.iter_mut().flat_map(|block| &mut block.0).skip(skipped).take(taken);
        instructions.flat_map(|instruction| &mut instruction.registers).for_each(exchange);
        if SAVED.contains(&a) && SAVED.contains(&b) && random.below(2) == 0 {
            self.saved.iter_mut().for_each(exchange);
        }
    }

    pub fn assembly(&self, processor: &Processor, name: &str) -> String {
        let mut text = format!(".text\n.type {name}, %function\n{name}:\n");
        let mut line = |line: &str| writeln!(text, "{}", line.replace('#', &format!(".L{name}_"))).unwrap();
        let spelled = |text: &str, registers: [usize; 3]| {
            let names = (0..3).flat_map(|operand| (0..5).map(move |size| (operand, size)));
            names.fold(text.to_owned(), |text, (operand, size)| {
                text.replace(
                    &format!("{}{operand}", &"QDWBX"[size..=size]),
                    processor.registers[registers[operand]][size],
                )
            })
        };
        line(&spelled(processor.prologue, self.saved));
        for (position, &block) in self.layout.iter().enumerate() {
            let (body, exit) = &self.blocks[block];
            line(&format!("#{block}:"));
            for Instruction { text, registers } in body {
                line(&spelled(text, *registers));
                if let Some(readers) = processor.readers.filter(|_| self.reads_every_result) {
                    let is_vector = text.split_once(' ').is_some_and(|it| it.1.starts_with(['W', 'B', 'X']));
                    line(&spelled(readers[usize::from(is_vector)], *registers));
                }
            }
            let next = self.layout.get(position + 1).copied();
            let onward = match *exit {
                Exit::Jump(target) => Some(target),
                Exit::Branch { condition, negated, ways } => {
                    let flips = next == Some(ways[0]);
                    let branch =
                        processor.branch.replace('C', processor.conditions[condition][usize::from(negated ^ flips)]);
                    line(&format!("{branch} #{}", ways[usize::from(flips)]));
                    Some(ways[usize::from(!flips)])
                }
                Exit::Repeat(target) => {
                    line(&format!("{} #{target}", processor.repeat));
                    Some(block + 1)
                }
                Exit::Switch { register, arms } => {
                    line(&spelled(processor.switch, [register; 3]).replace('T', &format!("#table{block}")));
                    line(&format!(".section .rodata\n#table{block}:"));
                    arms.iter().for_each(|arm| line(&format!(".long #{arm} - #table{block}")));
                    line(".text");
                    None
                }
                Exit::Return => {
                    line(&spelled(processor.epilogue, self.saved));
                    None
                }
            };
            onward
                .filter(|_| onward != next)
                .into_iter()
                .for_each(|target| line(&format!("{} #{target}", processor.jump)));
        }
        text + &format!(".size {name}, . - {name}\n")
    }
}
