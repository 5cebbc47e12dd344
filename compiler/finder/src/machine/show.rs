//! Values of program types as a person reads them, with texts and characters as code writes them.

use resolvent_core::*;
use resolvent_logic::{Sort, SortKind, Value};

use super::Machine;
use crate::values::{self, show_scalar};

const MOST_ENTRIES: usize = 12;

pub(super) fn listed(entries: &[Value], show: impl Fn(&Value) -> String) -> String {
    format!("<{}>", values::first_few(entries, MOST_ENTRIES, show))
}

impl Machine<'_> {
    /// `view` is the instance that names `ty`.
    pub fn show(&self, view: InstanceId, ty: &MathType, sort: Sort, value: &Value) -> String {
        let terms = &self.claims.terms;
        match (ty, terms.kind(sort), value) {
            (MathType::Program(Type::Scalar(scalar)), ..) => show_scalar(terms, *scalar, value),
            (MathType::Program(Type::Parameter(parameter)), ..)
                if let Some((owner, Actual::Type(given))) =
                    self.instances.actual(view, *parameter) =>
            {
                self.show(owner, &MathType::Program(given.clone()), sort, value)
            }
            (MathType::Program(ty), ..) if let Some(model) = self.program.model_of(ty) => {
                self.show(view, &model, sort, value)
            }
            (MathType::String(ty), ..)
                if **ty == MathType::Program(Type::Scalar(Scalar::Character)) =>
            {
                show_scalar(terms, Scalar::Text, value)
            }
            (MathType::String(ty), &SortKind::String(sort), Value::String(entries))
                if !entries.is_empty() =>
            {
                listed(entries, |it| self.show(view, ty, sort, it))
            }
            (MathType::Record(types), SortKind::Record(sorts), Value::Record(values)) => {
                let fields = types.iter().zip(sorts).zip(&**values);
                let fields = fields.map(|(((name, ty), sort), it)| {
                    format!("{name}: {}", self.show(view, ty, sort.1, it))
                });
                format!("({})", Vec::from_iter(fields).join(", "))
            }
            _ => self.model.show_value(terms, sort, value),
        }
    }
}
