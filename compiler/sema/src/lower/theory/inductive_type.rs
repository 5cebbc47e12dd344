//! Inductive types, and the functions that come with them.

use resolvent_core::*;
use resolvent_syntax::ast;

use crate::diagnostic::Code;
use crate::lower::{Lower, Lowering, each};
use crate::math::{Checker, Names};

impl Lowering<'_> {
    pub fn inductive_signature(&mut self, written: &ast::InductiveType) -> Lower<Signature> {
        self.check_distinct(written.parameters.iter().map(|parameter| parameter.name));
        let variables = self.type_parameters(&written.parameters)?;
        let arguments = (0..variables.len() as u32).map(MathType::Variable).collect();
        let itself = MathType::Inductive(self.id.with_kind(ItemKind::Constructors), arguments);
        Ok(Signature::of_type(variables, itself))
    }

    pub fn constructors(&mut self, written: &ast::InductiveType) -> Lower<Vec<Constructor>> {
        let names = written.constructors.iter().flat_map(|constructor| {
            [constructor.name].into_iter().chain(constructor.fields.iter().map(|field| field.name))
        });
        self.check_distinct([written.name].into_iter().chain(names));
        let signature = self.need_signature(self.id.with_kind(ItemKind::Signature))?;
        let constructors = each(written.constructors.iter().map(|constructor| {
            let fields = constructor
                .fields
                .iter()
                .map(|field| Ok((field.name.name, self.field_type(field.ty, signature)?)));
            Ok(Constructor { name: constructor.name.name, fields: each(fields)? })
        }))?;
        let recurs = |constructor: &Constructor| {
            constructor.fields.iter().any(|(_, ty)| *ty == signature.result)
        };
        if constructors.iter().all(recurs) {
            let message =
                format!("`{}` has no values, since each would have to hold another", self.id.name);
            let hint = "add a constructor that has no field of this type";
            return Err(self.error_with(Code::Circular, self.name_span, message, Some(hint)));
        }
        Ok(constructors)
    }

    fn field_type(&mut self, written: ast::ExprId, signature: &Signature) -> Lower<MathType> {
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.type_variables = signature.type_variables.clone();
        let ty = checker.math_type(written)?;
        if ty == signature.result {
            return Ok(ty);
        }
        if ty.any(&mut |part| matches!(part, MathType::Inductive(id, _) if *id == self.id)) {
            let message = format!(
                "a field can be a `{}` with the same parameters, but \
                    cannot hold one in any other way",
                self.id.name
            );
            return Err(self.error(Code::Unsupported, self.span(written), message));
        }
        self.need_guards(&ty).map(|()| ty)
    }

    /// Of a constructor, its test, or the selector of a field.
    pub fn derived_signature(
        &mut self,
        written: &ast::InductiveType,
        op: MathOp,
    ) -> Lower<Signature> {
        let mut namesakes = self.outline.named(written.name.name, ItemKind::Constructors);
        let (Some(id), None) = (namesakes.next(), namesakes.next()) else {
            return Err(self.declared_twice(written.name));
        };
        let (constructors, ty) =
            (self.need_constructors(id)?, self.need_signature(id.with_kind(ItemKind::Signature))?);
        let subject = vec![(Name::from("x"), ty.result.clone())];
        let (parameters, result) = match op {
            MathOp::Construct(index) => {
                (constructors[index as usize].fields.clone(), ty.result.clone())
            }
            MathOp::Select(index, field) => {
                (subject, constructors[index as usize].fields[field as usize].1.clone())
            }
            _ => (subject, MathType::Boolean),
        };
        Ok(Signature {
            type_variables: ty.type_variables.clone(),
            parameters,
            result,
            is_type: false,
            primitive: Some(op),
        })
    }
}
