//! Whether one symbol can serve a generic definition at all the types of a shape.

use resolvent_core::*;

use super::Translator;

/// How much of its type arguments, beyond their sorts, a definition's value can depend on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dependence {
    None,
    /// Where it is unspecified, it may be an unspecified value of the type.
    Choice,
    /// It speaks of all values of the type.
    Range,
}

fn has_type_variable(ty: &MathType) -> bool {
    ty.any(&mut |part| matches!(part, MathType::Variable(_)))
}

impl Translator<'_> {
    pub(super) fn dependence(&mut self, signature: ItemId) -> Dependence {
        if let Some(&known) = self.dependences.get(&signature) {
            return known;
        }
        let found = self.find_dependence(signature);
        *self.dependences.entry(signature).or_insert(found)
    }

    fn find_dependence(&mut self, signature_id: ItemId) -> Dependence {
        let (DefinitionBody::Direct(body) | DefinitionBody::Recursive(body)) =
            &self.program.definition(signature_id.with_kind(ItemKind::Definition)).body
        else {
            return Dependence::Range;
        };
        let signature = self.program.signature(signature_id);
        let has_guard = |ty: &MathType| {
            matches!(
                ty,
                MathType::Natural
                    | MathType::Range(_)
                    | MathType::FiniteSet(_)
                    | MathType::Program(_)
            )
        };
        let is_partial = signature.parameters.iter().any(|(_, ty)| self.holds(ty, &has_guard));
        let mut most = if is_partial && has_type_variable(&signature.result) {
            self.dependence_of_choice([&signature.result])
        } else {
            Dependence::None
        };
        body.walk(&mut |math| {
            let found = match math {
                _ if !math.types().into_iter().any(has_type_variable) => Dependence::None,
                Math::Defined(other, _) if other.item == signature_id => Dependence::None,
                Math::Defined(other, _) => self.dependence(other.item),
                Math::Op(MathOp::ElementAt | MathOp::DeString | MathOp::Select(..), ..)
                | Math::Unspecified(..) => Dependence::Choice,
                Math::Restrict(MathType::Function(parameters, _), _)
                    if !parameters.iter().any(has_type_variable) =>
                {
                    Dependence::None
                }
                Math::Op(MathOp::IsOfType, ..) | Math::Restrict(..) => Dependence::Range,
                Math::Bind(binder, ..) if *binder != Binder::Lambda => Dependence::Range,
                _ => Dependence::None,
            };
            most = most.max(match found {
                Dependence::Choice => self.dependence_of_choice(math.types()),
                _ => found,
            });
        });
        most
    }

    /// To choose a function on a type is to speak of all the values of that type.
    fn dependence_of_choice<'t>(
        &self,
        types: impl IntoIterator<Item = &'t MathType>,
    ) -> Dependence {
        let is_function = |part: &MathType| match part {
            MathType::Function(from, _) => from.iter().any(has_type_variable),
            _ => false,
        };
        if types.into_iter().any(|ty| self.holds(ty, &is_function)) {
            Dependence::Range
        } else {
            Dependence::Choice
        }
    }
}
