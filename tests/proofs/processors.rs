//! How the generated functions are spelled for each processor.
//!
//! `Q0` is the first register in 64 bits, and so on with `D`, `W`, `B` and `X`. `S` is a size chosen for all.
//! `M` is an address, `I` a number, `C` a condition, `#` begins a label, and `|` separates alternative mnemonics.

pub struct Processor {
    pub name: &'static str,
    pub compiler: &'static str,
    pub emulator: &'static [&'static str],
    pub syntax: &'static str,
    /// Five names for each, of which the last is a vector register that goes with it. The last three are saved.
    pub registers: [[&'static str; 5]; 12],
    pub sizes: &'static [&'static str],
    pub forms: &'static [&'static str],
    /// Each with its opposite.
    pub conditions: &'static [[&'static str; 2]],
    /// Two pointers and the frame, with `O` for the offset, and the distance between offsets.
    pub addresses: ([&'static str; 3], usize),
    /// They give `Q0` and `X0` values that depend only on the first three registers.
    pub initializers: [&'static str; 2],
    /// They read `Q0` and `X0`.
    pub readers: Option<[&'static str; 2]>,
    /// In these two the operands are the saved registers.
    pub prologue: &'static str,
    pub epilogue: &'static str,
    /// These three are followed by their target.
    pub jump: &'static str,
    pub branch: &'static str,
    pub repeat: &'static str,
    /// It jumps through the table at `T`.
    pub switch: &'static str,
}

#[rustfmt::skip]
pub const X86_64: Processor = Processor {
    name: "x86_64",
    compiler: "cc",
    emulator: &["env"],
    syntax: ".intel_syntax noprefix",
    registers: [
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
    ],
    sizes: &["Q", "Q", "D", "D", "W", "B"],
    forms: &[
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
    ],
    conditions: &[["o", "no"], ["b", "ae"], ["e", "ne"], ["be", "a"], ["s", "ns"], ["p", "np"], ["l", "ge"], ["le", "g"]],
    addresses: (["[r14 + O]", "[r15 + O]", "[rsp + O]"], 4),
    initializers: ["lea Q0, [rax + rdx*2 + 1]", "movq X0, rdx"],
    readers: None,
    prologue: "push Q0; push Q1; push Q2; push rbp; push 3; push rax; push rdx; push rcx; push rax",
    epilogue: "xor rax, [rsp]; xor rdx, [rsp + 8]; xor rcx, [rsp + 16]; add rsp, 40; pop rbp; pop Q2; pop Q1; pop Q0; ret",
    jump: "jmp",
    branch: "jC",
    repeat: "dec qword ptr [rsp + 32]; jg",
    switch: "mov ebp, D0; and ebp, 3; lea r11, [rip + T]; movsxd rbp, dword ptr [r11 + rbp*4]; add rbp, r11; \
        xor r11d, r11d; jmp rbp",
};

#[rustfmt::skip]
pub const AARCH64: Processor = Processor {
    name: "aarch64",
    compiler: "aarch64-linux-gnu-gcc",
    emulator: &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
    syntax: "",
    registers: [
        ["x0", "w0", "d0", "q0", "v0"], ["x1", "w1", "d1", "q1", "v1"], ["x2", "w2", "d2", "q2", "v2"],
        ["x3", "w3", "d3", "q3", "v3"], ["x4", "w4", "d4", "q4", "v4"], ["x5", "w5", "d16", "q16", "v16"],
        ["x6", "w6", "d17", "q17", "v17"], ["x9", "w9", "d18", "q18", "v18"], ["x10", "w10", "d19", "q19", "v19"],
        ["x19", "w19", "d20", "q20", "v20"], ["x20", "w20", "d21", "q21", "v21"], ["x21", "w21", "d22", "q22", "v22"],
    ],
    sizes: &["Q", "D"],
    forms: &[
        "add|sub|adds|subs|adc|sbcs|and|ands|orr|eor|bic|orn S0, S1, S2", "add|sub|and|eor S0, S1, S2, lsl 3",
        "add|sub|subs S0, S1, I", "add Q0, Q1, D2, sxtw", "and|orr|eor S0, S1, 15", "mov|mvn|neg|cmp|cmn|tst S0, S1",
        "mov|movk S0, I", "mov Q0, Q1", "lsl|lsr|asr|ror|mul|udiv|sdiv S0, S1, S2", "madd|msub S0, S1, S2, S0",
        "smull|umull Q0, D1, D2", "umulh Q0, Q1, Q2", "bfi|bfxil|ubfx|sbfx S0, S1, 3, 5", "extr S0, S1, S2, 3",
        "clz|rbit|rev S0, S1", "sxtw Q0, D1", "csel|csinc|csneg S0, S1, S2, C", "cset S0, C", "ccmp S0, S1, 3, C",
        "ldr|str S0, M", "ldr S0, M", "str S0, M", "ldrb|ldrsh|strb|strh D0, M", "ldrsw Q0, M", "stp S0, S1, M",
        "ldp Q0, x11, M", "ldar|stlr S0, [x28]", "dmb ish", "bl observe", "fmov W0, Q1", "fmov Q0, W1", "fmov W0, W1",
        "ldr|str W0, M", "ldr|str B0, M", "fadd|fsub|fmul|fmax W0, W1, W2", "fcmp|fneg|fabs W0, W1",
        "fcsel W0, W1, W2, C", "fmadd W0, W1, W2, W0", "scvtf W0, Q1", "fcvtzs Q0, W1", "dup X0.4s, D1",
        "add|sub|mul|mla|cmeq|zip1 X0.4s, X1.4s, X2.4s", "eor|orr|bsl|bit X0.16b, X1.16b, X2.16b",
        "mov X0.s[1], D1", "mov D0, X1.s[2]", "movi X0.4s, I", "shl|sli|usra X0.4s, X1.4s, 3", "xtn2 X0.4s, X1.2d",
    ],
    conditions: &[["eq", "ne"], ["lo", "hs"], ["mi", "pl"], ["vs", "vc"], ["hi", "ls"], ["lt", "ge"], ["le", "gt"]],
    addresses: (["[x27, O]", "[x28, O]", "[sp, O]"], 8),
    initializers: ["add Q0, x0, x2, lsl 1", "dup X0.2d, x2"],
    readers: Some(["str Q0, [sp, 56]", "str W0, [sp, 56]"]),
    prologue: "sub sp, sp, 96; stp x30, Q0, [sp, 64]; stp Q1, Q2, [sp, 80]; stp x0, x1, [sp]; stp x2, x0, [sp, 16]; \
        stp x1, x2, [sp, 32]; mov x16, 3; str x16, [sp, 48]",
    epilogue: "ldp x16, x17, [sp]; eor x0, x0, x16; eor x1, x1, x17; ldp x30, Q0, [sp, 64]; ldp Q1, Q2, [sp, 80]; \
        add sp, sp, 96; ret",
    jump: "b",
    branch: "b.C",
    repeat: "ldr x16, [sp, 48]; subs x16, x16, 1; str x16, [sp, 48]; b.gt",
    switch: "and w16, D0, 3; adrp x17, T; add x17, x17, :lo12:T; ldrsw x16, [x17, x16, lsl 2]; add x16, x17, x16; br x16",
};
