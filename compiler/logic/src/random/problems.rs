//! Problems of several goals: laws, conjectures, near misses of both, and arbitrary formulas.

use super::Generator;
use crate::{Binder, Fact, FactId, Goal, Op, Problem, Purpose, Role, Term, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// An instance of a law, so it is valid.
    Law,
    /// It held on a few models.
    Conjecture,
    /// A law or a conjecture, changed in one place.
    NearMiss,
    /// Its givens were chosen to be true on one model, and its goal to be false.
    Arbitrary,
}

/// What a goal claims: one formula over the symbols of the grammar, givens included.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub formula: Term,
    pub origin: Origin,
}

impl Generator<'_> {
    /// Ten goals on branches of one forest, each with its claim.
    pub fn problem(&mut self) -> (Problem, Vec<Claim>) {
        let claim = |origin| move |formula| Claim { formula, origin };
        let mut claims: Vec<Claim> =
            self.conjectures(3).into_iter().map(claim(Origin::Conjecture)).collect();
        claims.extend([self.law(), self.law()].map(claim(Origin::Law)));
        claims.push(claim(Origin::Arbitrary)(self.arbitrary()));
        while claims.len() < 10 {
            let original = match self.random.choice(&claims) {
                Some(claim) if claim.origin == Origin::Conjecture => claim.formula,
                _ => self.law(),
            };
            claims.push(claim(Origin::NearMiss)(self.near_miss(original)));
        }
        self.random.shuffle(&mut claims);
        let mut problem = Problem::default();
        for claim in &claims {
            let goal = self.pose(claim.formula, &mut problem);
            problem.goals.push(goal);
        }
        (Problem { terms: self.terms.clone(), ..problem }, claims)
    }

    fn law(&mut self) -> Term {
        if self.random.u8(..6) == 0 {
            return self.law_of_quantifiers();
        }
        let law = self.grammar.laws[self.random.usize(..self.grammar.laws.len())];
        let mut symbols = self.free_symbols(law);
        symbols.retain(|_| self.random.u8(..3) == 0);
        let value = |symbol| (symbol, self.term(self.terms.sort_of(symbol), 1));
        let values: Vec<(Term, Term)> = symbols.into_iter().map(value).collect();
        self.terms.replace(law, |term| Some(values.iter().find(|pair| pair.0 == term)?.1))
    }

    /// A universal implies its instance, or an instance its existential.
    fn law_of_quantifiers(&mut self) -> Term {
        let (body, is_universal) = (self.formula(), self.random.bool());
        let symbols = self.free_symbols(body);
        let Some(symbol) = self.random.choice(symbols) else {
            return self.terms.implies(body, body);
        };
        let binder = if is_universal { Binder::ForAll } else { Binder::Exists };
        let general = self.terms.bind(binder, &[symbol], body);
        let value = self.term(self.terms.sort_of(symbol), 1);
        let instance = self.terms.instantiate(general, &[value]);
        self.terms
            .op(Op::Implies, &if is_universal { [general, instance] } else { [instance, general] })
    }

    fn arbitrary(&mut self) -> Term {
        let model = self.model();
        let literal = |this: &mut Self, wanted: bool| {
            let formula = this.formula();
            let value = model.evaluate(&this.terms, formula);
            if value == Some(Value::Boolean(!wanted)) { this.terms.not(formula) } else { formula }
        };
        let givens: Vec<Term> = (0..self.random.usize(..5)).map(|_| literal(self, true)).collect();
        let (premise, conclusion) = (self.terms.and(givens), literal(self, false));
        self.terms.implies(premise, conclusion)
    }

    pub fn free_symbols(&self, formula: Term) -> Vec<Term> {
        let symbols = self.grammar.symbols.iter().copied();
        symbols.filter(|&it| self.terms.is_free(it) && self.terms.mentions(formula, it)).collect()
    }

    /// States `claim` as a closed theorem, or as a goal at the end of a new path.
    fn pose(&mut self, mut claim: Term, problem: &mut Problem) -> Goal {
        if self.random.u8(..3) == 0 {
            let formula = self.terms.bind(Binder::ForAll, &self.free_symbols(claim), claim);
            return Goal { formula, context: None, purpose: Purpose::Theorem };
        }
        let mut context: Option<FactId> = None;
        for _ in 0..self.random.usize(..3) {
            let parts = self.closed_parts(claim);
            let Some(part) = self.random.choice(parts) else { break };
            let name = self.terms.declare("named", self.terms.sort_of(part));
            claim = self.terms.replace(claim, |term| (term == part).then_some(name));
            let formula = self.terms.equal(name, part);
            context = Some(problem.add_fact(Fact { formula, role: Role::Definition }, context));
        }
        if let Some(&[premise, conclusion]) = self.terms.operands_of(Op::Implies, claim) {
            for formula in self.terms.conjuncts(premise) {
                let role = [Role::Given, Role::Given, Role::Established, Role::Typing]
                    [self.random.usize(..4)];
                context = Some(problem.add_fact(Fact { formula, role }, context));
            }
            claim = conclusion;
        }
        Goal { formula: claim, context, purpose: Purpose::Obligation }
    }
}
