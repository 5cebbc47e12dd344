//! The obligations of a theorem: its statement, or each step of the proof that is written for it.

use resolvent_core::*;
use resolvent_logic::{Role, Term};

use crate::generator::Generator;
use crate::translate::{Seal, View};
use crate::{Reason, metric};

/// Where a proof stands.
#[derive(Clone)]
struct Scope<'a> {
    /// The values of the variables that steps can name.
    bound: Vec<Term>,
    conclusion: &'a Math,
    /// Those that the conclusion names: chosen variables are not among them, and witnesses are.
    conclusion_bound: Vec<Term>,
    /// How to read a conclusion that has come out of a definition.
    facility: Option<ItemId>,
    types: Vec<MathType>,
    seal: Seal,
    hypothesis: Option<Hypothesis<'a>>,
}

impl Scope<'_> {
    fn view(&self) -> View<'_> {
        View { types: &self.types, seal: self.seal, ..View::closed(self.facility) }
    }
}

/// A claim, for the values whose measure is below `limit`.
#[derive(Clone)]
struct Hypothesis<'a> {
    claim: &'a Math,
    /// The variables that are in scope around the claim.
    outer: Vec<Term>,
    measure: &'a [Clause],
    limit: Vec<Term>,
}

/// A claim at values for the variables that it opens with.
struct Instance {
    premises: Term,
    conclusion: Term,
    /// The outer variables, and then those values.
    bound: Vec<Term>,
}

impl<'a> Generator<'a> {
    pub fn theorem(&mut self, theorem: &'a Theorem) {
        // The library's axioms state what the kernel's rules rest on, so it must agree with them.
        if theorem.is_axiom && !self.program.unit(self.id.unit).is_library {
            return self.take_on_trust(Reason::Axiom, theorem.site);
        }
        self.logic.type_variables = &theorem.type_variables;
        let proof = self.program.proof_of(self.id).map(|proof| self.program.proof(proof));
        match proof.filter(|proof| !proof.steps.is_empty()) {
            Some(proof) => self.prove_claim(&theorem.statement.math, proof, &[], None),
            None => {
                let statement = self.formula(&theorem.statement.math, &[]);
                self.prove(statement, Reason::Theorem, theorem.site, Some(theorem.statement.site));
            }
        }
    }

    /// A lemma from the unit's own proofs also holds of the values that bear the names of its
    /// variables, which is how one that was made from a condition closes it.
    pub fn apply_lemmas(&mut self) {
        let in_force = self.evidence.theorems_in_force(self.id.unit).iter();
        let (program, unit, mut known) = (self.program, self.id.unit, None);
        for &member in
            in_force.filter(|member| program.unit(member.item.unit).subject == Some(unit))
        {
            let (lemma, view) = (self.program.theorem(member.item), View::closed(None));
            if !lemma.type_variables.is_empty() {
                continue;
            }
            let known = known.get_or_insert_with(|| {
                crate::lemma::variables(&self.logic.problem, &self.logic.named_symbols())
            });
            let variables = lemma.statement.math.opening_variables();
            let values = variables.into_iter().map(|(name, ty)| {
                let sort = self.logic.sort(&ty);
                known.get(&*name).copied().filter(|&value| self.terms().sort_of(value) == sort)
            });
            let values: Option<Vec<_>> = values.collect();
            if let Some(values) = values
                && self.logic.trusts(member)
            {
                let Instance { premises, conclusion, .. } =
                    self.instance(&lemma.statement.math, view, &[], &values);
                let fact = self.terms().implies(premises, conclusion);
                self.logic.know(fact, if lemma.is_axiom { Role::Given } else { Role::Theorem });
            }
        }
    }

    fn prove_claim(
        &mut self,
        claim: &'a Math,
        proof: &'a Proof,
        outer: &[Term],
        mut hypothesis: Option<Hypothesis<'a>>,
    ) {
        let values = self.new_variables(&claim.opening_variables());
        let Instance { premises, bound, .. } =
            self.instance(claim, View::closed(None), outer, &values);
        self.assume(premises, Role::Given);
        if let [ProofStep::Induction(measure), ..] = &proof.steps[..] {
            let limit = measure.iter().map(|part| self.formula(&part.math, &bound)).collect();
            let hypothesis =
                hypothesis.insert(Hypothesis { claim, outer: outer.to_vec(), measure, limit });
            let smaller = self.logic.symbols_for(&claim.opening_variables(), View::closed(None));
            let Instance { premises, conclusion, .. } = self.hypothesis_at(hypothesis, &smaller);
            let body = self.terms().implies(premises, conclusion);
            let fact = self.terms().for_all(&smaller, body);
            // A step that is false at some values is wrong there, unless the claim itself is false.
            self.assume(fact, Role::Theorem);
        }
        self.conclude(
            proof,
            Scope {
                conclusion: claim.opened().1,
                conclusion_bound: bound.clone(),
                facility: None,
                types: Vec::new(),
                seal: Seal::Open,
                bound,
                hypothesis,
            },
        );
    }

    fn conclude(&mut self, proof: &'a Proof, mut scope: Scope<'a>) {
        proof.steps.iter().for_each(|step| self.proof_step(step, &mut scope));
        let conclusion = self.conclusion(&scope);
        self.prove(conclusion, Reason::Conclusion, proof.end, None);
    }

    fn proof_step(&mut self, step: &'a ProofStep, scope: &mut Scope<'a>) {
        let learned = match step {
            ProofStep::Induction(_) => return,
            ProofStep::Have(claim, proof) => {
                let formula = self.formula(&claim.math, &scope.bound);
                match proof {
                    Some(proof) => self.aside(|this| {
                        this.prove_claim(&claim.math, proof, &scope.bound, scope.hypothesis.clone())
                    }),
                    None => self.prove(formula, Reason::Step, claim.site, None),
                }
                formula
            }
            ProofStep::Suppose(condition, steps) => {
                let (condition, mut inner) =
                    (self.formula(&condition.math, &scope.bound), scope.clone());
                let arm = self.arm(condition, |this| {
                    steps.iter().for_each(|step| this.proof_step(step, &mut inner))
                });
                return self.learn_from(&arm, self.path.context);
            }
            ProofStep::Case(condition, proof) => {
                let condition = self.formula(&condition.math, &scope.bound);
                self.arm(condition, |this| this.conclude(proof, scope.clone()));
                let conclusion = self.conclusion(scope);
                self.terms().implies(condition, conclusion)
            }
            ProofStep::Choose(claim) => {
                let exists = self.formula(&claim.math, &scope.bound);
                self.prove(exists, Reason::Choice, claim.site, None);
                let Math::Bind(_, variables, property) = &claim.math else {
                    unreachable!("a choice is an existential")
                };
                let values = self.new_variables(variables);
                scope.bound.extend(&values);
                let parts = [
                    self.logic.guards(variables, &values, View::closed(None)),
                    self.formula(property, &scope.bound),
                ];
                self.terms().and(parts)
            }
            ProofStep::Witness(values, site) => return self.witness(values, *site, scope),
            ProofStep::Cite(citation) => self.cite(citation, scope),
        };
        self.assume(learned, Role::Given);
    }

    fn witness(&mut self, values: &[Math], site: Site, scope: &mut Scope<'a>) {
        let mut claims = Vec::new();
        while let Some(Unfolding { definition, types, arguments, body }) =
            self.program.unfolding(scope.conclusion)
        {
            let view = scope.view();
            let arguments: Vec<_> = arguments
                .iter()
                .map(|argument| {
                    self.logic.math(argument, view, &mut scope.conclusion_bound.clone())
                })
                .collect();
            let types: Vec<_> = types.iter().map(|ty| self.logic.resolve(ty, view)).collect();
            let member = self.program.member_through(scope.facility, definition);
            if self.logic.has_no_reading(member, &types, scope.seal) {
                let bound = &mut scope.conclusion_bound.clone();
                claims.push(self.logic.math(scope.conclusion, view, bound));
            }
            scope.seal = self.logic.seal_within(member, &types, scope.seal);
            (scope.facility, scope.conclusion) = (member.facility, body);
            (scope.types, scope.conclusion_bound) = (types, arguments);
            // A definition says nothing outside its domain.
            let parameters =
                self.program.signature(member.item).parameters.iter().zip(&scope.conclusion_bound);
            claims.extend(parameters.map(|((_, ty), &argument)| {
                self.logic.declared_guard(ty, scope.view(), argument, false)
            }));
        }
        let Math::Bind(_, variables, property) = scope.conclusion else {
            unreachable!("only an existential takes a witness")
        };
        let values: Vec<_> = values.iter().map(|value| self.formula(value, &scope.bound)).collect();
        claims.push(self.logic.guards(variables, &values, scope.view()));
        scope.conclusion = property;
        scope.conclusion_bound.extend(values);
        let claim = self.terms().and(claims);
        self.establish(claim, Reason::WitnessInType, site, None);
    }

    fn conclusion(&mut self, scope: &Scope) -> Term {
        self.logic.math(scope.conclusion, scope.view(), &mut scope.conclusion_bound.clone())
    }

    /// Proves the premises of what is cited, and gives its conclusion.
    fn cite(&mut self, citation: &Citation, scope: &Scope<'a>) -> Term {
        let values: Vec<_> =
            citation.arguments.iter().map(|value| self.formula(value, &scope.bound)).collect();
        let Some(member) = citation.theorem else {
            let hypothesis = scope.hypothesis.as_ref().expect("only an induction has a hypothesis");
            let instance = self.hypothesis_at(hypothesis, &values);
            self.establish(instance.premises, Reason::HypothesisApplies, citation.site, None);
            return instance.conclusion;
        };
        let (statement, name) = (&self.program.theorem(member.item).statement, member.item.name);
        let view = self.logic.view_of_theorem(member, &citation.types);
        let instance = self.instance(&statement.math, view, &[], &values);
        let premises = [self.logic.are_inhabited(view), instance.premises];
        let premises = self.terms().and(premises);
        self.establish(premises, Reason::Premises(name), citation.site, Some(statement.site));
        if !self.logic.trusts(member) {
            self.prove(
                instance.conclusion,
                Reason::UnprovedCitation(name),
                citation.site,
                Some(statement.site),
            );
        }
        instance.conclusion
    }

    fn hypothesis_at(&mut self, hypothesis: &Hypothesis, values: &[Term]) -> Instance {
        let mut instance =
            self.instance(hypothesis.claim, View::closed(None), &hypothesis.outer, values);
        let measure: Vec<_> = hypothesis
            .measure
            .iter()
            .map(|part| self.formula(&part.math, &instance.bound))
            .collect();
        let terms = self.terms();
        let mut premises = vec![instance.premises];
        premises.extend(measure.iter().map(|&part| metric::is_not_negative(terms, part)));
        premises.push(metric::falls(terms, &hypothesis.limit, &measure));
        instance.premises = terms.and(premises);
        instance
    }

    fn instance(
        &mut self,
        claim: &Math,
        view: View,
        outer: &[Term],
        mut values: &[Term],
    ) -> Instance {
        let ((openings, conclusion), mut bound) = (claim.opened(), outer.to_vec());
        let premises = openings.into_iter().map(|opening| match opening {
            Opening::Variables(variables) => {
                let own = values.split_off(..variables.len()).expect("each variable has a value");
                bound.extend(own);
                self.logic.guards(variables, own, view)
            }
            Opening::Premise(premise) => self.logic.math(premise, view, &mut bound),
        });
        let premises: Vec<_> = premises.collect();
        Instance {
            premises: self.terms().and(premises),
            conclusion: self.logic.math(conclusion, view, &mut bound),
            bound,
        }
    }

    /// Symbols of which nothing is known, and which a counterexample shows.
    fn new_variables(&mut self, variables: &[(Name, MathType)]) -> Vec<Term> {
        let symbols = self.logic.symbols_for(variables, View::closed(None));
        for ((name, _), &symbol) in variables.iter().zip(&symbols) {
            self.show(name.to_string(), None, symbol);
        }
        symbols
    }

    fn formula(&mut self, math: &Math, bound: &[Term]) -> Term {
        self.logic.math(math, View::closed(None), &mut bound.to_vec())
    }
}
