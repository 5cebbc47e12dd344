//! New values, a symbol for each field, and the equations that fix them.

use resolvent_logic::{self as logic, Op, Sort, Term};

use super::Translator;

impl Translator<'_> {
    /// The fields of a record that is written out, as the value of every record variable is.
    pub fn written_fields(&self, term: Term) -> Option<Vec<Term>> {
        matches!(self.problem.terms.node(term), logic::Node::Op(Op::Record(_), _))
            .then(|| self.problem.terms.children(term).to_vec())
    }

    /// Two records that are written out are compared field by field.
    pub fn equal(&mut self, left: Term, right: Term) -> Term {
        let Some((left, right)) = self.written_fields(left).zip(self.written_fields(right)) else {
            return self.terms().equal(left, right);
        };
        let fields: Vec<_> =
            left.into_iter().zip(right).map(|(left, right)| self.equal(left, right)).collect();
        self.terms().and(fields)
    }

    /// A new value of `sort`, with a symbol for each field if it is a record. The symbols are added
    /// to `leaves`.
    pub fn unknown(&mut self, name: &str, sort: Sort, leaves: &mut Vec<Term>) -> Term {
        let Some(fields) = self.problem.terms.fields(sort).map(<[_]>::to_vec) else {
            return *leaves.push_mut(self.terms().declare(name, sort));
        };
        let fields: Vec<_> = fields
            .iter()
            .map(|(field, sort)| self.unknown(&format!("{name}.{field}"), *sort, leaves))
            .collect();
        self.terms().op(Op::Record(sort), &fields)
    }

    /// A new value in the place of `value`. Each of its symbols joins `meant`, with the part of
    /// `value` that it stands for.
    pub(super) fn stand_in(&mut self, value: Term, meant: &mut Vec<(Term, Term)>) -> Term {
        let terms = self.terms();
        let sort = terms.sort_of(value);
        let Some(count) = terms.fields(sort).map(<[_]>::len) else {
            return meant.push_mut((terms.declare("x", sort), value)).0;
        };
        let fields: Vec<_> = (0..count).map(|index| terms.field(value, index)).collect();
        let fields: Vec<_> = fields.into_iter().map(|it| self.stand_in(it, meant)).collect();
        self.terms().op(Op::Record(sort), &fields)
    }

    /// Takes out of `facts` the equations that fix one of the `open` symbols in terms of none that
    /// are still open, and those symbols out of `open`. Each may use the ones before it.
    pub fn solve(&mut self, open: &mut Vec<Term>, facts: &mut Vec<Term>) -> Vec<(Term, Term)> {
        let (terms, mut solved) = (&self.problem.terms, Vec::new());
        loop {
            let known = solved.len();
            facts.retain(|&fact| {
                let sides =
                    match (terms.operands_of(Op::Equal, fact), terms.operands_of(Op::Not, fact)) {
                        (Some(&[left, right]), _) => [(left, right), (right, left)],
                        (_, Some(&[atom])) => [(atom, Term::FALSE); 2],
                        _ => [(fact, Term::TRUE); 2],
                    };
                let is_solution = |&(symbol, value): &(Term, Term)| {
                    open.contains(&symbol) && !terms.mentions_any(value, open)
                };
                let Some((symbol, value)) = sides.into_iter().find(is_solution) else {
                    return true;
                };
                open.retain(|&other| other != symbol);
                solved.push((symbol, value));
                false
            });
            if solved.len() == known || open.is_empty() {
                return solved;
            }
        }
    }

    /// `There exists`, over those of the symbols that no equation in `claim` fixes.
    pub fn exists(&mut self, mut open: Vec<Term>, claim: Term) -> Term {
        let mut parts = self.terms().conjuncts(claim);
        let solved = self.solve(&mut open, &mut parts);
        let rest = self.terms().and(parts);
        let rest = self.substitute(rest, &solved);
        open.retain(|&symbol| self.problem.terms.mentions(rest, symbol));
        self.terms().bind(logic::Binder::Exists, &open, rest)
    }

    pub fn substitute(&mut self, term: Term, solved: &[(Term, Term)]) -> Term {
        solved.iter().rfold(term, |term, &(symbol, value)| {
            self.terms().replace(term, |part| (part == symbol).then_some(value))
        })
    }
}
