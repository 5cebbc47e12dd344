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
    /// For the variables of an existential conclusion, whose body becomes the conclusion.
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

/// A claim that is `There exists`, as it is written or by the definition that it applies.
pub struct Existential<'a> {
    pub variables: &'a [(Name, MathType)],
    pub property: &'a Math,
    /// The definition with its types and arguments. The two parts above are then from its body.
    pub unfolded: Option<(Member, &'a [MathType], &'a [Math])>,
}

impl dyn Program + '_ {
    pub fn existential<'a>(&'a self, claim: &'a Math) -> Option<Existential<'a>> {
        let (body, unfolded) = match claim {
            Math::Apply(function, arguments) if let Math::Defined(member, types) = &**function => {
                let Item::Definition(Definition { body: DefinitionBody::Direct(body), .. }) =
                    self.item(member.item.with_kind(ItemKind::Definition))?
                else {
                    return None;
                };
                (body, Some((*member, &types[..], &arguments[..])))
            }
            _ => (claim, None),
        };
        let Math::Bind(Binder::Exists, variables, property) = body else { return None };
        Some(Existential { variables, property, unfolded })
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
