//! A function, set or multiset as a witness, read off the equations that say what it gives.

use resolvent_kernel::{Normalizer, Rule, term};
use resolvent_logic::{Binder, Node, Op, SortKind, Term, Terms};

use super::Search;
use crate::term_map::subterms;

/// For all values of the indexes: where `guard` holds, the keys are mapped to `value`.
struct Equation {
    indexes: Vec<Term>,
    guard: Term,
    keys: Vec<Term>,
    value: Term,
}

impl Search<'_, '_> {
    /// A value for `symbol`, one of the `unknowns`, that meets the equations in `conditions` if they
    /// are consistent. Adds the rules that give a meaning to its new symbols.
    pub(super) fn pointwise(
        &mut self,
        symbol: Term,
        conditions: &[Term],
        unknowns: &[Term],
        rules: &mut Vec<Rule>,
    ) -> Option<Term> {
        let build = self.kernel.build();
        let kind = build.terms().kind(build.terms().sort_of(symbol)).clone();
        let (sorts, mut body) = match kind {
            SortKind::Function(ref parameters, _) => (parameters.clone(), None),
            SortKind::Set(member) => (vec![member], Some(Term::FALSE)),
            SortKind::Multiset(member) => (vec![member], Some(build.integer(0))),
            _ => return None,
        };
        let mut equations = Vec::new();
        for &condition in conditions {
            read(build, symbol, condition, &[], Term::TRUE, &mut equations);
        }
        equations.first()?;
        let xs: Vec<Term> = sorts.into_iter().map(|sort| build.declare("key", sort)).collect();
        for equation in equations {
            let Some([applies, value]) = self.at_key(equation, &xs, unknowns, rules) else {
                continue;
            };
            let build = self.kernel.build();
            body = Some(body.map_or(value, |other| build.conditional(applies, value, other)));
        }
        let binder = if matches!(kind, SortKind::Set(_)) { Binder::SetOf } else { Binder::Lambda };
        let table = self.kernel.build().close(binder, &xs, body?);
        match kind {
            SortKind::Multiset(_) => self.named_by(Rule::Bag(table), table, unknowns, rules),
            _ => Some(table),
        }
    }

    /// When `equation` speaks of the keys `xs`, and the value that it then gives.
    fn at_key(
        &mut self,
        Equation { indexes, guard, keys, mut value }: Equation,
        xs: &[Term],
        unknowns: &[Term],
        rules: &mut Vec<Rule>,
    ) -> Option<[Term; 2]> {
        let build = self.kernel.build();
        let mut parts = vec![guard];
        parts.extend(keys.into_iter().zip(xs).map(|(key, &x)| term!(build, (Equal key x))));
        for &index in &indexes {
            let build = self.kernel.build();
            let solved = parts[1..].iter().find_map(|&part| build.solve(part, index));
            let chosen = match (solved, xs, &indexes[..]) {
                (Some(solved), ..) if !build.terms().mentions(solved, index) => solved,
                (_, &[x], [_]) => {
                    let applies = build.and(&parts);
                    let relation = build.close(Binder::Lambda, &[x, index], applies);
                    let choose =
                        self.named_by(Rule::Choice(relation), relation, unknowns, rules)?;
                    self.kernel.build().apply(choose, &[x])
                }
                _ => return None,
            };
            for term in parts.iter_mut().chain([&mut value]) {
                *term = self.kernel.build().replace(*term, &[(index, chosen)]);
            }
        }
        Some([self.kernel.build().and(&parts), value])
    }

    /// The new symbol of a rule about `subject`, which cannot depend on the unknowns.
    fn named_by(
        &mut self,
        rule: Rule,
        subject: Term,
        unknowns: &[Term],
        rules: &mut Vec<Rule>,
    ) -> Option<Term> {
        if self.kernel.terms().mentions_any(subject, unknowns) {
            return None;
        }
        if !self.named.contains_key(&rule) {
            self.lemma(&rule);
            self.named.insert(rule.clone(), *self.kernel.witnesses().first()?);
        }
        let symbol = self.named[&rule];
        rules.push(rule);
        Some(symbol)
    }
}

/// Adds the equations for `symbol` that `formula` asserts where `guard` holds.
fn read(
    build: &mut Normalizer,
    symbol: Term,
    formula: Term,
    indexes: &[Term],
    guard: Term,
    equations: &mut Vec<Equation>,
) {
    if !build.terms().mentions(formula, symbol) {
        return;
    }
    match build.terms().node(formula).clone() {
        Node::Bind(Binder::ForAll, sorts, _) => {
            let new: Vec<Term> = sorts.iter().map(|&sort| build.declare("index", sort)).collect();
            let body = build.open(formula, &new);
            read(build, symbol, body, &[indexes, &new].concat(), guard, equations);
        }
        Node::Op(Op::And, parts) => {
            parts.into_iter().for_each(|part| read(build, symbol, part, indexes, guard, equations));
        }
        Node::Op(Op::Not, denied) if build.terms().operands_of(Op::And, denied[0]).is_some() => {
            let parts = build.terms().conjuncts(denied[0]).into_iter();
            let (about, mut others): (Vec<Term>, Vec<Term>) =
                parts.partition(|&part| build.terms().mentions(part, symbol));
            others.push(guard);
            let (about, guard) = (build.and(&about), build.and(&others));
            let conclusion = build.not(about);
            if conclusion != formula {
                read(build, symbol, conclusion, indexes, guard, equations);
            }
        }
        _ => equations.extend(subterms(build.terms(), &[formula]).into_iter().find_map(|term| {
            let keys = keys_of(build.terms(), term, symbol)?.to_vec();
            let value = build.solve(formula, term).or_else(|| at_most(build, formula, term))?;
            let is_explicit =
                keys.iter().chain([&value]).all(|&t| !build.terms().mentions(t, symbol));
            is_explicit.then(|| Equation { indexes: indexes.to_vec(), guard, keys, value })
        })),
    }
}

/// A count that is 0 is stated as a bound.
fn at_most(build: &Normalizer, formula: Term, count: Term) -> Option<Term> {
    let &[left, bound] = build.terms().operands_of(Op::LessEqual, formula)? else { return None };
    (left == count).then_some(bound)
}

/// Where `term` observes `symbol`.
fn keys_of(terms: &Terms, term: Term, symbol: Term) -> Option<&[Term]> {
    match terms.as_op(term).filter(|_| terms.is_closed(term))? {
        (Op::Apply, [whole, keys @ ..]) | (Op::IsIn | Op::Multiplicity, [keys @ .., whole]) => {
            (*whole == symbol).then_some(keys)
        }
        _ => None,
    }
}
