//! Seeded random x86-64 functions, and mutations of them that may or may not keep their meaning.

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

/// Each register's names for 64, 32, 16 and 8 bits, and a vector register to go with it. The last three are saved.
const REGISTERS: [[&str; 5]; 12] = [
    ["rax", "eax", "ax", "al", "xmm0"],
    ["rcx", "ecx", "cx", "cl", "xmm1"],
    ["rdx", "edx", "dx", "dl", "xmm2"],
    ["rsi", "esi", "si", "sil", "xmm4"],
    ["rdi", "edi", "di", "dil", "xmm5"],
    ["r8", "r8d", "r8w", "r8b", "xmm6"],
    ["r9", "r9d", "r9w", "r9b", "xmm7"],
    ["r10", "r10d", "r10w", "r10b", "xmm8"],
    ["r11", "r11d", "r11w", "r11b", "xmm9"],
    ["rbx", "ebx", "bx", "bl", "xmm10"],
    ["r12", "r12d", "r12w", "r12b", "xmm11"],
    ["r13", "r13d", "r13w", "r13b", "xmm12"],
];
const SAVED: [usize; 3] = [9, 10, 11];

/// `Q0` is the first register in 64 bits, and so on with `D`, `W`, `B` and `X`. `S` is a size chosen for all.
/// `M` is an address, `I` a number, `C` a condition, and `|` separates alternatives for the mnemonic.
#[rustfmt::skip]
const FORMS: &[&str] = &[
    "add|sub|and|or|xor|adc|sbb|cmp|test|mov S0, S1", "add|and|xor|mov S0, S1", "add|sub|and|cmp|mov S0, I",
    "mov D0, I", "mov Q0, Q1", "xor|sub|sbb S0, S0", "inc|dec|neg|not S0", "xchg|xadd|cmpxchg S0, S1",
    "shl|shr|sar|rol|ror|rcl S0, cl", "shl|shr|sar|rol|ror S0, I", "shld|shrd Q0, Q1, cl", "mul|imul S0",
    "imul|bsf|bsr|bt|bts|btc Q0, Q1", "imul|bsf|bsr D0, D1", "imul D0, D1, I", "bswap D0", "movzx|movsx D0, B1",
    "movzx|movsx Q0, W1", "movsxd Q0, D1", "lea Q0, [Q1 + Q2]", "lea D0, [Q1 + Q2*4 + I]", "setC B0", "cmovC D0, D1",
    "cmovC Q0, Q1", "cdq|cqo|cdqe|cwde|cbw|cwd|stc|cmc", "mov|add|xchg ah, dl", "mov|add cl, dh", "movzx eax, ch",
    "mov|add|xor|cmp S0, M", "mov|add|xchg M, S0", "mov S0, M", "mov M, S0", "lock add M, S0", "call observe",
    "movq X0, Q1", "movd D0, X1", "movq Q0, X1", "movups|movsd|movss|movlps|movhps X0, M", "movups|movss M, X0",
    "paddd|psubd|pxor|pand|pandn|pcmpeqd|pmuludq|punpckldq|movaps|movss|movsd|movhlps|movlhps|movq X0, X1",
    "addsd|mulps|minss|sqrtsd|sqrtps|rcpss|cvtss2sd|cvtsd2ss|cvtdq2pd|ucomisd X0, X1", "pxor|xorps|pcmpeqd X0, X0",
    "cvtsi2sd|cvtsi2ss X0, Q1", "cvttsd2si Q0, X1", "pshufd|shufps X0, X1, I", "pinsrw X0, D1, I", "psllq X0, I",
];
const CONDITIONS: [[&str; 2]; 8] =
    [["o", "no"], ["b", "ae"], ["e", "ne"], ["be", "a"], ["s", "ns"], ["p", "np"], ["l", "ge"], ["le", "g"]];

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
}

fn instruction(random: &mut Random, pool: &[usize]) -> Instruction {
    let form = random.pick(FORMS);
    let (mnemonics, operands) = form.split_once(' ').unwrap_or((form, ""));
    let mnemonic = random.pick(&mnemonics.split('|').collect::<Vec<_>>());
    let address = format!("[{} + {}]", random.pick(&["r14", "r15", "rsp", "rsp"]), 4 * random.below(5));
    let text = format!("{mnemonic} {operands}")
        .replace('S', random.pick(&["Q", "Q", "D", "D", "W", "B"]))
        .replace('M', &address)
        .replace('I', random.pick(&["0", "1", "1", "3", "32"]))
        .replace('C', random.pick(CONDITIONS.as_flattened()));
    Instruction { text, registers: std::array::from_fn(|_| random.pick(pool)) }
}

impl Function {
    pub fn new(random: &mut Random) -> Self {
        let pool: Vec<_> = (0..3 + random.below(6)).map(|_| random.below(REGISTERS.len())).collect();
        let count = 1 + random.below(5);
        let mut blocks: Vec<_> = (0..count)
            .map(|at| {
                let body = (0..1 + random.below(6)).map(|_| instruction(random, &pool)).collect::<Vec<_>>();
                let later = |random: &mut Random| at + 1 + random.below(count - at - 1);
                let exit = match random.below(8) {
                    _ if at + 1 == count => Exit::Return,
                    0 => Exit::Jump(at + 1),
                    1 | 2 => Exit::Repeat(random.below(at + 1)),
                    3 => Exit::Switch {
                        register: random.pick(&pool),
                        arms: [later(random), at + 1, later(random), later(random)],
                    },
                    _ => Exit::Branch { condition: random.below(8), negated: false, ways: [later(random), at + 1] },
                };
                (body, exit)
            })
            .collect();
        // Values that no input decides, so that the registers which get them are free to be renamed.
        for &register in pool.iter().filter(|&&register| register > 2) {
            for text in ["lea Q0, [rax + rdx*2 + 1]", "movq X0, rdx"].into_iter().filter(|_| random.below(5) > 0) {
                blocks[0].0.insert(0, Instruction { text: text.to_owned(), registers: [register; 3] });
            }
        }
        Function { saved: SAVED, blocks, layout: (0..count).collect() }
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

    pub fn assembly(&self, name: &str) -> String {
        let mut text = format!(".text\n.type {name}, @function\n{name}:\n");
        let mut line = |line: &str| writeln!(text, "{}", line.replace('#', &format!(".L{name}_"))).unwrap();
        self.saved.iter().for_each(|&register| line(&format!("push {}", REGISTERS[register][0])));
        line("push rbp\npush 3\npush rax\npush rdx\npush rcx\npush rax");
        for (position, &block) in self.layout.iter().enumerate() {
            let (body, exit) = &self.blocks[block];
            line(&format!("#{block}:"));
            for Instruction { text, registers } in body {
                let names = (0..3).flat_map(|operand| (0..5).map(move |size| (operand, size)));
                line(&names.fold(text.clone(), |text, (operand, size)| {
                    text.replace(&format!("{}{operand}", &"QDWBX"[size..=size]), REGISTERS[registers[operand]][size])
                }));
            }
            let next = self.layout.get(position + 1).copied();
            let onward = match *exit {
                Exit::Jump(target) => Some(target),
                Exit::Branch { condition, negated, ways } => {
                    let flips = next == Some(ways[0]);
                    line(&format!(
                        "j{} #{}",
                        CONDITIONS[condition][usize::from(negated ^ flips)],
                        ways[usize::from(flips)]
                    ));
                    Some(ways[usize::from(!flips)])
                }
                Exit::Repeat(target) => {
                    line(&format!("dec qword ptr [rsp + 32]\njg #{target}"));
                    Some(block + 1)
                }
                Exit::Switch { register, arms } => {
                    line(&format!("mov ebp, {}\nand ebp, 3\nlea r11, [rip + #table{block}]", REGISTERS[register][1]));
                    line(&format!(
                        "movsxd rbp, dword ptr [r11 + rbp*4]\nadd rbp, r11\nxor r11d, r11d\njmp rbp\n.section .rodata\n#table{block}:"
                    ));
                    arms.iter().for_each(|arm| line(&format!(".long #{arm} - #table{block}")));
                    line(".text");
                    None
                }
                Exit::Return => {
                    line("xor rax, [rsp]\nxor rdx, [rsp + 8]\nxor rcx, [rsp + 16]\nadd rsp, 40\npop rbp");
                    self.saved.iter().rev().for_each(|&register| line(&format!("pop {}", REGISTERS[register][0])));
                    line("ret");
                    None
                }
            };
            onward.filter(|_| onward != next).into_iter().for_each(|target| line(&format!("jmp #{target}")));
        }
        text + &format!(".size {name}, . - {name}\n")
    }
}
