//! The core's operators as those of the logic.

use resolvent_core::{MathOp, MathType};
use resolvent_logic::{Op, Term};

use super::{Seal, Translator};

impl Translator<'_> {
    pub(super) fn operator(
        &mut self,
        op: MathOp,
        ty: Option<MathType>,
        operands: &[Term],
        seal: Seal,
    ) -> Term {
        let ty = || ty.expect("this operator carries its type");
        let op = match op {
            MathOp::Not => return self.terms().not(operands[0]),
            MathOp::And => return self.terms().and(operands.iter().copied()),
            MathOp::Or => return self.terms().or(operands.iter().copied()),
            MathOp::Equal => return self.equal(operands[0], operands[1]),
            MathOp::FitsInteger => return self.fits_integer(operands[0]),
            MathOp::IsOfType => return self.guard(&ty(), operands[0], seal),
            MathOp::ElementAt | MathOp::DeString | MathOp::Select(..) => {
                let function = self.partial(op, ty());
                return self.terms().apply(function, operands);
            }
            MathOp::EmptyString => Op::EmptyString(self.sort(&ty())),
            MathOp::EmptySet => Op::EmptySet(self.sort(&ty())),
            MathOp::Implies => Op::Implies,
            MathOp::IfThenElse => Op::IfThenElse,
            MathOp::Add => Op::Add,
            MathOp::Subtract => Op::Subtract,
            MathOp::Negate => Op::Negate,
            MathOp::Multiply => Op::Multiply,
            MathOp::Divide => Op::Divide,
            MathOp::Remainder => Op::Remainder,
            MathOp::Modulo => Op::Modulo,
            MathOp::Power => Op::Power,
            MathOp::Absolute => Op::Absolute,
            MathOp::Less => Op::Less,
            MathOp::LessEqual => Op::LessEqual,
            MathOp::SumRange => Op::SumRange,
            MathOp::UnitString => Op::UnitString,
            MathOp::Concatenate => Op::Concatenate,
            MathOp::Length => Op::Length,
            MathOp::Reverse => Op::Reverse,
            MathOp::Part => Op::Part,
            MathOp::Occurrences => Op::Occurrences,
            MathOp::ConcatenateRange => Op::ConcatenateRange,
            MathOp::IsSubstring => Op::IsSubstring,
            MathOp::IsPermutation => Op::IsPermutation,
            MathOp::IsUniversallyRelated => Op::IsUniversallyRelated,
            MathOp::IsConformal => Op::IsConformal,
            MathOp::Entries => Op::Entries,
            MathOp::Singleton => Op::Singleton,
            MathOp::Union => Op::Union,
            MathOp::Intersection => Op::Intersection,
            MathOp::Without => Op::Without,
            MathOp::IsIn => Op::IsIn,
            MathOp::IsSubset => Op::IsSubset,
            MathOp::IsFinite => Op::IsFinite,
            MathOp::Cardinality => Op::Cardinality,
            MathOp::MultisetOf => Op::MultisetOf,
            MathOp::MultisetSum => Op::MultisetSum,
            MathOp::MultisetWithout => Op::MultisetWithout,
            MathOp::Multiplicity => Op::Multiplicity,
            MathOp::MultisetSize => Op::MultisetSize,
            MathOp::EntryAt => Op::EntryAt,
            MathOp::Construct(index) => Op::Construct(self.sort(&ty()), index),
            MathOp::IsConstructor(index) => Op::IsConstructor(index),
            MathOp::Unpack(index, field) => Op::Select(index, field),
            MathOp::Size => Op::Size,
        };
        self.terms().op(op, operands)
    }
}
