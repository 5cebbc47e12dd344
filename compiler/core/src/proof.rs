//! Written proofs. The variables that a claim opens with, and those that steps choose, are
//! `Math::Bound` in the order in which they come into scope.

use crate::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub steps: Vec<ProofStep>,
    /// Where the conclusion must follow from the steps.
    pub end: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProofStep {
    /// On these integers, most significant first. Only the first step of a claim's own proof.
    Induction(Vec<Clause>),
    Have(Clause, Option<Proof>),
    /// What the steps show is known afterwards under the condition.
    Suppose(Clause, Vec<ProofStep>),
    /// Proves the conclusion under the condition.
    Case(Clause, Proof),
    /// An existential, whose variables stay in scope.
    Choose(Clause),
    /// For the variables of the `There exists` that the conclusion unfolds to, whose body becomes
    /// the conclusion.
    Witness(Vec<Math>, Site),
    Cite(Citation),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    /// `None` for the hypothesis of the nearest induction.
    pub theorem: Option<Member>,
    pub types: Vec<MathType>,
    /// One for each variable that the claim opens with.
    pub arguments: Vec<Math>,
    pub site: Site,
}

/// A part of a claim that comes before its conclusion.
#[derive(Clone, Copy)]
pub enum Opening<'a> {
    Variables(&'a [(Name, MathType)]),
    Premise(&'a Math),
}

/// A use of a plain definition.
pub struct Unfolding<'a> {
    pub definition: Member,
    pub types: &'a [MathType],
    pub arguments: &'a [Math],
    pub body: &'a Math,
}

impl dyn Program + '_ {
    pub fn unfolding<'a>(&'a self, math: &'a Math) -> Option<Unfolding<'a>> {
        let (function, arguments) = match math {
            Math::Apply(function, arguments) => (&**function, &arguments[..]),
            _ => (math, &[][..]),
        };
        let Math::Defined(definition, types) = function else { return None };
        let takes_them = self.signature(definition.item).parameters.len() == arguments.len();
        match self.item(definition.item.with_kind(ItemKind::Definition))? {
            Item::Definition(Definition { body: DefinitionBody::Direct(body), .. })
                if takes_them =>
            {
                Some(Unfolding { definition: *definition, types, arguments, body })
            }
            _ => None,
        }
    }
}

impl Math {
    /// The outer `For all`s and premises of a claim, and its conclusion.
    pub fn opened(&self) -> (Vec<Opening<'_>>, &Math) {
        let (mut openings, mut rest) = (Vec::new(), self);
        loop {
            let (opening, inner) = match rest {
                Math::Bind(Binder::ForAll, variables, body) => {
                    (Opening::Variables(variables), &**body)
                }
                Math::Op(MathOp::Implies, _, sides) => (Opening::Premise(&sides[0]), &sides[1]),
                _ => return (openings, rest),
            };
            openings.push(opening);
            rest = inner;
        }
    }

    /// The variables that a claim opens with.
    pub fn opening_variables(&self) -> Vec<(Name, MathType)> {
        let variables = self.opened().0.into_iter().flat_map(|opening| match opening {
            Opening::Variables(variables) => variables,
            Opening::Premise(_) => &[],
        });
        variables.cloned().collect()
    }
}
