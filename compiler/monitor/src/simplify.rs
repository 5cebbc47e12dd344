//! Rewrites a claim so that it looks at no more than it must.
//!
//! The length of a stack, seen through its correspondence, becomes its count. The claim then takes
//! constant time, needs no copy of the array, and can be decided by machine code.

use resolvent_logic::{Binder, Meaning, Node, Op, Sort, Term, Terms};
use rustc_hash::FxHashMap;

/// Past this many steps, the rest of a claim is left as it is.
const MOST_STEPS: u32 = 5000;

#[derive(Default)]
pub struct Simplifier {
    done: FxHashMap<Term, Term>,
    /// For each definition, what it is outside its domain.
    elsewhere: FxHashMap<Term, Term>,
}

impl Simplifier {
    pub fn simplify(&mut self, terms: &mut Terms, term: Term) -> Term {
        Pass { terms, memory: self, steps: 0 }.term(term)
    }
}

/// Every term here is closed: a binder is opened with new symbols.
struct Pass<'a> {
    terms: &'a mut Terms,
    memory: &'a mut Simplifier,
    steps: u32,
}

impl Pass<'_> {
    fn term(&mut self, term: Term) -> Term {
        if let Some(&known) = self.memory.done.get(&term) {
            return known;
        }
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return term;
        }
        let simple = match self.terms.node(term).clone() {
            Node::Symbol(symbol) => match self.terms.symbol(symbol).meaning {
                Meaning::Defined(it) if it.domain == Term::TRUE && !it.recursive => {
                    self.term(it.body)
                }
                _ => term,
            },
            Node::Op(op, operands) => {
                let operands: Vec<_> = operands.iter().map(|&operand| self.term(operand)).collect();
                self.op(op, &operands)
            }
            Node::Bind(binder, ..) => {
                let (variables, body) = self.terms.open(term);
                let body = self.term(body);
                self.terms.bind(binder, &variables, body)
            }
            _ => term,
        };
        self.memory.done.extend([(term, simple), (simple, simple)]);
        simple
    }

    /// The operands are simple already.
    fn op(&mut self, op: Op, operands: &[Term]) -> Term {
        let rewritten = match (op, operands) {
            (Op::Not, &[inner]) => Some(self.terms.not(inner)),
            (Op::And, _) => Some(self.terms.and(operands.iter().copied())),
            (Op::Implies, &[premise, conclusion]) => Some(self.terms.implies(premise, conclusion)),
            (Op::IfThenElse, &[test, yes, no]) => Some(self.terms.if_then_else(test, yes, no)),
            (Op::Equal, &[left, right]) => self.equal(left, right),
            (Op::Apply | Op::Field(_) | Op::Length, &[subject, ref rest @ ..]) => {
                self.observe(op, subject, rest)
            }
            _ => None,
        };
        rewritten.unwrap_or_else(|| self.terms.op(op, operands))
    }

    fn observe(&mut self, op: Op, subject: Term, rest: &[Term]) -> Option<Term> {
        if let Some([test, yes, no]) = self.cases(subject) {
            self.steps += 1;
            (self.steps <= MOST_STEPS).then_some(())?;
            let [yes, no] = [yes, no].map(|case| self.op(op, &[&[case], rest].concat()));
            return Some(self.terms.if_then_else(test, yes, no));
        }
        match op {
            Op::Field(index) => Some(self.terms.field(subject, index as usize)),
            Op::Length => self.length(subject),
            _ => self.apply(subject, rest),
        }
    }

    fn apply(&mut self, function: Term, arguments: &[Term]) -> Option<Term> {
        let Some(symbol) = self.terms.as_symbol(function) else {
            let is_lambda = matches!(self.terms.node(function), Node::Bind(Binder::Lambda, ..));
            let applied = is_lambda.then(|| self.terms.instantiate(function, arguments))?;
            return Some(self.term(applied));
        };
        let info = self.terms.symbol(symbol).clone();
        let definition = match info.meaning {
            Meaning::Defined(it) if !it.recursive && it.domain != Term::TRUE => it,
            _ => return None,
        };
        let [domain, body] =
            [definition.domain, definition.body].map(|part| self.apply(part, arguments));
        let elsewhere = *self.memory.elsewhere.entry(function).or_insert_with(|| {
            let symbol = self.terms.declare(info.name, info.sort);
            self.terms.set_meaning(symbol, Meaning::Unspecified);
            symbol
        });
        let elsewhere = self.terms.apply(elsewhere, arguments);
        Some(self.terms.if_then_else(domain?, body?, elsewhere))
    }

    fn length(&mut self, string: Term) -> Option<Term> {
        let (op, operands) = self.terms.as_op(string).map(|(op, all)| (op, all.to_vec()))?;
        let [zero, one] = [0, 1].map(|number| self.terms.integer(number));
        Some(match (op, &operands[..]) {
            (Op::EmptyString(_), _) => zero,
            (Op::UnitString, _) => one,
            (Op::Reverse, _) => self.op(Op::Length, &operands),
            (Op::Concatenate, &[left, right]) => {
                let lengths = [left, right].map(|part| self.op(Op::Length, &[part]));
                self.terms.op(Op::Add, &lengths)
            }
            (Op::ConcatenateRange, &[first, last, pieces]) => {
                let index = self.terms.declare("i", Sort::INTEGER);
                let piece = self.op(Op::Apply, &[pieces, index]);
                (self.op(Op::Length, &[piece]) == one).then_some(())?;
                let span = self.terms.op(Op::Subtract, &[last, first]);
                let count = self.terms.op(Op::Add, &[span, one]);
                let has_any = self.terms.op(Op::LessEqual, &[first, last]);
                self.terms.if_then_else(has_any, count, zero)
            }
            _ => return None,
        })
    }

    fn equal(&mut self, left: Term, right: Term) -> Option<Term> {
        if left == right {
            return Some(Term::TRUE);
        }
        for (string, other) in [(left, right), (right, left)] {
            if let Some((Op::EmptyString(_), _)) = self.terms.as_op(other) {
                let sides = [self.op(Op::Length, &[string]), self.terms.integer(0)];
                return Some(self.op(Op::Equal, &sides));
            }
        }
        // Two arrays of one type are the same outside their bounds.
        if let (Some([test, yes, no]), Some([other_test, other_yes, other_no])) =
            (self.cases(left), self.cases(right))
            && (test, no) == (other_test, other_no)
        {
            let same = self.op(Op::Equal, &[yes, other_yes]);
            return Some(self.terms.implies(test, same));
        }
        match (self.terms.node(left).clone(), self.terms.node(right).clone()) {
            (Node::Op(Op::Record(_), left), Node::Op(Op::Record(_), right)) => {
                let fields = left.into_iter().zip(right);
                let fields: Vec<_> = fields.map(|(x, y)| self.op(Op::Equal, &[x, y])).collect();
                Some(self.terms.and(fields))
            }
            (Node::Bind(Binder::Lambda, ..), Node::Bind(Binder::Lambda, ..)) => {
                let (variables, _) = self.terms.open(left);
                let sides = [self.apply(left, &variables)?, self.apply(right, &variables)?];
                let same = self.op(Op::Equal, &sides);
                Some(self.terms.for_all(&variables, same))
            }
            _ => None,
        }
    }

    fn cases(&self, term: Term) -> Option<[Term; 3]> {
        self.terms.operands_of(Op::IfThenElse, term)?.try_into().ok()
    }
}
