//! The operators on words, apart from division.

use cranelift::prelude::{InstBuilder, IntCC, Value};

use super::function::{Emitter, WORD};
use crate::ir::{Operand, Operator, Relation};

impl Emitter<'_> {
    pub fn binary(&mut self, operator: Operator, left: Operand, right: Operand) -> Value {
        let left = self.value(left);
        if let (Operator::Multiply, Operand::Constant(factor)) = (operator, right) {
            return self.multiply_by(left, factor);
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

    /// Next to a power of two, a shift and an addition are quicker than a multiplication.
    pub fn multiply_by(&mut self, value: Value, factor: i64) -> Value {
        let near = [0, 1, -1].into_iter().find_map(|excess: i64| {
            let power = factor.wrapping_sub(excess) as u64;
            power.is_power_of_two().then_some((power.trailing_zeros(), excess))
        });
        let Some((shift, excess)) = near else {
            return self.builder.ins().imul_imm_s(value, factor);
        };
        let shifted = self.builder.ins().ishl_imm_u(value, i64::from(shift));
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
