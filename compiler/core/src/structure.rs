//! What program types are made of, modeled by and called.

use crate::*;

impl dyn Program + '_ {
    /// The type that represents a `Representation`.
    pub fn representing_type(&self, representation: ItemId) -> &Type {
        &self.type_declaration(representation.with_kind(ItemKind::Type)).ty
    }

    /// What a type is made of, with its own realization's representations looked through.
    pub fn structure<'a>(&'a self, ty: &'a Type) -> &'a Type {
        match ty {
            Type::Represented(representation) => {
                self.structure(self.representing_type(*representation))
            }
            _ => ty,
        }
    }

    /// The type of a place in a procedure with these `locals`.
    pub fn place_type<'a>(&'a self, locals: &'a [Local], place: &Place) -> &'a Type {
        let root = match place.root {
            Root::Local(local) => &locals[local.index()].ty,
            Root::Constant(constant) => self.constant_type(constant.item),
            Root::Shared(variable) => match self.variable(variable.item) {
                Variable::Concrete(declaration) => &declaration.ty,
                Variable::Abstract(_) => panic!("code cannot name a concept's variable"),
            },
        };
        place.path.iter().fold(root, |ty, selector| match (self.structure(ty), selector) {
            (Type::Record(record), Selector::Field(index)) => &record.fields[*index as usize].1,
            (Type::Array(array), Selector::Index(_)) => &array.entry,
            (_, Selector::Index(_)) if let Some(entry) = self.dynamic_entry(ty) => entry,
            _ => panic!("a selector does not fit its type"),
        })
    }

    /// The mathematical type that models `ty`, without its constraint. A parameter has none.
    pub fn model_of(&self, ty: &Type) -> Option<MathType> {
        let program = Type::in_assertions;
        Some(match ty {
            Type::Auxiliary(_) => program(ty),
            Type::Scalar(
                Scalar::Unbounded
                | Scalar::Integer
                | Scalar::InputFile
                | Scalar::OutputFile
                | Scalar::Stream,
            ) => MathType::Integer,
            Type::Scalar(Scalar::Boolean) => MathType::Boolean,
            Type::Scalar(Scalar::Character) => MathType::Natural,
            Type::Scalar(Scalar::Text) => {
                MathType::String(program(&Type::Scalar(Scalar::Character)).into())
            }
            Type::Parameter(_) => return None,
            Type::Family(family) => self.math_type_through(
                family.facility,
                self.model(family.item.with_kind(ItemKind::Model)),
            ),
            Type::Represented(representation) => program(self.representing_type(*representation)),
            Type::Record(record) => MathType::Record(
                record.fields.iter().map(|(name, ty)| (*name, program(ty))).collect(),
            ),
            Type::Array(array) => {
                MathType::Function([MathType::Integer].into(), program(&array.entry).into())
            }
        })
    }

    /// Visits `ty` and the types of the values that are stored in it or given to its facility.
    pub fn walk_type(&self, ty: &Type, visit: &mut impl FnMut(&Type)) {
        visit(ty);
        match ty {
            Type::Scalar(_) | Type::Parameter(_) | Type::Auxiliary(_) => {}
            Type::Family(family) => {
                let given =
                    family.facility.into_iter().flat_map(|facility| self.type_arguments(facility));
                given.for_each(|ty| self.walk_type(ty, visit));
            }
            Type::Represented(representation) => {
                self.walk_type(self.representing_type(*representation), visit)
            }
            Type::Record(record) => {
                record.fields.iter().for_each(|(_, ty)| self.walk_type(ty, visit))
            }
            Type::Array(array) => self.walk_type(&array.entry, visit),
        }
    }

    pub fn any_type(&self, ty: &Type, mut test: impl FnMut(&Type) -> bool) -> bool {
        let mut found = false;
        self.walk_type(ty, &mut |part| found = found || test(part));
        found
    }

    /// The realization's own types that a value of `ty` is or holds.
    pub fn representations_in(&self, ty: &Type) -> Vec<ItemId> {
        let mut found = Vec::new();
        self.walk_type(ty, &mut |part| {
            if let Type::Represented(representation) = part {
                found.push(*representation);
            }
        });
        found
    }

    pub fn holds_own_type(&self, ty: &Type) -> bool {
        self.any_type(ty, |part| matches!(part, Type::Represented(_)))
    }

    pub fn is_given_own_type(&self, facility: ItemId) -> bool {
        self.type_arguments(facility).any(|ty| self.holds_own_type(ty))
    }

    pub fn type_arguments(&self, facility: ItemId) -> impl Iterator<Item = &Type> {
        self.instantiation(facility).arguments.iter().filter_map(|argument| match &argument.value {
            Actual::Type(ty) => Some(ty),
            _ => None,
        })
    }

    pub fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Scalar(scalar) => scalar.name().to_owned(),
            Type::Parameter(item) | Type::Represented(item) => item.name.to_string(),
            Type::Family(family) => family.to_string(),
            Type::Record(record) if record.origin.is_named() => {
                record.origin.declaration.to_string()
            }
            Type::Array(array) if array.origin.is_named() => array.origin.declaration.to_string(),
            Type::Record(_) => "Record".to_owned(),
            Type::Auxiliary(_) => "Aux_Var".to_owned(),
            Type::Array(array) => format!("Array of {}", self.type_name(&array.entry)),
        }
    }
}

impl TypeOrigin {
    fn is_named(&self) -> bool {
        self.index == 0 && matches!(self.declaration.item.kind, ItemKind::Type | ItemKind::Family)
    }
}
