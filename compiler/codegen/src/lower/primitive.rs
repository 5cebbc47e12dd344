//! The code of the built-in operations, with their safety checks.

use resolvent_core::{Primitive, Scalar, Site};
use resolvent_runtime::Routine;

use super::Result;
use super::builder::Builder;
use super::lifetime::initial_word;
use super::place::Location;
use crate::ir::{Division, Expression, Operand, Operator, Range, Relation};

const OVERFLOW: &str = "the result does not fit in an Integer";

pub struct Given {
    pub location: Location,
    /// It is given to `evaluates`, so the primitive must finalize it.
    pub is_moved: bool,
}

/// What a primitive computes from words of type `W`.
pub enum Formula<W> {
    Word(W),
    Binary(Operator, W, W),
    Divide(Division, W, W),
    Power(W, W),
}

/// `None` for a primitive that does more than compute. No operand may be text.
pub fn formula<W: Copy + From<i64>>(primitive: Primitive, words: &[W]) -> Option<Formula<W>> {
    use Formula::*;
    let binary = |operator| Binary(operator, words[0], words[1]);
    let divide = |division| Divide(division, words[0], words[1]);
    let with = |operator, constant: i64| Binary(operator, words[0], constant.into());
    Some(match primitive {
        Primitive::True => Word(1.into()),
        Primitive::False => Word(0.into()),
        Primitive::MaxInt => Word(i64::MAX.into()),
        Primitive::MinInt => Word(i64::MIN.into()),
        Primitive::Replica(_) | Primitive::CharacterCode => Word(words[0]),
        Primitive::Not | Primitive::IsZero => with(Operator::EQUAL, 0),
        Primitive::IsNotZero => with(Operator::Compare(Relation::EQUAL.negated()), 0),
        Primitive::And => binary(Operator::And),
        Primitive::Or => binary(Operator::Or),
        Primitive::Compare(_, comparison) => binary(Operator::Compare(comparison.into())),
        Primitive::Increment => with(Operator::Add, 1),
        Primitive::Decrement => with(Operator::Subtract, 1),
        Primitive::Sum => binary(Operator::Add),
        Primitive::Difference => binary(Operator::Subtract),
        Primitive::Product => binary(Operator::Multiply),
        Primitive::Negate => Binary(Operator::Subtract, 0.into(), words[0]),
        Primitive::Quotient | Primitive::Divide => divide(Division::Quotient),
        Primitive::Rem => divide(Division::Remainder),
        Primitive::Mod => divide(Division::Modulo),
        Primitive::Power => Power(words[0], words[1]),
        _ => return None,
    })
}

impl Builder<'_, '_> {
    pub fn primitive(
        &mut self,
        primitive: Primitive,
        given: &[Given],
        result: Option<&Location>,
        site: Site,
    ) -> Result {
        let words: Vec<Operand> = given.iter().map(|given| self.word(&given.location)).collect();
        if primitive == Primitive::Merger {
            // It takes over its texts, so that it can append in place.
            for (_, &text) in given.iter().zip(&words).filter(|(given, _)| !given.is_moved) {
                self.perform(Routine::RetainText, &[text]);
            }
        }
        if let Some(value) = self.primitive_value(primitive, &words, site) {
            // An operation with no result puts its value in its last argument.
            let target = result.unwrap_or_else(|| &given[given.len() - 1].location);
            if let Primitive::Read(scalar) | Primitive::Clear(scalar) = primitive {
                self.finalize_scalar(scalar, target);
            }
            self.write(target.cells[0], value);
        }
        let mut moved =
            given.iter().filter(|given| given.is_moved && primitive != Primitive::Merger);
        moved.try_for_each(|given| self.finalize(&given.location))
    }

    fn primitive_value(
        &mut self,
        primitive: Primitive,
        words: &[Operand],
        site: Site,
    ) -> Option<Operand> {
        let routine = match primitive {
            Primitive::Clear(scalar) => return Some(initial_word(scalar)),
            Primitive::Replica(Scalar::Text) => {
                self.perform(Routine::RetainText, words);
                return Some(words[0]);
            }
            Primitive::Compare(Scalar::Text, comparison) => {
                let order = self.request(Routine::CompareTexts, words);
                return Some(self.binary(Operator::Compare(comparison.into()), order, 0.into()));
            }
            Primitive::TextLength => return Some(self.request(Routine::TextLength, words)),
            Primitive::Merger => return Some(self.request(Routine::MergeTexts, words)),
            Primitive::Write(scalar) | Primitive::WriteLine(scalar) => {
                let ends_line = i64::from(primitive == Primitive::WriteLine(scalar));
                self.perform(reader_and_writer(scalar).1, &[words[0], ends_line.into()]);
                return None;
            }
            Primitive::Read(scalar) => {
                let site = self.lowering.statics.site(Some(site));
                return Some(self.request(reader_and_writer(scalar).0, &[site]));
            }
            Primitive::OpenInput => Routine::OpenInput,
            Primitive::ReadLine => Routine::ReadFileLine,
            Primitive::CloseInput => Routine::CloseInput,
            Primitive::OpenOutput => Routine::OpenOutput,
            Primitive::WriteText => Routine::WriteFileText,
            Primitive::CloseOutput => Routine::CloseOutput,
            _ => {
                let formula = formula(primitive, words).expect("the rest only compute");
                return Some(self.formula_value(formula, site));
            }
        };
        let arguments = [words, &[self.lowering.statics.site(Some(site))]].concat();
        if routine.has_result() {
            return Some(self.request(routine, &arguments));
        }
        self.perform(routine, &arguments);
        None
    }

    fn formula_value(&mut self, formula: Formula<Operand>, site: Site) -> Operand {
        if self.lowering.safety_checks {
            self.check_formula(&formula, site);
        }
        match formula {
            Formula::Word(word) => word,
            Formula::Binary(operator, left, right) => self.binary(operator, left, right),
            Formula::Divide(division, left, right) => {
                self.compute(Expression::Divide(division, [left, right], [Range::FULL; 2])).into()
            }
            Formula::Power(base, exponent) => self.request(Routine::Power, &[base, exponent]),
        }
    }

    fn check_formula(&mut self, formula: &Formula<Operand>, site: Site) {
        match *formula {
            Formula::Word(_) => {}
            Formula::Binary(operator, left, right) => {
                if let Some(test) = operator.overflow_test() {
                    let overflows = self.binary(test, left, right);
                    self.stop_if(overflows, OVERFLOW, site);
                }
            }
            Formula::Divide(division, dividend, divisor) => {
                let is_zero = self.binary(Operator::EQUAL, divisor, 0.into());
                self.stop_if(is_zero, "the divisor is zero", site);
                if division == Division::Quotient {
                    let negates = self.binary(Operator::EQUAL, divisor, (-1).into());
                    let is_least = self.binary(Operator::EQUAL, dividend, i64::MIN.into());
                    let overflows = self.binary(Operator::And, negates, is_least);
                    self.stop_if(overflows, OVERFLOW, site);
                }
            }
            Formula::Power(base, exponent) => {
                let is_negative = self.binary(Operator::LESS, exponent, 0.into());
                self.stop_if(is_negative, "the exponent is negative", site);
                let overflows = self.request(Routine::PowerOverflows, &[base, exponent]);
                self.stop_if(overflows, OVERFLOW, site);
            }
        }
    }
}

fn reader_and_writer(scalar: Scalar) -> (Routine, Routine) {
    match scalar {
        Scalar::Integer => (Routine::ReadInteger, Routine::WriteInteger),
        Scalar::Boolean => (Routine::ReadBoolean, Routine::WriteBoolean),
        Scalar::Character => (Routine::ReadCharacter, Routine::WriteCharacter),
        Scalar::Text => (Routine::ReadText, Routine::WriteText),
        Scalar::InputFile | Scalar::OutputFile => panic!("a file has no `Read` or `Write`"),
    }
}
