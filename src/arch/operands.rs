//! An instruction's mnemonic and numbers, in any architecture's assembly. They guide reports, and prove nothing.

pub struct Operands<'t> {
    pub mnemonic: &'t str,
    /// Registers and keywords.
    pub words: Vec<&'t str>,
    pub numbers: Vec<i64>,
    pub uses_frame: bool,
    /// It copies a value or jumps, and computes nothing.
    pub only_moves: bool,
    pub is_padding: bool,
}

impl<'t> Operands<'t> {
    pub fn of(instruction: &'t str) -> Self {
        let (mnemonic, rest) = instruction.split_once(' ').unwrap_or((instruction, ""));
        let (mut words, mut numbers, mut is_negative) = (Vec::new(), Vec::new(), false);
        for piece in rest.split_inclusive(|it: char| !it.is_ascii_alphanumeric()) {
            let token = piece.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
            match token.strip_prefix("0x").map_or_else(|| token.parse(), |digits| u64::from_str_radix(digits, 16)) {
                Ok(number) => numbers.push(if is_negative { number.wrapping_neg() } else { number } as i64),
                Err(_) => words.extend((!token.is_empty()).then_some(token)),
            }
            is_negative = piece.ends_with('-');
        }
        let uses_frame = words.iter().any(|word| ["rsp", "esp", "sp", "x29", "fp"].contains(word))
            || rest.contains("[rbp-")
            || rest.contains("[ebp-");
        let only_moves =
            ["mov", "lea", "push", "pop", "jmp", "xchg", "ld", "st", "mv"].iter().any(|it| mnemonic.starts_with(it))
                || ["b", "j", "ret"].contains(&mnemonic)
                || mnemonic == "xor" && words.first() == words.get(1);
        let is_padding = instruction.contains("nop") || mnemonic == "int3";
        Operands { mnemonic, words, numbers, uses_frame, only_moves, is_padding }
    }
}

#[cfg(test)]
mod tests {
    use super::Operands;

    #[test]
    fn numbers_keep_their_signs_and_registers_are_not_numbers() {
        assert_eq!(Operands::of("mov dword ptr [r12-0x10], 7").numbers, [-16, 7]);
        assert_eq!(Operands::of("ldr x0, [x1, #-8]").numbers, [-8]);
        assert!(Operands::of("ldr x0, [sp, #8]").uses_frame);
    }
}
