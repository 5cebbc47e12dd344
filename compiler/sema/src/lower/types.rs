//! Program types as they are written.

use std::sync::Arc;

use resolvent_core::*;
use resolvent_syntax::Dialect;
use resolvent_syntax::ast::{self, Ident, TypeKind};

use super::{Lower, Lowering, Qualifier, Reported, each};
use crate::diagnostic::Code;
use crate::index::Meaning;
use crate::units::{library, outline};

pub(crate) const TYPE_KINDS: &[ItemKind] =
    &[ItemKind::TypeParameter, ItemKind::Family, ItemKind::Type];

impl Lowering<'_> {
    pub fn type_declaration(&mut self, written: &ast::Type) -> Lower<TypeDeclaration> {
        Ok(TypeDeclaration {
            ty: self.program_type(written)?,
            arrays: std::mem::take(&mut self.arrays),
        })
    }

    pub fn program_type(&mut self, written: &ast::Type) -> Lower<Type> {
        let origin = TypeOrigin { declaration: self.id.into(), index: self.origins };
        match &written.kind {
            TypeKind::Named(..) | TypeKind::Auxiliary(_) => self.parameter_type(written),
            TypeKind::Record(fields) => {
                self.origins += 1;
                self.check_distinct(fields.iter().map(|field| field.name));
                let types = each(self.variable_types(fields))?;
                for (field, ty) in fields.iter().zip(&types) {
                    self.check_is_no_owner(ty, field.ty.span)?;
                }
                let ty = Type::Record(Arc::new(Record {
                    origin,
                    fields: fields.iter().map(|field| field.name.name).zip(types).collect(),
                }));
                self.check_size(&MathType::Program(ty.clone()), written.span)?;
                Ok(ty)
            }
            TypeKind::Array { lower, upper, entry } => {
                self.origins += 1;
                let (lower, upper) =
                    (self.constant(*lower, &Type::INTEGER), self.constant(*upper, &Type::INTEGER));
                let (entry, lower, upper) = (self.program_type(entry)?, lower?, upper?);
                self.check_is_no_owner(&entry, written.span)?;
                let site = self.site(written.span);
                self.arrays.push(ArrayDeclaration {
                    lower: lower.clone(),
                    upper: upper.clone(),
                    site,
                });
                let ty = Type::Array(Arc::new(Array { origin, lower, upper, entry }));
                self.check_size(&MathType::Program(ty.clone()), written.span)?;
                Ok(ty)
            }
        }
    }

    /// The variables of one group share their type, even where it is written in place.
    fn variable_types(&mut self, variables: &[ast::Variable]) -> Vec<Lower<Type>> {
        let groups = variables.chunk_by(|first, second| first.ty.span == second.ty.span);
        groups.flat_map(|group| vec![self.program_type(&group[0].ty); group.len()]).collect()
    }

    /// An ill-formed type gets a stand-in, so that the rest of the procedure can be checked.
    pub fn local_types(&mut self, variables: &[ast::Variable]) -> Vec<Type> {
        let typed = self.variable_types(variables).into_iter().zip(variables);
        let or_stand_in = |(ty, variable): (Lower<Type>, &ast::Variable)| {
            ty.unwrap_or_else(|Reported| {
                self.untyped.push(variable.name.name);
                self.fail();
                Type::INTEGER
            })
        };
        typed.map(or_stand_in).collect()
    }

    pub fn check_is_typed(&mut self, local: Name) -> Lower<()> {
        if self.untyped.contains(&local) { Err(self.fail()) } else { Ok(()) }
    }

    pub fn parameter_type(&mut self, written: &ast::Type) -> Lower<Type> {
        match written.kind {
            TypeKind::Auxiliary(ty) => self.auxiliary_type(ty),
            _ => self.named_type(written),
        }
    }

    fn auxiliary_type(&mut self, written: ast::ExprId) -> Lower<Type> {
        let (ty, program) = (self.closed_math_type(written)?, self.program());
        let is_represented = |ty: &Type| {
            matches!(program.type_inside(self.id.unit, ty.clone()), Type::Represented(_))
        };
        let holds_own = &mut |part: &MathType| match part {
            MathType::Program(ty) => program.any_type(ty, is_represented),
            _ => false,
        };
        let (message, hint) = if ty.any(holds_own) {
            ("an `Aux_Var` cannot hold a type that its own unit represents", "give it the model")
        } else if may_be_empty(program, &ty) {
            ("an `Aux_Var` needs a value to start with, and a range may have none", "use `Z`")
        } else {
            return Ok(Type::Auxiliary(ty.into()));
        };
        Err(self.error_with(Code::Auxiliary, self.span(written), message, Some(hint)))
    }

    /// A type where only a name will do: one written in place could never be matched by a caller.
    pub fn named_type(&mut self, written: &ast::Type) -> Lower<Type> {
        match written.kind {
            TypeKind::Named(qualifier, name) => self.type_called(qualifier, name),
            TypeKind::Auxiliary(_) => {
                Err(self.error(Code::Auxiliary, written.span, "a constant cannot be an `Aux_Var`"))
            }
            _ => Err(self.error_with(
                Code::Misplaced,
                written.span,
                "the type of a parameter or result needs a name",
                Some("declare it with `Type`"),
            )),
        }
    }

    pub fn type_called(&mut self, qualifier: Option<Ident>, name: Ident) -> Lower<Type> {
        let qualifier = self.qualifier(qualifier)?;
        let found = self.find_type(qualifier.as_ref(), name)?;
        let is_mathematical = match &found {
            Some(ty) => self.is_subtype(ty),
            None => self.names_math_type(name.name),
        };
        if is_mathematical {
            let message =
                format!("`{}` is a type of mathematics, which no variable has", name.name);
            let hint = "code uses a type that is modeled by it, as `Integer` is by the integers";
            return Err(self.error_with(Code::TypeMismatch, name.span, message, Some(hint)));
        }
        found.ok_or_else(|| {
            let scalars =
                Vec::from_iter(library::scalars().map(|scalar| Name::from(scalar.name())));
            self.unknown("type", qualifier.as_ref(), name, TYPE_KINDS, &scalars)
        })
    }

    fn names_math_type(&self, name: Name) -> bool {
        self.tree.dialect == Dialect::OhioState
            && (matches!(&*name, "integer" | "natural" | "boolean" | "character")
                || self.declares(name, &[ItemKind::Signature]))
    }

    pub fn is_subtype(&self, ty: &Type) -> bool {
        matches!(ty, Type::Family(Member { item, .. })
            if outline(self.db, item.unit).subtypes.contains(&item.name))
    }

    /// What `Integer` means here.
    pub fn integer_type(&self) -> Type {
        let mut lineage = self.program().lineage(self.id.unit).map(|unit| outline(self.db, unit));
        match lineage.any(|unit| unit.uses_unbounded || unit.scalar == Some(Scalar::Unbounded)) {
            true => Type::UNBOUNDED,
            false => Type::INTEGER,
        }
    }

    /// The name of a type as this unit would write it.
    pub fn type_name(&self, ty: &Type) -> String {
        match (ty, self.integer_type()) {
            (Type::Auxiliary(model), _) => {
                format!("Aux_Var {}", self.math_type_name(model, &[], &[]))
            }
            (&Type::INTEGER, Type::UNBOUNDED) => "Std_Integer_Fac.Integer".into(),
            (&Type::UNBOUNDED, Type::INTEGER) => format!("{}.Integer", library::UNBOUNDED_CONCEPT),
            _ => self.program().type_name(ty).replace("::", self.tree.dialect.pick("::", ".")),
        }
    }

    pub fn find_type(&mut self, qualifier: Option<&Qualifier>, name: Ident) -> Lower<Option<Type>> {
        if qualifier.is_none()
            && let Some(scalar) = library::scalars().find(|scalar| scalar.name() == &*name.name)
            && !self.declares(name.name, TYPE_KINDS)
        {
            let is_unbounded = scalar == Scalar::Integer && self.integer_type() == Type::UNBOUNDED;
            let scalar = if is_unbounded { Scalar::Unbounded } else { scalar };
            if self.uses.is_some()
                && let concept = outline(self.db, library::scalar_concept(self.db, scalar))
                && let Some(family) = concept.named(name.name, ItemKind::Family).next()
            {
                self.note_meaning(name, Meaning::Member(family.into()));
            }
            return Ok(Some(Type::Scalar(scalar)));
        }
        self.find_one(qualifier, name, TYPE_KINDS)?
            .map(|member| self.type_of_member(member))
            .transpose()
    }

    pub fn type_of_member(&mut self, Member { facility, item }: Member) -> Lower<Type> {
        let home = outline(self.db, item.unit);
        let ty = match item.kind {
            ItemKind::TypeParameter => Type::Parameter(item),
            ItemKind::Type => {
                let declared = &self.need_type(item)?.ty;
                let representation = home.named(item.name, ItemKind::Representation).next();
                return Ok(representation.map_or_else(|| declared.clone(), Type::Represented));
            }
            _ if home.is_array_concept => {
                let [entry, lower, upper] = home.unit.parameters[..] else {
                    unreachable!("the array concept is fixed")
                };
                Type::Array(Arc::new(Array {
                    origin: TypeOrigin { declaration: item.into(), index: 0 },
                    lower: Constant::Parameter(lower),
                    upper: Constant::Parameter(upper),
                    entry: Type::Parameter(entry),
                }))
            }
            _ => match home.scalar {
                Some(scalar) => Type::Scalar(scalar),
                None => {
                    self.need_model(item.with_kind(ItemKind::Model))?;
                    self.mention(item);
                    Type::Family(item.into())
                }
            },
        };
        Ok(self.program().type_through(facility, &ty))
    }

    /// A type from the signature of `operation`, as this unit's code sees it.
    pub fn type_from(&mut self, operation: Member, ty: &Type) -> Lower<Type> {
        let ty = self
            .program()
            .type_inside(self.id.unit, self.program().type_through(operation.facility, ty));
        if let Type::Represented(representation) = ty {
            self.need_type(representation.with_kind(ItemKind::Type))?;
        }
        Ok(ty)
    }

    pub fn check_distinct(&mut self, names: impl IntoIterator<Item = Ident>) {
        let mut seen = rustc_hash::FxHashSet::default();
        for name in names {
            if !seen.insert(name.name) {
                self.declared_twice(name);
            }
        }
    }

    pub fn declared_twice(&mut self, name: Ident) -> Reported {
        self.error(Code::Duplicate, name.span, format!("`{}` is declared twice", name.name))
    }
}

fn may_be_empty(program: &dyn Program, ty: &MathType) -> bool {
    match ty {
        MathType::Range(_) => true,
        MathType::Function(_, result) => may_be_empty(program, result),
        MathType::Record(fields) => fields.iter().any(|(_, ty)| may_be_empty(program, ty)),
        MathType::Inductive(id, arguments) => program.constructors(*id).iter().all(|made| {
            made.fields.iter().any(|(_, field)| {
                matches!(field, MathType::Inductive(own, _) if own == id)
                    || may_be_empty(program, &field.instantiate(arguments))
            })
        }),
        _ => false,
    }
}
