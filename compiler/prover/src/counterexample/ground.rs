//! Solving a circuit as it grows. What the solver has learned stays, so solutions stay alike.

use resolvent_logic::{IBig, Node, Op, Term};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::circuit::Circuit;
use super::solution::Solution;
use super::sum::Sum;
use crate::solver::{ColumnId, Duty, Focus, Lit, Lits, Number, Origin, Solver, Status};

/// The steps between two polls.
const SLICE: u64 = 50_000;

pub(super) struct Ground {
    solver: Solver,
    /// How many of the circuit's requirements the solver has.
    told: usize,
    lits: FxHashMap<Term, Lit>,
    /// The literals whose clauses and duties the solver has.
    encoded: FxHashSet<usize>,
    /// Each with what must be settled for it to have its right value.
    columns: FxHashMap<Term, (ColumnId, SmallVec<[Duty; 2]>)>,
    splits: usize,
}

impl Ground {
    pub fn new() -> Ground {
        let (lits, encoded, columns) = Default::default();
        Ground { solver: Solver::new(Focus::Wide), told: 0, lits, encoded, columns, splits: 0 }
    }

    /// A solution of the circuit in which `assumption` holds, if `steps` suffice to find one.
    pub fn solve(
        &mut self,
        circuit: &mut Circuit,
        assumption: Term,
        steps: &mut u64,
        poll: &dyn Fn(),
    ) -> Option<Solution> {
        let before = self.solver.steps();
        while let Some(&formula) = circuit.required.get(self.told) {
            self.told += 1;
            self.tell(circuit, formula, None);
        }
        let guard = (assumption != Term::TRUE).then(|| self.solver.add_variable(assumption));
        self.tell(circuit, assumption, guard);
        self.solver.assumption = guard;
        let solution = self.search(circuit, before + *steps, poll);
        if let Some(guard) = self.solver.assumption.take() {
            self.solver.add_clause(smallvec![!guard], Origin::Known(assumption));
        }
        *steps = steps.saturating_sub(self.solver.steps() - before);
        solution
    }

    fn search(&mut self, circuit: &mut Circuit, limit: u64, poll: &dyn Fn()) -> Option<Solution> {
        self.solver.backtrack(0);
        while self.solver.steps() < limit {
            poll();
            match self.solver.solve(limit.min(self.solver.steps() + SLICE)) {
                Status::Unsatisfiable => break,
                Status::Satisfiable if !self.split_fraction(circuit) => {
                    return Some(self.solution(circuit));
                }
                _ => {}
            }
        }
        None
    }

    /// Has the solver take a side of a cut that its values lie across, if they are not whole.
    fn split_fraction(&mut self, circuit: &mut Circuit) -> bool {
        let Some(form) = self.solver.simplex.fractional_split(self.splits) else { return false };
        self.splits += 1;
        self.solver.spend(50);
        let parts = form.parts.iter().map(|(term, factor)| Sum::of(*term).times(factor));
        let form = parts.fold(Sum::number(form.constant.clone()), |sum, part| &sum + &part);
        let test = circuit.atom(form, false);
        let sides = [true, false].map(|holds| self.literal(circuit, test, holds));
        self.require(&sides, None);
        true
    }

    fn solution(&self, circuit: &Circuit) -> Solution {
        let value = |variable| match (self.lits.get(variable), self.columns.get(variable)) {
            (Some(&lit), _) => IBig::from(self.solver.value(lit) == Some(true)),
            (_, Some(&(column, _))) => self.solver.simplex.value(column).floor(),
            _ => IBig::ZERO,
        };
        Solution::new(circuit.variables.iter().map(|variable| (*variable, value(variable))))
    }

    fn tell(&mut self, circuit: &mut Circuit, formula: Term, guard: Option<Lit>) {
        let terms = &circuit.terms;
        let denied =
            terms.operands_of(Op::Not, formula).and_then(|it| terms.operands_of(Op::And, it[0]));
        let (parts, holds): (SmallVec<[Term; 4]>, _) = match (terms.node(formula), denied) {
            (Node::Boolean(true), _) => return,
            (Node::Boolean(false), _) => (SmallVec::new(), true),
            (Node::Op(Op::And, parts), _) => {
                return parts.clone().into_iter().for_each(|part| self.tell(circuit, part, guard));
            }
            (_, Some(parts)) => (parts.into(), false),
            _ => (smallvec![formula], true),
        };
        let mut lits: Lits = guard.map(|guard| !guard).into_iter().collect();
        lits.extend(parts.into_iter().map(|part| self.literal(circuit, part, holds)));
        self.require(&lits, None);
    }

    /// One of `lits` is true, and it matters which, always or while `owner` does.
    fn require(&mut self, lits: &[Lit], owner: Option<Lit>) {
        let duty = self.solver.new_duty(lits);
        let clause = lits.iter().copied().chain(owner.map(|owner| !owner)).collect();
        self.solver.add_clause(clause, Origin::Known(Term::TRUE));
        self.solver.impose(duty, owner);
    }

    /// The literal for `formula` having the value `holds`.
    fn literal(&mut self, circuit: &mut Circuit, formula: Term, holds: bool) -> Lit {
        if let Some(&[inner]) = circuit.terms.operands_of(Op::Not, formula) {
            return self.literal(circuit, inner, !holds);
        }
        let lit = self.variable(circuit, formula).signed(holds);
        if !self.encoded.insert(lit.index()) {
            return lit;
        }
        self.solver.spend(3);
        match circuit.terms.node(formula).clone() {
            Node::Boolean(value) if value != holds => self.require(&[], Some(lit)),
            Node::Op(Op::And, parts) => {
                let parts: Lits =
                    parts.iter().map(|&part| self.literal(circuit, part, holds)).collect();
                for options in parts.chunks(if holds { 1 } else { parts.len() }) {
                    self.require(options, Some(lit));
                }
            }
            Node::Op(Op::Equal, sides) if !holds => {
                let [left, right] = [sides[0], sides[1]].map(|side| circuit.sum(side));
                let orders =
                    [&left - &right, &right - &left].map(|it| circuit.atom(it.shifted(1), false));
                let orders = orders.map(|order| self.literal(circuit, order, true));
                self.require(&orders, Some(lit));
            }
            Node::Op(_, sides) => {
                for need in self.column(circuit, sides[0]).1 {
                    self.solver.impose(need, Some(lit));
                }
            }
            _ => {}
        }
        lit
    }

    fn variable(&mut self, circuit: &mut Circuit, atom: Term) -> Lit {
        if let Some(&lit) = self.lits.get(&atom) {
            return lit;
        }
        let lit = match circuit.terms.as_op(atom) {
            Some((op @ (Op::Equal | Op::LessEqual), &[form, bound])) => {
                let (column, bound) = (self.column(circuit, form).0, circuit.sum(bound).constant);
                // A choice's own equations may have come to this atom meanwhile.
                let known = self.lits.get(&atom).copied();
                known.unwrap_or_else(|| {
                    self.solver.add_comparison(atom, column, Number::from(&bound), op == Op::Equal)
                })
            }
            _ => self.solver.add_variable(atom),
        };
        self.lits.insert(atom, lit);
        lit
    }

    fn column(&mut self, circuit: &mut Circuit, term: Term) -> (ColumnId, SmallVec<[Duty; 2]>) {
        if let Some(known) = self.columns.get(&term) {
            return known.clone();
        }
        let (mut definition, mut needs) = (Vec::new(), SmallVec::new());
        for (part, factor) in circuit.sum(term).parts.iter().filter(|part| part.0 != term) {
            let (column, inner) = self.column(circuit, *part);
            definition.push((column, Number::from(factor)));
            needs.extend(inner);
        }
        let column = self.solver.add_column(term, definition);
        self.columns.insert(term, (column, needs));
        if let Some(&[condition, yes, no]) = circuit.terms.operands_of(Op::IfThenElse, term) {
            let need = self.choice(circuit, term, condition, [yes, no]);
            self.columns.insert(term, (column, smallvec![need]));
        }
        self.columns[&term].clone()
    }

    /// Ties the number `term` to the branch that `condition` takes.
    fn choice(
        &mut self,
        circuit: &mut Circuit,
        term: Term,
        condition: Term,
        branches: [Term; 2],
    ) -> Duty {
        let (holder, own) = (self.solver.add_holder(), Sum::of(term));
        let branches = branches.map(|branch| circuit.sum(branch));
        for (branch, is_taken) in branches.iter().zip([true, false]) {
            let is_equal = circuit.atom(&own - branch, true);
            let cases = [
                self.literal(circuit, condition, !is_taken),
                self.literal(circuit, is_equal, true),
            ];
            let duty = self.solver.new_duty(&cases);
            self.solver.add_clause(cases[..].into(), Origin::Known(Term::TRUE));
            self.solver.impose(duty, Some(holder));
        }
        if let [Some(yes), Some(no)] = branches.each_ref().map(Sum::as_number) {
            let (least, most) =
                (Sum::number(yes.min(no).clone()), Sum::number(yes.max(no).clone()));
            for bound in [&least - &own, &own - &most].map(|it| circuit.atom(it, false)) {
                let bound = self.literal(circuit, bound, true);
                self.solver.add_clause(smallvec![bound], Origin::Known(Term::TRUE));
            }
        }
        self.solver.new_duty(&[holder])
    }
}
