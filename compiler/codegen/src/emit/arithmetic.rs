//! The operators on words, apart from division.

use cranelift::codegen::ir::{InstructionData, Opcode};
use cranelift::prelude::{InstBuilder, IntCC, Value};

use super::function::{Emitter, WORD};
use crate::ir::{Operand, Operator, Relation, near_power_of_two};

impl Emitter<'_> {
    pub fn binary(&mut self, operator: Operator, left: Operand, right: Operand) -> Value {
        let left = self.value(left);
        match (operator, right) {
            (Operator::Multiply, Operand::Constant(factor)) => {
                return self.multiply_by(left, factor);
            }
            (Operator::Add, Operand::Constant(addend)) => return self.add(left, addend),
            _ => {}
        }
        let right = self.value(right);
        let code = self.builder.ins();
        let flag = match operator {
            Operator::Add => return code.iadd(left, right),
            Operator::Subtract => return code.isub(left, right),
            Operator::Multiply => return code.imul(left, right),
            Operator::And => return code.band(left, right),
            Operator::Or => return code.bor(left, right),
            Operator::AddOverflows => code.sadd_overflow(left, right).1,
            Operator::SubtractOverflows => code.ssub_overflow(left, right).1,
            Operator::MultiplyOverflows => code.smul_overflow(left, right).1,
            Operator::Compare(relation) => code.icmp(condition_code(relation), left, right),
        };
        self.builder.ins().uextend(WORD, flag)
    }

    /// Cranelift would fuse two such additions by itself, but with one constant in a register.
    fn add(&mut self, value: Value, addend: i64) -> Value {
        if let Some(InstructionData::Binary { opcode: Opcode::Iadd, args: [root, earlier] }) =
            self.definition(value)
            && let Some(InstructionData::UnaryImm { imm, .. }) = self.definition(earlier)
        {
            return self.add(root, addend.wrapping_add(imm.bits()));
        }
        if addend == 0 { value } else { self.builder.ins().iadd_imm_s(value, addend) }
    }

    pub fn multiply_by(&mut self, value: Value, factor: i64) -> Value {
        // Such as the size of a record: both steps fit in address arithmetic.
        if let (twos @ 1.., 3 | 5 | 9) =
            (factor.trailing_zeros(), factor.unbounded_shr(factor.trailing_zeros()))
        {
            let odd_multiple = self.multiply_by(value, factor >> twos);
            return self.multiply_by(odd_multiple, 1 << twos);
        }
        let Some((shift, excess)) = near_power_of_two(factor) else {
            return self.builder.ins().imul_imm_s(value, factor);
        };
        let count = self.value(i64::from(shift).into());
        let shifted = if shift == 0 { value } else { self.builder.ins().ishl(value, count) };
        match excess {
            0 => shifted,
            1 => self.builder.ins().iadd(shifted, value),
            _ => self.builder.ins().isub(shifted, value),
        }
    }
}

fn condition_code(relation: Relation) -> IntCC {
    match (relation.less, relation.equal, relation.greater) {
        (true, false, false) => IntCC::SignedLessThan,
        (true, true, false) => IntCC::SignedLessThanOrEqual,
        (false, false, true) => IntCC::SignedGreaterThan,
        (false, true, true) => IntCC::SignedGreaterThanOrEqual,
        (false, true, false) => IntCC::Equal,
        (true, false, true) => IntCC::NotEqual,
        _ => unreachable!("a comparison can go either way"),
    }
}
