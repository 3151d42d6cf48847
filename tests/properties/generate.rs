//! Makes a program. Names and values come from small sets, so that namesakes and twins are common.

use crate::model::{Atom, Die, Id, Part, Program, Sort, Span, Value};
use crate::tape::Tape;
use gimli::*;

/// The bytes of a call with its two arguments. Debug information changes only between such steps.
pub const STEP: u64 = 17;

struct Generator {
    tape: Tape,
    program: Program,
    /// What the current unit can refer to.
    types: Vec<Id>,
    /// Functions that may be inlined, each with its parameter.
    abstracts: Vec<(Id, Id)>,
}

pub fn program(mut tape: Tape) -> Program {
    let program = Program { is_dwarf_4: tape.one_in(2), has_own_sections: tape.one_in(2), ..Program::default() };
    let mut generator = Generator { tape, program, types: Vec::new(), abstracts: Vec::new() };
    generator.atoms();
    generator.units();
    generator.program
}

impl Generator {
    fn name(&mut self, stem: &str) -> String {
        format!("{stem}{}", self.tape.below(3))
    }

    fn several<T>(&mut self, least: usize, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..least + self.tape.below(most - least + 1)).map(|_| make(self)).collect()
    }

    fn atoms(&mut self) {
        let functions = self.several(1, 5, |this| this.declare(Sort::Function, "run"));
        let objects = self.several(1, 4, |this| this.declare(Sort::Data, "table"));
        let named = [&functions[..], &objects].concat();
        for at in 0..named.len() {
            let mut parts = if at < functions.len() { self.code(&functions, &named) } else { self.data(&named) };
            // Namesakes with the same bytes are paired without a look at debug information, which is a stated limit.
            match &mut parts[0] {
                Part::Constant(constant) => *constant = 10 + at as u32,
                _ => parts.insert(0, Part::Bytes((10 + at as u64).to_le_bytes().into())),
            }
            self.program.atoms[at].parts = parts;
        }
        for at in 0..functions.len() {
            let span = self.program.atoms[at].span();
            let mut offsets = self.several(0, 4, |this| this.span(span).start);
            offsets.push(0);
            offsets.sort_unstable();
            self.program.atoms[at].rows = offsets.into_iter().map(|at| (at, 1 + self.tape.below(9) as u64)).collect();
        }
        if self.tape.one_in(3) {
            let pointers = self.several(1, 3, |this| Part::Pointer(this.tape.pick(&functions)));
            self.program.atoms.push(Atom::new(Sort::Constructors, ".init_array", pointers));
        }
    }

    fn declare(&mut self, sort: Sort, stem: &str) -> Id {
        let is_global = !self.tape.one_in(2);
        let name = if is_global { format!("{stem}_{}", self.program.atoms.len()) } else { self.name(stem) };
        self.add(Atom { is_global, ..Atom::new(sort, &name, Vec::new()) })
    }

    fn add(&mut self, atom: Atom) -> Id {
        let id = atom.id;
        self.program.atoms.push(atom);
        id
    }

    fn target(&mut self, named: &[Id]) -> Id {
        if !self.tape.one_in(3) {
            return self.tape.pick(named);
        }
        let text = self.tape.pick(&["error\0", "no error\0", "%d\n\0"]);
        self.add(Atom::new(Sort::Literal, "", vec![Part::Bytes(text.into())]))
    }

    fn code(&mut self, functions: &[Id], named: &[Id]) -> Vec<Part> {
        let steps = self.several(1, 6, |this| {
            let constant = Part::Constant(this.tape.below(3) as u32);
            [constant, Part::Address(this.target(named)), Part::Call(this.tape.pick(functions))]
        });
        steps.into_iter().flatten().chain([Part::Bytes(vec![0xc3])]).collect()
    }

    fn data(&mut self, named: &[Id]) -> Vec<Part> {
        self.several(1, 3, |this| match this.tape.one_in(2) {
            true => Part::Pointer(this.target(named)),
            false => Part::Bytes((this.tape.below(3) as u64).to_le_bytes().into()),
        })
    }

    fn units(&mut self) {
        let count = 1 + self.tape.below(3);
        let mut shares = vec![Vec::new(); count];
        for atom in self.program.atoms.iter().filter(|atom| matches!(atom.sort, Sort::Function | Sort::Data)) {
            shares[self.tape.below(count)].push(atom.clone());
        }
        for atoms in shares {
            // With link-time optimization, a unit refers to the types and functions of another.
            if !self.tape.one_in(4) {
                (self.types, self.abstracts) = (Vec::new(), Vec::new());
            }
            let mut unit = Die::unit(&(self.name("unit") + ".cpp"));
            let code: Vec<_> = atoms.iter().filter(|atom| atom.sort == Sort::Function).map(Atom::span).collect();
            unit.attributes.extend((!code.is_empty()).then_some((DW_AT_ranges, Value::Ranges(code))));
            for (name, size) in [("int", 4), ("long", 8)] {
                let base = Die::named(DW_TAG_base_type, name).with(DW_AT_byte_size, Value::Number(size));
                self.types.push(base.id);
                unit.children.push(base.with(DW_AT_encoding, Value::Number(DW_ATE_signed.0.into())));
            }
            unit.children.extend(self.several(0, 5, |this| this.declaration(2)).into_iter().flatten());
            unit.children.extend(atoms.iter().map(|atom| self.definition(atom)));
            self.program.units.push(unit);
        }
    }

    fn typed(&mut self, die: Die) -> Die {
        die.with(DW_AT_type, Value::Die(self.tape.pick(&self.types)))
    }

    fn typed_as(&mut self, tag: DwTag, stem: &str) -> Die {
        let die = Die::named(tag, &self.name(stem));
        self.typed(die)
    }

    fn declaration(&mut self, depth: usize) -> Vec<Die> {
        let number = |this: &mut Self| Value::Number(this.tape.below(3) as u64);
        let dies = match self.tape.below(if depth == 0 { 5 } else { 6 }) {
            0 => {
                // The pointer comes first, so that a member can close a cycle.
                let record = Die::named(DW_TAG_structure_type, &self.name("record"));
                let pointer = Die::new(DW_TAG_pointer_type).with(DW_AT_type, Value::Die(record.id));
                self.types.push(pointer.id);
                let members = self.several(1, 4, |this| {
                    this.typed_as(DW_TAG_member, "field").with(DW_AT_data_member_location, number(this))
                });
                vec![record.with(DW_AT_byte_size, Value::Number(32)).holding(members), pointer]
            }
            1 => {
                let enumerators = self.several(1, 4, |this| {
                    Die::named(DW_TAG_enumerator, &this.name("choice")).with(DW_AT_const_value, number(this))
                });
                vec![self.typed_as(DW_TAG_enumeration_type, "menu").holding(enumerators)]
            }
            2 => vec![self.typed_as(DW_TAG_typedef, "alias")],
            3 => {
                let bounds = self.several(1, 3, |this| Die::new(DW_TAG_subrange_type).with(DW_AT_count, number(this)));
                let array = self.typed(Die::new(DW_TAG_array_type)).holding(bounds);
                let alias = Die::named(DW_TAG_typedef, &self.name("grid")).with(DW_AT_type, Value::Die(array.id));
                self.types.push(alias.id);
                return vec![array, alias];
            }
            4 => {
                let parameter = self.typed_as(DW_TAG_formal_parameter, "input");
                let function = self.typed_as(DW_TAG_subprogram, "inlined").with(DW_AT_inline, Value::Number(1));
                self.abstracts.push((function.id, parameter.id));
                return vec![function.holding([parameter])];
            }
            _ => {
                let inner = self.several(1, 3, |this| this.declaration(depth - 1));
                return vec![Die::named(DW_TAG_namespace, &self.name("space")).holding(inner.into_iter().flatten())];
            }
        };
        self.types.push(dies[0].id);
        dies
    }

    fn definition(&mut self, atom: &Atom) -> Die {
        if atom.sort == Sort::Data {
            return self.typed(Die::named(DW_TAG_variable, &atom.name)).with(DW_AT_location, Value::Static(atom.id));
        }
        let parameters = self.several(0, 3, |this| {
            this.typed_as(DW_TAG_formal_parameter, "argument").with(DW_AT_location, this.location(atom.span()))
        });
        self.typed(Die::of(atom)).holding(parameters).holding(self.body(atom.span(), 2))
    }

    fn body(&mut self, within: Span, depth: usize) -> Vec<Die> {
        let mut dies = self
            .several(1, 3, |this| this.typed_as(DW_TAG_variable, "local").with(DW_AT_location, this.location(within)));
        dies.extend(self.several(0, depth, |this| this.scope(within, depth - 1)));
        dies
    }

    fn scope(&mut self, within: Span, depth: usize) -> Die {
        let mut spans: Vec<Span> = Vec::new();
        for span in self.several(1, 4, |this| this.span(within)) {
            let span = Span { end: span.end.max(span.start + STEP), ..span };
            // Ranges that touch are one range cut in two, whose order no debugger sees.
            if spans.iter().all(|other| other.end < span.start || span.end < other.start) {
                spans.push(span);
            }
        }
        let body = self.body(spans[0], depth);
        let scope = if !self.abstracts.is_empty() && self.tape.one_in(2) {
            let (function, parameter) = self.tape.pick(&self.abstracts);
            let parameter = Die::new(DW_TAG_formal_parameter).with(DW_AT_abstract_origin, Value::Die(parameter));
            Die::new(DW_TAG_inlined_subroutine)
                .with(DW_AT_abstract_origin, Value::Die(function))
                .holding([parameter.with(DW_AT_location, self.location(within))])
        } else {
            Die::new(DW_TAG_lexical_block)
        };
        scope.with(DW_AT_ranges, Value::Ranges(spans)).holding(body)
    }

    /// Whole steps, which may be none.
    fn span(&mut self, within: Span) -> Span {
        let mut steps =
            |from: u64, more: u64| STEP * self.tape.below(((within.end - from) / STEP + more) as usize) as u64;
        let start = within.start + steps(within.start, 0);
        let length = steps(start, 1).min(steps(start, 1).max(STEP));
        Span { start, end: start + length, ..within }
    }

    fn location(&mut self, within: Span) -> Value {
        match self.tape.one_in(3) {
            true => Value::Expression(self.expression()),
            false => Value::Locations(self.several(1, 5, |this| (this.span(within), this.expression()))),
        }
    }

    fn expression(&mut self) -> Vec<u8> {
        match self.tape.below(4) as u8 {
            0 => vec![DW_OP_reg3.0],
            1 => vec![DW_OP_breg7.0, 8],
            2 => vec![DW_OP_lit1.0, DW_OP_stack_value.0],
            _ => vec![DW_OP_reg12.0, DW_OP_piece.0, 2, DW_OP_reg13.0, DW_OP_piece.0, 2],
        }
    }
}
