//! The built-in array that grows. To proofs it is a family like any other, with contracts in
//! `stdlib/`, except that code may index it.

use crate::*;

pub const DYNAMIC_ARRAY_CONCEPT: &str = "Dynamic_Array_Template";

/// The fields of the model.
pub const DYNAMIC_LENGTH: usize = 0;
pub const DYNAMIC_ENTRIES: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DynamicOperation {
    Length,
    Append,
    RemoveLast,
    Resize,
}

impl dyn Program + '_ {
    /// The type of the entries, if `ty` is a dynamic array.
    pub fn dynamic_entry<'a>(&'a self, ty: &'a Type) -> Option<&'a Type> {
        let Type::Family(Member { facility, item }) = self.structure(ty) else { return None };
        if !self.is_dynamic_concept(item.unit) {
            return None;
        }
        if let Some(facility) = facility {
            return self.type_arguments(*facility).next();
        }
        // In an enhancement of the concept, it is the concept's own parameter.
        if let MathType::Record(fields) = self.model(item.with_kind(ItemKind::Model))
            && let MathType::Function(_, entry) = &fields[DYNAMIC_ENTRIES].1
            && let MathType::Program(entry) = &**entry
        {
            return Some(entry);
        }
        unreachable!("the concept is fixed")
    }

    pub fn dynamic_operation(&self, operation: ItemId) -> Option<DynamicOperation> {
        self.is_dynamic_concept(operation.unit).then(|| match &*operation.name {
            "Length" => DynamicOperation::Length,
            "Append" => DynamicOperation::Append,
            "Remove_Last" => DynamicOperation::RemoveLast,
            "Resize" => DynamicOperation::Resize,
            _ => unreachable!("the concept is fixed"),
        })
    }

    fn is_dynamic_concept(&self, unit: UnitId) -> bool {
        let unit = self.unit(unit);
        unit.is_library && &*unit.name == DYNAMIC_ARRAY_CONCEPT
    }
}
