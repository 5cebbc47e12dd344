//! Normal forms of the values of inductive types.

use resolvent_logic::{Op, Term};

use super::{Normalizer, Operands};

impl Normalizer {
    pub(super) fn data_op(&mut self, op: Op, operands: &[Term]) -> Option<Term> {
        let (Op::IsConstructor(_) | Op::Select(..) | Op::Size, &[value]) = (op, operands) else {
            return None;
        };
        let (Op::Construct(sort, made), mut fields) = self.parts(value)? else {
            return self.lift_conditional(op, operands, 0);
        };
        match op {
            Op::IsConstructor(asked) => Some(if asked == made { Term::TRUE } else { Term::FALSE }),
            Op::Select(asked, field) => (asked == made).then(|| fields[field as usize]),
            _ => {
                fields.retain(|field| self.terms.sort_of(*field) == sort);
                let mut sizes: Operands = fields.iter().map(|&f| term!(self, (Size f))).collect();
                sizes.push(self.integer(1));
                Some(self.op(Op::Add, &sizes))
            }
        }
    }

    /// Compares two records, or two constructed values, field by field.
    pub(super) fn fields_equal(&mut self, left: Term, right: Term) -> Option<Term> {
        let ((op, these), (other, those)) = (self.parts(left)?, self.parts(right)?);
        if ![op, other].iter().all(|op| matches!(op, Op::Record(_) | Op::Construct(..))) {
            return None;
        }
        if op != other {
            return Some(Term::FALSE);
        }
        let equations = these.into_iter().zip(those).map(|(a, b)| term!(self, (Equal a b)));
        let equations: Operands = equations.collect();
        Some(self.and(&equations))
    }
}
