//! Intervals that a word is known to lie in, and how operators act on them.

use super::{Division, Operator, Relation, Width};

/// Both ends are included, and it is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const FULL: Range = Range { low: i64::MIN, high: i64::MAX };
    pub const BOOLEAN: Range = Range { low: 0, high: 1 };

    pub fn point(value: i64) -> Range {
        Range { low: value, high: value }
    }

    /// The words between two numbers. Code in which there are none is never reached.
    pub fn clipped(low: i128, high: i128) -> Range {
        let clip = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Range { low: clip(low), high: clip(high.max(low)) }
    }

    pub fn of_width(width: Width) -> Range {
        match width {
            Width::Boolean => Range::BOOLEAN,
            Width::Character => Range { low: 0, high: char::MAX as i64 },
            Width::Full | Width::Pair => Range::FULL,
        }
    }

    pub fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The greatest distance from 0.
    pub fn magnitude(self) -> u64 {
        self.low.unsigned_abs().max(self.high.unsigned_abs())
    }

    pub fn union(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn intersection(self, other: Range) -> Range {
        Range::clipped(self.low.max(other.low).into(), self.high.min(other.high).into())
    }

    /// The part of this range that can stand in `relation` to a word of `other`.
    pub fn such_that(self, relation: Relation, other: Range) -> Range {
        let ((mut low, mut high), (least, most)) = (self.ends(), other.ends());
        let gap = i128::from(!relation.equal);
        if !relation.greater || other.constant() == Some(self.high) {
            high = high.min(most - gap);
        }
        if !relation.less || other.constant() == Some(self.low) {
            low = low.max(least + gap);
        }
        Range::clipped(low, high)
    }

    pub fn after(operator: Operator, left: Range, right: Range) -> Range {
        let ((a, b), (c, d)) = (left.ends(), right.ends());
        let (low, high) = match operator {
            Operator::Add | Operator::AddOverflows => (a + c, b + d),
            Operator::Subtract | Operator::SubtractOverflows => (a - d, b - c),
            Operator::Multiply | Operator::MultiplyOverflows => hull([a * c, a * d, b * c, b * d]),
            Operator::And | Operator::Or => {
                let (a, b, c, d) = (a.max(0), b.min(1), c.max(0), d.min(1));
                if operator == Operator::And { (a & c, b & d) } else { (a | c, b | d) }
            }
            Operator::Compare(relation) => {
                let can_hold = |relation: Relation| {
                    relation.less && a < d
                        || relation.equal && a <= d && c <= b
                        || relation.greater && b > c
                };
                ((!can_hold(relation.negated())).into(), can_hold(relation).into())
            }
        };
        let result = Range::clipped(low, high);
        match operator {
            Operator::AddOverflows | Operator::SubtractOverflows | Operator::MultiplyOverflows => {
                Range { low: 0, high: (result.ends() != (low, high)).into() }
            }
            _ => result,
        }
    }

    pub fn after_division(division: Division, dividend: Range, divisor: Range) -> Range {
        let ((a, b), (c, d)) = (dividend.ends(), divisor.ends());
        let most = i128::from(divisor.magnitude().max(1)) - 1;
        let (low, high) = match division {
            Division::Quotient if c > 0 || d < 0 => hull([a / c, a / d, b / c, b / d]),
            Division::Quotient if c == 0 => (a.min(0), b.max(0)),
            Division::Quotient => hull([a, -a, b, -b]),
            Division::Modulo if a < 0 => (0, most),
            Division::Modulo | Division::Remainder => (a.clamp(-most, 0), b.clamp(0, most)),
        };
        Range::clipped(low, high)
    }

    pub fn ends(self) -> (i128, i128) {
        (self.low.into(), self.high.into())
    }
}

fn hull(ends: [i128; 4]) -> (i128, i128) {
    ends.into_iter().fold((i128::MAX, i128::MIN), |(low, high), end| (low.min(end), high.max(end)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLES: [i64; 9] = [i64::MIN, i64::MIN + 1, -3, -1, 0, 1, 2, i64::MAX - 1, i64::MAX];

    /// Each range between two samples, with each sample that lies in it.
    fn members() -> Vec<(Range, i64)> {
        let ranges = SAMPLES.into_iter().flat_map(|low| SAMPLES.map(|high| Range { low, high }));
        let pairs = ranges.flat_map(|range| SAMPLES.map(|value| (range, value)));
        pairs.filter(|&(range, value)| contains(range, value)).collect()
    }

    fn contains(range: Range, value: i64) -> bool {
        (range.low..=range.high).contains(&value)
    }

    #[test]
    fn every_result_lies_in_the_range_worked_out_for_it() {
        use Operator::*;
        let relations = [Relation::LESS, Relation::EQUAL, Relation::LESS.reversed()];
        let relations = [relations, relations.map(Relation::negated)].concat();
        let mut operators =
            vec![Add, Subtract, Multiply, AddOverflows, SubtractOverflows, MultiplyOverflows];
        operators.extend(relations.iter().copied().map(Compare));
        let members = members();
        for (&(left, x), &(right, y)) in
            members.iter().flat_map(|left| members.iter().map(move |right| (left, right)))
        {
            for &operator in &operators {
                let range = Range::after(operator, left, right);
                let fits = operator.apply(x, y).is_none_or(|result| contains(range, result));
                assert!(fits, "{operator:?} of {x} in {left:?} and {y} in {right:?}");
            }
            for division in [Division::Quotient, Division::Remainder, Division::Modulo] {
                let range = Range::after_division(division, left, right);
                let fits = division.apply(x, y).is_none_or(|result| contains(range, result));
                assert!(fits, "{division:?} of {x} in {left:?} and {y} in {right:?}");
            }
            for &relation in relations.iter().filter(|relation| relation.holds(x.cmp(&y))) {
                let fits = contains(left.such_that(relation, right), x);
                assert!(fits, "{relation:?} of {x} in {left:?} and {y} in {right:?}");
            }
        }
    }
}
