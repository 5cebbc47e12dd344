//! That the recursion of a definition ends: some metric falls at every recursive call that is reached.

use resolvent_core::Definition;
use resolvent_logic::{Binder, Node, Op, SortKind, Term, Terms};

use crate::Reason;
use crate::path::Generator;
use crate::translate::View;

/// More guesses than this would only slow the prover down; `decreasing` names the right one.
const MAX_GUESSES: usize = 12;

impl Generator<'_> {
    /// `itself` is the definition's symbol, of which nothing is known yet, and `body` its value at
    /// `parameters`.
    pub fn prove_well_founded(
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
        let metrics = if written.is_empty() {
            guesses(terms, itself, parameters, body)
        } else {
            vec![written]
        };
        let choices: Vec<_> = metrics
            .iter()
            .map(|metric| Descent { terms, itself, parameters, metric }.holds_in(body))
            .collect();
        // One metric must serve for all arguments.
        let everywhere = |&falls: &Term| {
            let claim = terms.implies(domain, falls);
            terms.for_all(parameters, claim)
        };
        let choices = if definition.decreasing.is_empty() {
            choices.iter().map(everywhere).collect()
        } else {
            choices
        };
        let claim = terms.or(choices);
        match definition.decreasing.first() {
            Some(clause) => {
                self.prove(claim, Reason::WellFounded, definition.site, Some(clause.site))
            }
            None => self.aside(|this| {
                // The parameters are bound in the claim, so their values say nothing.
                this.path.history = None;
                this.prove(claim, Reason::HasMetric, definition.site, None)
            }),
        }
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
                let index = self.terms.declare("i", resolvent_logic::Sort::INTEGER);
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
            Node::Bind(_, sorts, _) => {
                let variables: Vec<_> =
                    sorts.iter().map(|&sort| self.terms.declare("x", sort)).collect();
                let body = self.terms.instantiate(term, &variables);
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
        let zero = self.terms.integer(0);
        let mut parts: Vec<_> =
            self.metric.iter().map(|&part| self.terms.op(Op::LessEqual, &[zero, part])).collect();
        parts.push(is_below(self.terms, &after, self.metric));
        self.terms.and(parts)
    }
}

/// That `after` comes before `before` in lexicographic order, on the parts that both have.
pub(crate) fn is_below(terms: &mut Terms, after: &[Term], before: &[Term]) -> Term {
    let below = after.iter().zip(before).rfold(None, |later, (&after, &before)| {
        let smaller = terms.op(Op::Less, &[after, before]);
        Some(later.map_or(smaller, |later| {
            let same = terms.equal(after, before);
            let tie = terms.and([same, later]);
            terms.or([smaller, tie])
        }))
    });
    below.unwrap_or(Term::FALSE)
}
