//! Normal forms of sets, multisets, functions and records.

use resolvent_logic::{Binder, Node, Op, Term};

use super::{Normalizer, Operands};

impl Normalizer {
    pub(super) fn collection_op(&mut self, op: Op, operands: &[Term]) -> Option<Term> {
        match (op, operands) {
            (Op::IsIn, &[x, set]) => self.member(x, set),
            (Op::Union | Op::Intersection | Op::Without, &[a, b]) => self.set_operation(op, a, b),
            (Op::IsSubset, &[a, b]) => match self.parts(a) {
                _ if a == b => Some(Term::TRUE),
                Some((Op::EmptySet(_), _)) => Some(Term::TRUE),
                Some((Op::Singleton, x)) => Some(term!(self, (IsIn {x[0]} b))),
                _ => None,
            },
            (Op::Entries, &[string]) => self.entries(string),
            (Op::IsFinite, &[set]) => match self.parts(set)? {
                (Op::EmptySet(_) | Op::Singleton | Op::Entries, _) => Some(Term::TRUE),
                (Op::Union, sets) => {
                    Some(term!(self, (And (IsFinite {sets[0]}) (IsFinite {sets[1]}))))
                }
                _ => self.lift_conditional(op, operands, 0),
            },
            (Op::Cardinality, &[set]) => match self.parts(set)? {
                (Op::EmptySet(_), _) => Some(self.integer(0)),
                (Op::Singleton, _) => Some(self.integer(1)),
                _ => self.lift_conditional(op, operands, 0),
            },
            (Op::Multiplicity, &[x, multiset]) => match self.parts(multiset)? {
                (Op::MultisetOf, string) => Some(term!(self, (Occurrences x {string[0]}))),
                (kind @ (Op::MultisetSum | Op::MultisetWithout), both) => {
                    let [a, b] = [both[0], both[1]].map(|one| term!(self, (Multiplicity x one)));
                    Some(match kind {
                        Op::MultisetSum => term!(self, (Add a b)),
                        _ => term!(self, (IfThenElse (LessEqual b a) (Subtract a b) 0)),
                    })
                }
                _ => self.lift_conditional(op, operands, 1),
            },
            (Op::MultisetSize, &[multiset]) => match self.parts(multiset)? {
                (Op::MultisetOf, string) => Some(self.op(Op::Length, &string)),
                (Op::MultisetSum, both) => {
                    Some(term!(self, (Add (MultisetSize {both[0]}) (MultisetSize {both[1]}))))
                }
                _ => self.lift_conditional(op, operands, 0),
            },
            (Op::Apply, &[function, ref arguments @ ..]) => match self.parts(function) {
                None => self.is_lambda(function).then(|| self.open(function, arguments)),
                Some((Op::Update, update)) => {
                    let (old, index, value, at) = (update[0], update[1], update[2], arguments[0]);
                    Some(match term!(self, (Equal at index)) {
                        Term::TRUE => value,
                        is_updated => term!(self, (IfThenElse is_updated value (Apply old at))),
                    })
                }
                Some(_) => self.lift_conditional(op, operands, 0),
            },
            (Op::Field(index), &[record]) => match self.parts(record)? {
                (Op::Record(_), fields) => Some(fields[index as usize]),
                _ => self.lift_conditional(op, operands, 0),
            },
            (Op::Record(sort), &[first, ..]) => {
                let whole = self.terms.operands_of(Op::Field(0), first)?[0];
                let is_own = |(&field, index)| {
                    self.terms.operands_of(Op::Field(index), field) == Some(&[whole])
                };
                (self.terms.sort_of(whole) == sort && operands.iter().zip(0..).all(is_own))
                    .then_some(whole)
            }
            _ => None,
        }
    }

    pub fn apply(&mut self, function: Term, arguments: &[Term]) -> Term {
        let operands: Operands = [function].iter().chain(arguments).copied().collect();
        self.op(Op::Apply, &operands)
    }

    pub fn empty_set_like(&mut self, set: Term) -> Term {
        let member = self.terms.member_sort(self.terms.sort_of(set)).expect("a set");
        self.terms.op(Op::EmptySet(member), &[])
    }

    fn member(&mut self, x: Term, set: Term) -> Option<Term> {
        if matches!(self.terms.node(set), Node::Bind(Binder::SetOf, ..)) {
            return Some(self.open(set, &[x]));
        }
        let (op, operands) = self.parts(set)?;
        Some(match (op, &operands[..]) {
            (Op::EmptySet(_), _) => Term::FALSE,
            (Op::Singleton, &[y]) => term!(self, (Equal x y)),
            (Op::Union, &[a, b]) => term!(self, (Or (IsIn x a) (IsIn x b))),
            (Op::Intersection, &[a, b]) => term!(self, (And (IsIn x a) (IsIn x b))),
            (Op::Without, &[a, b]) => term!(self, (And (IsIn x a) (Not (IsIn x b)))),
            (Op::Entries, &[string]) => term!(self, (Less 0 (Occurrences x string))),
            _ => return self.lift_conditional(Op::IsIn, &[x, set], 1),
        })
    }

    fn set_operation(&mut self, op: Op, a: Term, b: Term) -> Option<Term> {
        let is_empty = |set| matches!(self.terms.as_op(set), Some((Op::EmptySet(_), _)));
        match (op, is_empty(a), is_empty(b)) {
            (Op::Without, ..) if a == b => Some(self.empty_set_like(a)),
            _ if a == b => Some(a),
            (Op::Union, true, _) | (Op::Intersection, _, true) => Some(b),
            (_, true, _) | (_, _, true) => Some(a),
            (Op::Union | Op::Intersection, ..) if b < a => Some(self.terms.op(op, &[b, a])),
            _ => None,
        }
    }

    fn entries(&mut self, string: Term) -> Option<Term> {
        Some(match self.parts(string)? {
            (Op::EmptyString(entry), _) => self.terms.op(Op::EmptySet(entry), &[]),
            (Op::UnitString, entry) => self.op(Op::Singleton, &entry),
            (Op::Reverse, inner) => self.op(Op::Entries, &inner),
            (Op::Concatenate, halves) => {
                term!(self, (Union (Entries {halves[0]}) (Entries {halves[1]})))
            }
            _ => return self.lift_conditional(Op::Entries, &[string], 0),
        })
    }
}
