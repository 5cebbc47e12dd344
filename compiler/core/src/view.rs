//! What a generic unit's types and names mean to a unit that uses it.

use std::sync::Arc;

use crate::*;

impl dyn Program + '_ {
    pub(crate) fn instantiation(&self, facility: ItemId) -> &Facility {
        self.facility(facility.with_kind(ItemKind::Instantiation))
    }

    /// `member`, as named inside one of the units of `facility`, from the facility's side.
    pub fn member_through(&self, facility: Option<ItemId>, member: Member) -> Member {
        let is_inside =
            |facility| self.instantiation(facility).units().any(|unit| unit == member.item.unit);
        Member {
            facility: member.facility.or(facility.filter(|&facility| is_inside(facility))),
            ..member
        }
    }

    pub fn type_through(&self, facility: Option<ItemId>, ty: &Type) -> Type {
        let Some(id) = facility else { return ty.clone() };
        match ty {
            Type::Parameter(parameter) => match self.instantiation(id).actual(*parameter) {
                Some(Actual::Type(given)) => given.clone(),
                _ => panic!("a facility gives a type for each type parameter"),
            },
            Type::Family(family) => Type::Family(self.member_through(facility, *family)),
            Type::Auxiliary(ty) => Type::Auxiliary(self.math_type_through(facility, ty).into()),
            // Of all records and arrays, only `Static_Array` is declared in a generic interface.
            Type::Array(array) if array.origin.declaration.item.kind == ItemKind::Family => {
                let declaration = self.member_through(facility, array.origin.declaration);
                if declaration == array.origin.declaration {
                    return ty.clone();
                }
                Type::Array(Arc::new(Array {
                    origin: TypeOrigin { declaration, index: 0 },
                    lower: self.constant_through(id, &array.lower),
                    upper: self.constant_through(id, &array.upper),
                    entry: self.type_through(facility, &array.entry),
                }))
            }
            _ => ty.clone(),
        }
    }

    fn constant_through(&self, facility: ItemId, constant: &Constant) -> Constant {
        match constant {
            Constant::Parameter(parameter) => match self.instantiation(facility).actual(*parameter)
            {
                Some(Actual::Constant(given)) => given.clone(),
                _ => panic!("a facility gives a constant for each constant parameter"),
            },
            _ => constant.clone(),
        }
    }

    pub fn math_type_through(&self, facility: Option<ItemId>, ty: &MathType) -> MathType {
        if facility.is_none() {
            return ty.clone();
        }
        ty.map(&mut |ty| match ty {
            MathType::Program(ty) => Some(MathType::Program(self.type_through(facility, ty))),
            MathType::Opaque(member) => {
                Some(MathType::Opaque(self.member_through(facility, *member)))
            }
            MathType::Range(bounds) => {
                let (mut lower, mut upper) = (**bounds).clone();
                for bound in [&mut lower, &mut upper] {
                    bound.map_types(&mut |ty| self.math_type_through(facility, ty));
                    bound.walk_mut(&mut |math| {
                        if let Math::Defined(member, _)
                        | Math::Variable(Root::Constant(member), _) = math
                        {
                            *member = self.member_through(facility, *member);
                        }
                    });
                }
                Some(MathType::Range(Arc::new((lower, upper))))
            }
            _ => None,
        })
    }

    /// A type from an operation's signature, in the code of `unit`, which may be realizing it.
    pub fn type_inside(&self, unit: UnitId, ty: Type) -> Type {
        match ty {
            Type::Family(Member { facility: None, item })
                if self.realized_concept(unit) == Some(item.unit) =>
            {
                Type::Represented(ItemId { unit, kind: ItemKind::Representation, ..item })
            }
            _ => ty,
        }
    }

    /// The concept whose types and operations `unit` itself provides.
    pub fn realized_concept(&self, unit: UnitId) -> Option<UnitId> {
        let unit = self.unit(unit);
        unit.concept.filter(|_| unit.kind == UnitKind::Realization && unit.enhancement.is_none())
    }
}
