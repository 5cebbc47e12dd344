//! Definitions and theorems.

use resolvent_core::*;
use resolvent_syntax::ast::{self, ExprId};

use super::equations::Equations;
use crate::diagnostic::Code;
use crate::lower::{Lower, Lowering, each};
use crate::math::{Checker, Names, built_in_type, is_kind};

impl Lowering<'_> {
    pub fn signature(&mut self, written: &ast::Definition) -> Lower<Signature> {
        self.check_distinct(written.parameters.iter().map(|parameter| parameter.name));
        if is_kind(self.tree, written.result) {
            if built_in_type(&written.name.name).is_some() {
                self.warn_of_fixed_meaning(written.name);
            }
            return self.type_signature(written);
        }
        let is_parameter = self.outline.unit.parameters.contains(&self.id);
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.may_bind_types = !is_parameter;
        let parameters = each(
            written
                .parameters
                .iter()
                .map(|parameter| Ok((parameter.name.name, checker.model_type(parameter.ty)?))),
        );
        let (result, parameters) = (checker.model_type(written.result)?, parameters?);
        let types: Vec<_> = parameters.iter().map(|(_, ty)| ty).collect();
        let is_fixed = match written.operator {
            Some(operator) => !checker.leaves_open(operator, &types),
            None => matches!(&*written.name.name, "true" | "false"),
        };
        let type_variables = checker.type_variables;
        if is_fixed {
            self.warn_of_fixed_meaning(written.name);
        }

        let primitive = primitive(&self.id.name).filter(|_| self.outline.unit.is_standard);
        Ok(Signature { type_variables, parameters, result, is_type: false, primitive })
    }

    fn warn_of_fixed_meaning(&mut self, name: ast::Ident) {
        let message = format!("this does not change what `{}` means", name.name);
        let hint = "the built-in meaning comes first; give the definition a name of its own";
        self.note(Code::FixedMeaning, name.span, message, Some(hint));
    }

    fn type_signature(&mut self, written: &ast::Definition) -> Lower<Signature> {
        let type_variables = self.type_parameters(&written.parameters)?;
        let is_own = !self.outline.unit.parameters.contains(&self.id);
        let result = match written.body {
            ast::DefinitionBody::None if is_own && type_variables.is_empty() => {
                MathType::Opaque(self.id.into())
            }
            ast::DefinitionBody::Direct(ty) if is_own => {
                self.generic_math_type(ty, &type_variables)?
            }
            _ => {
                let message = "a definition of a type either equals another type, or \
                    has no parameters and no body";
                return Err(self.error(Code::Unsupported, self.name_span, message));
            }
        };
        Ok(Signature::of_type(type_variables, result))
    }

    /// The parameters of a type, which are types.
    pub fn type_parameters(&mut self, written: &[ast::MathVariable]) -> Lower<Vec<Name>> {
        each(written.iter().map(|parameter| {
            if is_kind(self.tree, parameter.ty) {
                return Ok(parameter.name.name);
            }
            let message = "the parameters of a type are types, as in `(T: SSet)`";
            Err(self.error(Code::Unsupported, self.span(parameter.ty), message))
        }))
    }

    pub fn definition(&mut self, written: &ast::Definition) -> Lower<Definition> {
        let this = Member::from(self.id.with_kind(ItemKind::Signature));
        let signature = self.need_signature(this.item)?;
        let site = self.site(self.name_span);
        let mut definition = Definition {
            body: DefinitionBody::Unknown,
            decreasing: Vec::new(),
            cases_apart: None,
            site,
        };
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.type_variables = signature.type_variables.clone();
        checker.bound = signature.parameters.clone();
        let is_this = |math: &Math| matches!(math, Math::Defined(member, _) if *member == this);

        let mut body = match written.body {
            _ if signature.is_type => return Ok(definition),
            ast::DefinitionBody::None => return Ok(definition),
            ast::DefinitionBody::Direct(body) => checker.expect(body, &signature.result)?,
            ast::DefinitionBody::Implicit(property)
                if let Some(equations) = Equations::of(checker.cx.tree, written, property) =>
            {
                let (value, covered) = equations.solve(&mut checker, &signature.result)?;
                definition.cases_apart =
                    covered.map(|covered| checker.clause_of(covered, property)).transpose()?;
                value
            }
            ast::DefinitionBody::Inductive(ref cases) => {
                let (body, apart) = checker.inductive(written.name.name, signature, cases)?;
                let last = cases[cases.len() - 1];
                definition.cases_apart =
                    apart.map(|apart| checker.clause_of(apart, last)).transpose()?;
                body
            }
            ast::DefinitionBody::Implicit(property) => {
                let body =
                    DefinitionBody::Implicit(checker.implicit(property, signature, is_this)?);
                return Ok(Definition { body, ..definition });
            }
        };
        checker.finish(&mut body, written.result)?;
        definition.decreasing = checker.metric(written.decreasing)?;
        if definition.decreasing.iter().any(|metric| metric.math.any(is_this)) {
            return Err(self.error(
                Code::Circular,
                self.name_span,
                "a definition cannot be its own metric",
            ));
        }
        definition.body = if body.any(is_this) {
            DefinitionBody::Recursive(body)
        } else {
            DefinitionBody::Direct(body)
        };
        Ok(definition)
    }

    pub fn theorem(&mut self, written: &ast::Theorem) -> Lower<Theorem> {
        let site = self.site(self.name_span);
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.may_bind_types = true;
        checker.declare_types(written.statement);
        let statement = checker.condition(written.statement)?;
        Ok(Theorem {
            is_axiom: written.is_axiom,
            type_variables: checker.type_variables,
            statement,
            site,
        })
    }
}

impl Checker<'_, '_> {
    /// `property`, with one more bound variable in place of the value that it defines.
    fn implicit(
        &mut self,
        property: ExprId,
        signature: &Signature,
        is_this: impl Fn(&Math) -> bool,
    ) -> Lower<Math> {
        let value = self.next_bound(0);
        self.bound.push((Name::from(""), signature.result.clone()));
        let mut math = self.expect(property, &MathType::Boolean)?;
        self.finish(&mut math, property)?;
        let is_value = |math: &Math| match math {
            _ if signature.parameters.is_empty() => is_this(math),
            Math::Apply(function, arguments) => is_this(function) && are_parameters(arguments),
            _ => false,
        };
        math.walk_mut(&mut |math| {
            if is_value(math) {
                *math = value.clone();
            }
        });
        if !math.any(is_this) {
            return Ok(math);
        }
        let message = "an implicit definition may apply itself only to its own parameters";
        let hint = self.cx.tree.dialect.pick(
            "a direct or an inductive definition may be recursive",
            "it may be recursive if each arm of an `if` is an equation for it, perhaps after \
            `there exists x: T, r: string of T (s = <x> * r and ...)`",
        );
        Err(self.cx.error_with(Code::Unsupported, self.cx.span(property), message, Some(hint)))
    }
}

fn are_parameters(arguments: &[Math]) -> bool {
    arguments.iter().zip(0..).all(|(argument, index)| match argument {
        Math::Restrict(_, inner) => **inner == Math::Bound(index),
        _ => *argument == Math::Bound(index),
    })
}

/// The operator that a standard theory declares under `name`, with no body.
fn primitive(name: &str) -> Option<MathOp> {
    Some(match name {
        "Fits_Integer" => MathOp::FitsInteger,
        "Iterated_Sum" => MathOp::SumRange,
        "Empty_String" => MathOp::EmptyString,
        "Reverse" => MathOp::Reverse,
        "Prt_Btwn" => MathOp::Part,
        "Element_At" => MathOp::ElementAt,
        "DeString" => MathOp::DeString,
        "Occurs_Ct" => MathOp::Occurrences,
        "Iterated_Concatenation" => MathOp::ConcatenateRange,
        "Is_Substring" => MathOp::IsSubstring,
        "Is_Permutation" => MathOp::IsPermutation,
        "Is_Universally_Related" => MathOp::IsUniversallyRelated,
        "Is_Conformal_With" => MathOp::IsConformal,
        "Entries" => MathOp::Entries,
        "Empty_Set" => MathOp::EmptySet,
        "Singleton" => MathOp::Singleton,
        "Is_Finite" => MathOp::IsFinite,
        "Multiset_Of" => MathOp::MultisetOf,
        "Multiplicity" => MathOp::Multiplicity,
        _ => return None,
    })
}
