//! That the recursion of a definition ends: some metric falls at every recursive call that is reached.

use resolvent_core::Definition;
use resolvent_logic::{Binder, Node, Op, Sort, SortKind, Term, Terms};

use crate::generator::Generator;
use crate::translate::View;
use crate::{Reason, metric};

/// More guesses than this would only slow the prover down; `decreasing` names the right one.
const MAX_GUESSES: usize = 12;

impl Generator<'_> {
    /// `itself` is the definition's symbol, of which nothing is known yet, and `body` its value at
    /// `parameters`.
    pub(super) fn prove_well_founded(
        &mut self,
        definition: &Definition,
        itself: Term,
        parameters: &[Term],
        domain: Term,
        body: Term,
    ) {
        let written = definition.decreasing.iter().map(|clause| {
            self.logic.math(&clause.math, View::closed(None), &mut parameters.to_vec())
        });
        let written: Vec<_> = written.collect();
        let terms = self.terms();
        if let Some(clause) = definition.decreasing.first() {
            let claim = Descent { terms, itself, parameters, metric: &written }.holds_in(body);
            return self.prove(claim, Reason::WellFounded, definition.site, Some(clause.site));
        }
        // One metric must serve for all arguments.
        let choices = guesses(terms, itself, parameters, body).into_iter().map(|metric| {
            let falls = Descent { terms, itself, parameters, metric: &metric }.holds_in(body);
            let claim = terms.implies(domain, falls);
            terms.for_all(parameters, claim)
        });
        let choices: Vec<_> = choices.collect();
        let claim = terms.or(choices);
        self.aside(|this| {
            // The parameters are bound in the claim, so their values say nothing.
            this.path.history = None;
            this.prove(claim, Reason::HasMetric, definition.site, None)
        });
    }
}

/// The size of each parameter, the gap between the sides of each comparison, and all sizes in order.
fn guesses(terms: &mut Terms, itself: Term, parameters: &[Term], body: Term) -> Vec<Vec<Term>> {
    let size = |&parameter: &Term| match terms.kind(terms.sort_of(parameter)) {
        SortKind::Integer => Some(parameter),
        SortKind::String(_) => Some(terms.op(Op::Length, &[parameter])),
        SortKind::Set(_) => Some(terms.op(Op::Cardinality, &[parameter])),
        SortKind::Multiset(_) => Some(terms.op(Op::MultisetSize, &[parameter])),
        SortKind::Data { .. } => Some(terms.op(Op::Size, &[parameter])),
        _ => None,
    };
    let sizes: Vec<_> = parameters.iter().filter_map(size).collect();
    let mut metrics: indexmap::IndexSet<_> = sizes.iter().map(|&size| vec![size]).collect();
    let (mut pending, mut seen) = (vec![body], rustc_hash::FxHashSet::default());
    while let Some(term) = pending.pop() {
        if let Node::Op(Op::Less | Op::LessEqual | Op::Equal, sides) = terms.node(term).clone()
            && *terms.kind(terms.sort_of(sides[0])) == SortKind::Integer
            && terms.is_closed(term)
            && !terms.mentions(term, itself)
        {
            metrics.extend(
                [[sides[0], sides[1]], [sides[1], sides[0]]]
                    .map(|sides| vec![terms.op(Op::Subtract, &sides)]),
            );
        }
        pending.extend(terms.children(term).iter().rev().filter(|&&child| seen.insert(child)));
    }
    metrics.into_iter().take(MAX_GUESSES).chain((sizes.len() > 1).then_some(sizes)).collect()
}

struct Descent<'a> {
    terms: &'a mut Terms,
    itself: Term,
    parameters: &'a [Term],
    metric: &'a [Term],
}

impl Descent<'_> {
    /// That the metric falls at each recursive call on which the value of `term` can depend.
    fn holds_in(&mut self, term: Term) -> Term {
        if !self.terms.mentions(term, self.itself) {
            return Term::TRUE;
        }
        let parts = match self.terms.node(term).clone() {
            Node::Op(Op::Apply, operands) if operands[0] == self.itself => {
                let mut parts: Vec<_> =
                    operands[1..].iter().map(|&argument| self.holds_in(argument)).collect();
                parts.push(self.falls(&operands[1..]));
                parts
            }
            Node::Op(Op::IfThenElse, operands) => {
                let otherwise = self.terms.not(operands[0]);
                vec![
                    self.holds_in(operands[0]),
                    self.holds_under(operands[0], operands[1]),
                    self.holds_under(otherwise, operands[2]),
                ]
            }
            Node::Op(op @ (Op::And | Op::Or | Op::Implies), operands) => {
                let mut reached = Term::TRUE;
                let parts = operands.iter().map(|&operand| {
                    let part = self.holds_under(reached, operand);
                    let goes_on = if op == Op::Or { self.terms.not(operand) } else { operand };
                    reached = self.terms.and([reached, goes_on]);
                    part
                });
                parts.collect()
            }
            Node::Op(Op::SumRange | Op::ConcatenateRange, operands)
                if matches!(self.terms.node(operands[2]), Node::Bind(..)) =>
            {
                let index = self.terms.declare("i", Sort::INTEGER);
                let bounds = [
                    self.terms.op(Op::LessEqual, &[operands[0], index]),
                    self.terms.op(Op::LessEqual, &[index, operands[1]]),
                ];
                let (is_inside, summand) =
                    (self.terms.and(bounds), self.terms.apply(operands[2], &[index]));
                let inside = self.holds_under(is_inside, summand);
                vec![
                    self.holds_in(operands[0]),
                    self.holds_in(operands[1]),
                    self.terms.for_all(&[index], inside),
                ]
            }
            Node::Op(_, operands) => {
                operands.iter().map(|&operand| self.holds_in(operand)).collect()
            }
            Node::Bind(..) => {
                let (variables, body) = self.terms.open(term);
                let inside = self.holds_in(body);
                vec![self.terms.bind(Binder::ForAll, &variables, inside)]
            }
            // The definition itself, as a value that could be applied to anything.
            _ => vec![Term::FALSE],
        };
        self.terms.and(parts)
    }

    fn holds_under(&mut self, condition: Term, term: Term) -> Term {
        let holds = self.holds_in(term);
        self.terms.implies(condition, holds)
    }

    fn falls(&mut self, arguments: &[Term]) -> Term {
        let at_call = |part| {
            self.parameters
                .iter()
                .position(|&parameter| parameter == part)
                .map(|index| arguments[index])
        };
        let after: Vec<_> =
            self.metric.iter().map(|&part| self.terms.replace(part, at_call)).collect();
        let mut parts: Vec<_> =
            self.metric.iter().map(|&part| metric::is_not_negative(self.terms, part)).collect();
        parts.push(metric::falls(self.terms, self.metric, &after));
        self.terms.and(parts)
    }
}
