//! Abstract values from a correspondence, as far as it fixes them.

use resolvent_core::*;
use resolvent_logic::{Binder, Node, Op, Term};

use crate::generator::Generator;
use crate::translate::{Seal, Store, View};

impl Generator<'_> {
    /// The abstract value of `value`, and what else the correspondence asks. What it does not fix
    /// is left as symbols that have no value.
    pub(super) fn conceptual(&mut self, id: ItemId, value: Term, store: &Store) -> (Term, Term) {
        let (name, mut open) = (format!("Conc.{}", id.name), Vec::new());
        let (value, related) = self.logic.related(id, value, store, &name, &mut open);
        let model = self.program.representation(id).family.with_kind(ItemKind::Model);
        let typed = [(self.program.model(model).clone(), value)];
        let (solved, rest) = self.solution(open, related, &typed);
        (self.logic.substitute(value, &solved), rest)
    }

    /// `store` with the variables of the realized concept, and what else their correspondence asks.
    pub(super) fn with_conceptual_state(&mut self, mut store: Store) -> (Store, Term) {
        let (variables, mut open, mut typed) = (self.realized_variables(), Vec::new(), Vec::new());
        for &variable in &variables {
            let value = self.logic.unknown_shared(&format!("Conc.{variable}"), variable, &mut open);
            store.shared.insert(variable, value);
            typed.push((self.logic.shared_type(variable), value));
        }
        let related = self.logic.all(&self.own_clauses().correspondence, View::at(&store));
        let (solved, rest) = self.solution(open, related, &typed);
        for variable in &variables {
            store.shared[variable] = self.logic.substitute(store.shared[variable], &solved);
        }
        (store, rest)
    }

    /// Values for the `open` symbols that `relation` fixes, and its other parts that need no more.
    fn solution(
        &mut self,
        mut open: Vec<Term>,
        relation: Term,
        typed: &[(MathType, Term)],
    ) -> (Vec<(Term, Term)>, Term) {
        let parts = self.terms().conjuncts(relation).into_iter();
        let parts = parts.map(|part| self.as_equation(part, &open, typed).unwrap_or(part));
        let mut parts: Vec<_> = parts.collect();
        let solved = self.logic.solve(&mut open, &mut parts);
        let terms = self.terms();
        parts.retain(|&part| !terms.mentions_any(part, &open));
        let rest = terms.and(parts);
        let rest = self.logic.substitute(rest, &solved);
        (solved, rest)
    }

    /// `For all x, (x is_in S) = P` as an equation for the set, and likewise for a function.
    fn as_equation(
        &mut self,
        fact: Term,
        open: &[Term],
        typed: &[(MathType, Term)],
    ) -> Option<Term> {
        let terms = self.terms();
        let Node::Bind(Binder::ForAll, ..) = terms.node(fact) else { return None };
        let (variables, body) = terms.open(fact);
        let (premise, equation) = match terms.operands_of(Op::Implies, body) {
            Some(&[premise, equation]) => (premise, equation),
            _ => (Term::TRUE, body),
        };
        let &[left, right] = terms.operands_of(Op::Equal, equation)? else { return None };
        let (binder, unknown, value) =
            [(left, right), (right, left)].into_iter().find_map(|(side, value)| {
                let (binder, unknown, arguments) = match terms.as_op(side)? {
                    (Op::IsIn, [member, set]) => {
                        (Binder::SetOf, *set, std::slice::from_ref(member))
                    }
                    (Op::Apply, [function, rest @ ..]) => (Binder::Lambda, *function, rest),
                    _ => return None,
                };
                (open.contains(&unknown) && arguments == variables)
                    .then_some((binder, unknown, value))
            })?;
        let mut body = value;
        if premise != Term::TRUE {
            // The set's own type must rule out every member of which the fact says nothing.
            (binder == Binder::SetOf).then_some(())?;
            let is_member = terms.op(Op::IsIn, &[variables[0], unknown]);
            let is_covered = terms.implies(is_member, premise);
            let is_covered = terms.for_all(&variables, is_covered);
            typed.iter().find(|(ty, whole)| {
                let guard = self.logic.guard(ty, *whole, Seal::Open);
                self.terms().conjuncts(guard).contains(&is_covered)
            })?;
            body = self.terms().and([premise, value]);
        }
        let whole = self.terms().bind(binder, &variables, body);
        Some(self.terms().equal(unknown, whole))
    }
}
