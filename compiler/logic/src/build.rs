//! Constructors that drop trivial parts, and otherwise keep a formula as it was written.

use smallvec::SmallVec;

use crate::{Binder, Node, Op, Term, Terms};

impl Terms {
    pub fn not(&mut self, formula: Term) -> Term {
        match (formula, self.operands_of(Op::Not, formula)) {
            (Term::TRUE, _) => Term::FALSE,
            (Term::FALSE, _) => Term::TRUE,
            (_, Some(&[inner])) => inner,
            _ => self.op(Op::Not, &[formula]),
        }
    }

    pub fn and(&mut self, parts: impl IntoIterator<Item = Term>) -> Term {
        self.junction(Op::And, Term::TRUE, parts)
    }

    pub fn or(&mut self, parts: impl IntoIterator<Item = Term>) -> Term {
        self.junction(Op::Or, Term::FALSE, parts)
    }

    fn junction(&mut self, op: Op, neutral: Term, parts: impl IntoIterator<Item = Term>) -> Term {
        let mut kept = SmallVec::new();
        for part in parts.into_iter().filter(|&part| part != neutral) {
            kept.extend_from_slice(self.operands_of(op, part).unwrap_or(&[part]));
        }
        match kept[..] {
            [] => neutral,
            [only] => only,
            _ => self.intern(Node::Op(op, kept)),
        }
    }

    /// The operands of a conjunction; any other formula is its own only conjunct.
    pub fn conjuncts(&self, formula: Term) -> Vec<Term> {
        match self.operands_of(Op::And, formula) {
            Some(parts) => parts.iter().flat_map(|&part| self.conjuncts(part)).collect(),
            None if formula == Term::TRUE => Vec::new(),
            None => vec![formula],
        }
    }

    /// `goal`, and what is left of it after each `For all` and each premise that it starts with.
    pub fn head(&self, goal: Term) -> impl Iterator<Item = Term> {
        std::iter::successors(Some(goal), |&part| match self.node(part) {
            Node::Bind(Binder::ForAll, _, body) => Some(*body),
            _ => Some(self.operands_of(Op::Implies, part)?[1]),
        })
    }

    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        if premise == Term::TRUE || conclusion == Term::TRUE {
            conclusion
        } else {
            self.op(Op::Implies, &[premise, conclusion])
        }
    }

    pub fn equal(&mut self, left: Term, right: Term) -> Term {
        self.op(Op::Equal, &[left, right])
    }

    pub fn if_then_else(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        match (condition, yes, no) {
            (Term::TRUE, ..) => yes,
            (Term::FALSE, ..) => no,
            _ if yes == no => yes,
            (_, _, Term::FALSE) => self.and([condition, yes]),
            (_, Term::TRUE, _) => self.or([condition, no]),
            _ => self.op(Op::IfThenElse, &[condition, yes, no]),
        }
    }

    pub fn for_all(&mut self, variables: &[Term], body: Term) -> Term {
        if body == Term::TRUE { body } else { self.bind(Binder::ForAll, variables, body) }
    }

    /// Applies a closed function; a lambda is opened at once. With no arguments it is `function`.
    pub fn apply(&mut self, function: Term, arguments: &[Term]) -> Term {
        match self.node(function) {
            _ if arguments.is_empty() => function,
            Node::Bind(Binder::Lambda, ..) => self.instantiate(function, arguments),
            _ => self
                .intern(Node::Op(Op::Apply, [function].iter().chain(arguments).copied().collect())),
        }
    }

    pub fn field(&mut self, record: Term, index: usize) -> Term {
        match self.node(record) {
            Node::Op(Op::Record(_), fields) => fields[index],
            _ => self.op(Op::Field(index as u32), &[record]),
        }
    }
}
