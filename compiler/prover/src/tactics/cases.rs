//! Takes a goal apart before the search. Each case is then simplified by what is known in it, and
//! is not burdened with the lemmas that the others needed.

use resolvent_kernel::Literal;
use resolvent_logic::{Binder, Node, Op, Sort, SortKind, Term, Terms};

use super::{Certificate, Session};
use crate::prepare::{Premise, Prepared, Rank};
use crate::term_map::subterms;

/// How many splits deep a case may be, and how many ways one split may go.
const DEPTH: u32 = 4;
const MOST_WAYS: usize = 16;

type Tactic<'t, 'a, 'p> = &'t dyn Fn(&mut Session<'a, 'p>, &[Premise]) -> Option<Certificate>;

impl<'a, 'p> Session<'a, 'p> {
    /// Splits the disjunctions and conditionals in the goal, and has `finish` refute each case.
    pub fn by_cases(
        &mut self,
        premises: Vec<Premise>,
        finish: Tactic<'_, 'a, 'p>,
    ) -> Option<Certificate> {
        self.split(premises, DEPTH, finish)
    }

    fn split(
        &mut self,
        premises: Vec<Premise>,
        depth: u32,
        finish: Tactic<'_, 'a, 'p>,
    ) -> Option<Certificate> {
        let premises = match self.unfold(premises) {
            Prepared::Refuted(certificate) => return Some(certificate),
            Prepared::Open(premises) => premises,
        };
        let terms = self.kernel.terms();
        let goals = premises.iter().filter(|premise| premise.rank == Rank::Goal && depth > 0);
        let goals: Vec<Term> = goals.map(|goal| goal.formula).collect();
        if let Some(condition) = condition_in(terms, &goals) {
            self.either_way(condition, |this, case| {
                let decided = this.decided(&premises, case);
                this.split(decided, depth - 1, finish)
            })
        } else if let Some(&ways) = goals.iter().find(|&&goal| is_worth_splitting(terms, goal)) {
            self.each_way(ways, |this, formula| {
                let others = premises.iter().copied().filter(|other| other.formula != ways);
                let case = [Premise { formula, rank: Rank::Goal }].into_iter().chain(others);
                this.split(case.collect(), depth - 1, finish)
            })
        } else {
            finish(self, &premises)
        }
    }

    /// Has `refute` refute `condition`, and then its negation.
    pub(super) fn either_way(
        &mut self,
        condition: Term,
        refute: impl Fn(&mut Self, Term) -> Option<Certificate>,
    ) -> Option<Certificate> {
        self.rule_out(condition, |this| refute(this, condition)).then_some(())?;
        let denial = self.kernel.build().not(condition);
        refute(self, denial)
    }

    /// Has `refute` refute each operand of a known disjunction.
    pub(super) fn each_way(
        &mut self,
        disjunction: Term,
        refute: impl Fn(&mut Self, Term) -> Option<Certificate>,
    ) -> Option<Certificate> {
        let none = self.kernel.build().not(disjunction);
        for denial in self.kernel.terms().conjuncts(none).into_iter().rev().skip(1).rev() {
            let case = self.kernel.build().not(denial);
            self.rule_out(case, |this| refute(this, case)).then_some(())?;
        }
        let last = self.kernel.detach(disjunction);
        refute(self, last)
    }

    /// `premises` and the known `case`, with its atom replaced by its truth in the others.
    fn decided(&mut self, premises: &[Premise], case: Term) -> Vec<Premise> {
        self.kernel.build().refresh();
        self.kernel.eliminate(case, Literal::of(self.kernel.terms(), case).atom);
        let mut decided = vec![Premise { formula: case, rank: Rank::Goal }];
        for &Premise { formula, rank } in premises {
            let formula = if rank <= Rank::Given { self.kernel.simplify(formula) } else { formula };
            decided.push(Premise { formula, rank });
        }
        self.kernel.build().refresh();
        self.spend(20 * premises.len());
        decided
    }
}

/// One side of an equivalence with a quantifier in it, or the condition of the outermost
/// conditional that the core would not see through.
fn condition_in(terms: &Terms, formulas: &[Term]) -> Option<Term> {
    let is_quantified = |formula| {
        subterms(terms, &[formula])
            .iter()
            .any(|&t| matches!(terms.node(t), Node::Bind(Binder::ForAll, ..)))
    };
    formulas.iter().find_map(|&formula| {
        let (atom, is_quantified) = (Literal::of(terms, formula).atom, is_quantified(formula));
        if let Some(&[left, _]) = terms.operands_of(Op::Equal, atom)
            && terms.sort_of(left) == Sort::BOOLEAN
            && is_quantified
        {
            return Some(left);
        }
        subterms(terms, &[formula]).into_iter().rev().find_map(|term| {
            let condition = terms.operands_of(Op::IfThenElse, term)?[0];
            let is_scalar = matches!(
                terms.kind(terms.sort_of(term)),
                SortKind::Integer | SortKind::Variable { .. }
            );
            (terms.is_closed(term) && (is_quantified || !is_scalar)).then_some(condition)
        })
    })
}

/// Whether `formula` is a disjunction of more than comparisons, which the core splits well.
fn is_worth_splitting(terms: &Terms, formula: Term) -> bool {
    let Literal { atom, holds } = Literal::of(terms, formula);
    let Some(ways) = terms.operands_of(Op::And, atom).filter(|_| !holds) else { return false };
    let is_rich = |&term: &Term| match terms.node(term) {
        Node::Op(Op::Equal, sides) => terms.sort_of(sides[0]) != Sort::INTEGER,
        Node::Op(op, _) => {
            terms.sort_of(term) == Sort::BOOLEAN && !matches!(op, Op::Not | Op::And | Op::LessEqual)
        }
        node => matches!(node, Node::Bind(..)),
    };
    ways.len() <= MOST_WAYS && subterms(terms, ways).iter().any(is_rich)
}
