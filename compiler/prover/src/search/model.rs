//! The values that the core's solution gives to the relevant terms.

use resolvent_kernel::Literal;
use resolvent_logic::{Node, Op, Sort, SortKind, Term, Terms};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Search;
use super::congruence::Link;
use super::encode::is_monomial;
use crate::solver::Number;
use crate::term_map::{TermMap, TermSet};

/// An integer, 0 or 1 for a truth value, and for any other sort the index of a term in the class.
pub(super) type Value = i128;

/// An operator, the sort that it gives, and the values of its operands.
pub(super) type Signature = (Op, Sort, SmallVec<[Value; 3]>);

#[derive(Default)]
pub(super) struct Model {
    has_value: TermSet,
    pub values: TermMap<Value>,
    /// The terms with values, but for formulas, each after its operands.
    pub terms: Vec<Term>,
    /// The terms that the core treats as unknown functions of their operands.
    pub applications: Vec<(Op, Term)>,
    pub table: FxHashMap<Signature, Term>,
    /// Equations between terms that have classes, each with its truth.
    pub equations: Vec<(Term, bool)>,
    /// A spanning forest of the classes.
    pub links: Vec<Link>,
    pub parents: TermMap<Option<Term>>,
}

impl Model {
    pub fn value(&self, term: Term) -> Option<Value> {
        self.has_value.contains(term).then(|| self.values.get(term))
    }

    pub fn applications_of(&self, op: Op) -> impl Iterator<Item = Term> {
        self.applications.iter().filter(move |found| found.0 == op).map(|found| found.1)
    }
}

impl Search<'_, '_> {
    pub(super) fn build_model(&mut self) {
        let mut model = std::mem::take(&mut self.model);
        model.has_value.clear();
        model.terms.clear();
        model.applications.clear();
        model.equations.clear();
        model.links.clear();
        let terms = self.kernel.terms();
        for &lit in self.solver.relevant() {
            let atom = self.solver.atom(lit);
            match terms.node(atom) {
                Node::Boolean(_) | Node::Op(Op::And, _) => continue,
                Node::Bind(..) if lit.is_positive() => {
                    for &anchor in self.anchors.get(&atom).into_iter().flatten() {
                        self.visit(anchor, &mut model);
                    }
                }
                Node::Op(op, operands) => {
                    for &operand in operands {
                        self.visit(operand, &mut model);
                    }
                    match op {
                        Op::Equal if has_class(terms, operands[0]) => {
                            model.equations.push((atom, lit.is_positive()));
                        }
                        Op::Equal | Op::LessEqual => {}
                        _ => model.applications.push((*op, atom)),
                    }
                }
                _ => {}
            }
            model.has_value.insert(atom);
            *model.values.entry(atom) = lit.is_positive().into();
        }
        self.solver.spend(self.solver.relevant().len() + model.terms.len());
        self.model = model;
    }

    /// Stops at a conditional, whose chosen branch is in a relevant equation.
    fn visit(&self, term: Term, model: &mut Model) -> Value {
        if !model.has_value.insert(term) {
            return model.values.get(term);
        }
        let terms = self.kernel.terms();
        let (sort, node) = (terms.sort_of(term), terms.node(term));
        let value = match node {
            Node::Boolean(truth) => (*truth).into(),
            Node::Integer(value) => clamp(&Number::from(value)),
            _ if sort == Sort::BOOLEAN => {
                let Literal { atom, holds } = Literal::of(terms, term);
                let lit = self.encodings.get(atom).lit.map(|lit| lit.signed(holds));
                lit.is_some_and(|lit| self.solver.value(lit) == Some(true)).into()
            }
            Node::Op(op, operands) if sort == Sort::INTEGER && !is_monomial(terms, term) => {
                let combine =
                    if *op == Op::Add { Value::saturating_add } else { Value::saturating_mul };
                operands
                    .iter()
                    .map(|&operand| self.visit(operand, model))
                    .reduce(combine)
                    .unwrap_or(0)
            }
            _ => {
                if let Node::Op(op, operands) = node
                    && *op != Op::IfThenElse
                {
                    for &operand in operands {
                        self.visit(operand, model);
                    }
                    model.applications.push((*op, term));
                }
                model.terms.push(term);
                *model.parents.entry(term) = None;
                let column = self.encodings.get(term).column();
                column.map_or(term.index() as Value, |column| {
                    clamp(&self.solver.simplex.value(column))
                })
            }
        };
        *model.values.entry(term) = value;
        value
    }
}

/// A value only guides the search, so one beyond 128 bits may be wrong.
fn clamp(number: &Number) -> Value {
    match number {
        Number::Small(value) => *value,
        _ if number.is_positive() => Value::MAX,
        _ => Value::MIN,
    }
}

pub(super) fn has_class(terms: &Terms, term: Term) -> bool {
    !matches!(terms.sort_of(term), Sort::BOOLEAN | Sort::INTEGER)
}

/// Whether two values of the term's sort may be equal although their classes differ.
pub(super) fn is_extensional(terms: &Terms, term: Term) -> bool {
    has_class(terms, term) && !matches!(terms.kind(terms.sort_of(term)), SortKind::Variable { .. })
}
