//! The text of an operator on its operands.

use std::fmt;

use super::shape::Shape;
use super::{MOST_NODES, Printer, display_integer};
use crate::notation::{CALLED, Level};
use crate::{Constructor, Node, Op, Sort, Term};

impl<'a> Printer<'a, '_> {
    pub(super) fn conjunction(&mut self, mut parts: &[Term]) -> fmt::Result {
        while let [first, rest @ ..] = parts {
            let is_nested = self.terms.operands_of(Op::And, *first).is_some();
            self.term(*first, if is_nested { Level::Junction } else { Level::Relation })?;
            parts = rest;
            if let Some((sign, right)) = rest.first().and_then(|&next| self.chained(*first, next)) {
                self.text(sign)?;
                self.term(right, Level::Sum)?;
                parts = &rest[1..];
            }
            if parts.is_empty() || self.nodes > MOST_NODES + 1 {
                break;
            }
            self.text(" and ")?;
        }
        Ok(())
    }

    pub(super) fn infix(
        &mut self,
        op: Option<Op>,
        sign: &str,
        level: Level,
        terms: &[Term],
    ) -> fmt::Result {
        use Op::*;
        for (index, &operand) in terms.iter().enumerate() {
            if index > 0 {
                if self.nodes > MOST_NODES + 1 {
                    break;
                }
                if let (Some(Add), Some(value)) = (op, self.negative_literal(operand)) {
                    write!(self.out, " - {}", display_integer(&-value))?;
                    continue;
                }
                write!(self.out, " {} ", self.terms.notation.spell(sign))?;
            }
            let inner = match self.shape(operand) {
                Shape::Infix(inner, ..) => inner,
                Shape::Other(_) => None,
            };
            let needs_none = match (op, inner) {
                (Some(Or | Add | Concatenate | Union | Intersection), _) if op == inner => true,
                (Some(Add | Subtract), Some(Add | Subtract)) => index == 0,
                (Some(Multiply | Divide), Some(Multiply)) => index == 0,
                _ => false,
            };
            let wanted = match level {
                _ if needs_none => level,
                Level::Power => Level::Primary,
                _ => level.tighter(),
            };
            // `not a = b` and `a - -b` are read wrongly too easily.
            let is_prefix = matches!(self.shape(operand), Shape::Other(Level::Prefix));
            let is_formula = self.terms.sort_of(operand) == Sort::BOOLEAN;
            let misleads = match level {
                Level::Relation => is_formula,
                Level::Sum | Level::Product => index > 0,
                _ => false,
            };
            self.term(operand, if is_prefix && misleads { Level::Primary } else { wanted })?;
        }
        Ok(())
    }

    pub(super) fn operator(&mut self, op: Op, operands: &[Term]) -> fmt::Result {
        match (op, operands) {
            (Op::And | Op::Or, _) => write!(self.out, "{}", op == Op::And),
            (Op::Not, &[inner]) => self.between("not ", inner, Level::Primary, ""),
            (Op::Negate, &[inner]) => self.between("-", inner, Level::Primary, ""),
            (Op::IfThenElse, &[condition, yes, no]) => {
                self.between("if ", condition, Level::Junction, " then ")?;
                self.between("", yes, Level::Junction, " else ")?;
                let continues = self.terms.operands_of(op, no).is_some();
                self.term(no, if continues { Level::Quantifier } else { Level::Junction })
            }
            (Op::Length | Op::Absolute, &[inner]) if self.touches_bar(inner) => {
                self.between("|(", inner, Level::Quantifier, ")|")
            }
            (Op::Length | Op::Absolute, &[inner]) => self.between("|", inner, Level::Sum, "|"),
            (Op::Cardinality | Op::MultisetSize, &[inner]) => {
                let bars = self.terms.notation.spell("||");
                self.between(bars, inner, Level::Sum, bars)
            }
            (Op::Part, &[start, finish, string]) if self.is_ohio_state() => {
                self.text("substring")?;
                self.arguments(&[string, start, finish], &[])
            }
            (Op::Size, &[inner]) if self.is_source => self.between("||", inner, Level::Sum, "||"),
            (Op::Record(_), _) if self.is_source => self.arguments(operands, &[]),
            (Op::Update, &[function, index, value]) if self.is_source => {
                let (name, sort) = (format!("at_{}", self.depth), self.terms.sort_of(index));
                write!(
                    self.out,
                    "(lambda({name}: {}).(if {name} = ",
                    self.terms.display_sort(sort)
                )?;
                self.between("", index, Level::Sum, " then ")?;
                self.between("", value, Level::Junction, " else ")?;
                self.between("", function, Level::Primary, &format!("({name})))"))
            }
            (Op::EmptyString(_), _) => self.spelled("Empty_String"),
            (Op::EmptySet(_), _) => self.spelled("Empty_Set"),
            (Op::UnitString, &[entry]) => self.between("<", entry, Level::Sum, ">"),
            (Op::Singleton, &[member]) => self.between("{", member, Level::Quantifier, "}"),
            (Op::Apply, [function, arguments @ ..]) => {
                self.term(*function, Level::Primary)?;
                self.arguments(arguments, &[])
            }
            (Op::Update, &[function, index, value]) => {
                self.term(function, Level::Primary)?;
                self.between("[", index, Level::Junction, " := ")?;
                self.between("", value, Level::Quantifier, "]")
            }
            (Op::Record(sort), _) => {
                self.arguments(operands, self.terms.fields(sort).unwrap_or_default())
            }
            (Op::Field(index), &[record]) => {
                let fields = self.terms.fields(self.terms.sort_of(record)).unwrap_or_default();
                self.between("", record, Level::Primary, ".")?;
                self.text(&fields[index as usize].0)
            }
            (Op::Construct(data, index), _) => {
                self.text(&self.constructor(data, index).name)?;
                if operands.is_empty() { Ok(()) } else { self.arguments(operands, &[]) }
            }
            (Op::IsConstructor(index), &[value]) => {
                write!(self.out, "Is_{}", self.constructor(self.terms.sort_of(value), index).name)?;
                self.arguments(operands, &[])
            }
            (Op::Select(index, field), &[value]) => {
                self.between("", value, Level::Primary, ".")?;
                self.text(
                    &self.constructor(self.terms.sort_of(value), index).fields[field as usize].0,
                )
            }
            _ => {
                let called = CALLED.iter().find(|entry| entry.0 == op);
                self.spelled(called.expect("every operator has a notation").1)?;
                self.arguments(operands, &[])
            }
        }
    }

    fn constructor(&self, data: Sort, index: u32) -> &'a Constructor {
        self.terms.constructor(data, index).expect("terms are well sorted")
    }

    fn arguments(&mut self, arguments: &[Term], labels: &[(String, Sort)]) -> fmt::Result {
        self.text("(")?;
        for (index, &argument) in arguments.iter().enumerate() {
            self.text(if index == 0 { "" } else { ", " })?;
            if let Some((label, _)) = labels.get(index) {
                write!(self.out, "{label}: ")?;
            }
            let has_comma = matches!(self.shape(argument), Shape::Other(Level::Quantifier))
                && matches!(self.terms.node(argument), Node::Bind(..));
            self.term(argument, if has_comma { Level::Implication } else { Level::Quantifier })?;
        }
        self.text(")")
    }
}
