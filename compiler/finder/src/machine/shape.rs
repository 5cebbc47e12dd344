//! How the values of a type are held in one instance.

use std::collections::BTreeMap;
use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Sort, Term, Value};

use super::{Cells, Datum, Flow, Hindrance, Machine};
use crate::values::as_word;

/// An array in a model is not taken over if more entries than this differ from the commonest.
const MOST_WRITTEN: i128 = 10_000;

/// Of an endless array in a model, only these entries are taken over.
const NEAR_ZERO: std::ops::RangeInclusive<i64> = -6..=8;

pub enum Shape {
    Scalar(Scalar),
    /// No code represents it, so it is held as a value of its model.
    Model {
        /// The instance in which `ty` is named.
        view: InstanceId,
        ty: MathType,
        sort: Sort,
        /// It has one bound variable.
        guard: Term,
    },
    Record(Vec<(Name, Rc<Shape>)>),
    Array {
        bounds: [Term; 2],
        entry: Rc<Shape>,
    },
    /// An array that grows. Its bounds are 0 and one less than its length.
    Dynamic(Rc<Shape>),
    /// A function on all the integers, or a set of them: a variable of the built-in pointers.
    Endless(Rc<Shape>),
    Represented {
        view: InstanceId,
        ty: Type,
        provider: InstanceId,
        representation: ItemId,
        inner: Rc<Shape>,
    },
}

impl Shape {
    /// The concept's type that it stands for: the instance that names it, its type there, and its
    /// family.
    pub fn family(&self, program: &dyn Program) -> Option<(InstanceId, &Type, Member)> {
        match self {
            Shape::Model { view, ty: MathType::Program(ty @ Type::Family(family)), .. }
            | Shape::Represented { view, ty: ty @ Type::Family(family), .. } => {
                Some((*view, ty, *family))
            }
            Shape::Represented { view, ty, representation, .. } => {
                Some((*view, ty, program.representation(*representation).family.into()))
            }
            _ => None,
        }
    }
}

impl Machine<'_> {
    pub fn shape(&mut self, view: InstanceId, ty: &Type) -> Rc<Shape> {
        let key = (view, ty.clone());
        if let Some(known) = self.shapes.get(&key) {
            return known.clone();
        }
        let shape = match (ty, self.instances.concrete(view, ty)) {
            (Type::Parameter(parameter), _)
                if let Some((owner, Actual::Type(given))) =
                    self.instances.actual(view, *parameter) =>
            {
                self.shape(owner, given)
            }
            (Type::Scalar(scalar), _) => Shape::Scalar(*scalar).into(),
            _ if self.program.is_position(ty) => Shape::Scalar(Scalar::Integer).into(),
            // A traced run has real streams, and a test only their models.
            (_, Some((_, Type::Scalar(Scalar::Stream)))) if !self.checks_contracts => {
                Shape::Scalar(Scalar::Stream).into()
            }
            (Type::Record(record), _) => {
                let fields = record.fields.iter().map(|(name, ty)| (*name, self.shape(view, ty)));
                Shape::Record(fields.collect()).into()
            }
            (Type::Array(array), _) => {
                let bounds = [&array.lower, &array.upper];
                let bounds = bounds.map(|it| self.claims.constant(&self.instances, view, it));
                Shape::Array { bounds, entry: self.shape(view, &array.entry) }.into()
            }
            (Type::Family(_), _) if let Some(entry) = self.program.dynamic_entry(ty) => {
                Shape::Dynamic(self.shape(view, entry)).into()
            }
            (_, Some((provider, Type::Represented(representation)))) => {
                let inner = self.shape(provider, self.program.representing_type(representation));
                Shape::Represented { view, ty: ty.clone(), provider, representation, inner }.into()
            }
            _ => self.model_shape(view, MathType::Program(ty.clone())),
        };
        self.shapes.entry(key).or_insert(shape).clone()
    }

    pub fn model_shape(&mut self, view: InstanceId, ty: MathType) -> Rc<Shape> {
        let (sort, guard) = self.claims.sort_and_guard(&self.instances, view, &ty);
        Shape::Model { view, ty, sort, guard }.into()
    }

    pub fn bounds(&mut self, bounds: [Term; 2]) -> Flow<(i64, i64)> {
        let [lower, upper] = bounds.map(|bound| as_word(&self.constant(bound)?));
        Ok(lower.zip(upper).filter(|(lower, upper)| lower <= upper).ok_or(Hindrance::Bounds)?)
    }

    /// What assertions would see as `value`. There is none for a type that another unit represents.
    pub fn datum_for(&mut self, shape: &Shape, value: &Value) -> Option<Datum> {
        match (shape, value) {
            (Shape::Scalar(_) | Shape::Model { .. }, _) => Some(Datum::Value(value.clone())),
            (Shape::Represented { ty: Type::Represented(_), inner, .. }, _) => {
                self.datum_for(inner, value)
            }
            (Shape::Record(fields), Value::Record(values)) => {
                let fields = fields.iter().zip(&**values);
                let fields = fields.map(|((_, shape), value)| self.datum_for(shape, value));
                Some(Datum::Record(Rc::new(fields.collect::<Option<_>>()?)))
            }
            (Shape::Endless(entry), Value::Table(table)) => {
                let at = |index: i64| {
                    Some((index, self.datum_for(entry, table.get(&Value::Integer(index.into())))?))
                };
                let written = NEAR_ZERO.map(at).collect::<Option<_>>()?;
                Some(Datum::Array(
                    Cells { lower: i64::MIN, upper: i64::MAX, blank: Datum::Empty, written }.into(),
                ))
            }
            (Shape::Dynamic(entry), Value::Record(fields)) => {
                let length = as_word(&fields[DYNAMIC_LENGTH])
                    .filter(|&it| i128::from(it) <= MOST_WRITTEN)?;
                let Value::Table(table) = &fields[DYNAMIC_ENTRIES] else { return None };
                let entries = (0..length)
                    .map(|at| self.datum_for(entry, table.get(&Value::Integer(at.into()))));
                Some(Datum::list(entries.collect::<Option<Vec<_>>>()?))
            }
            (Shape::Array { bounds, entry }, Value::Table(table)) => {
                let (lower, upper) = self.bounds(*bounds).ok()?;
                let starts = table.entries().iter().filter_map(|row| as_word(&row.0));
                let starts = starts.filter(|&start| lower < start && start <= upper);
                let ends = starts.clone().map(|start| start - 1).chain([upper]);
                let mut runs: Vec<_> = [lower].into_iter().chain(starts).zip(ends).collect();
                let length = |&(first, last): &(i64, i64)| i128::from(last) - i128::from(first) + 1;
                runs.sort_by_key(length);
                let mut at =
                    |index: i64| self.datum_for(entry, table.get(&Value::Integer(index.into())));
                let (blank, mut written) = (at(runs.pop()?.0)?, BTreeMap::new());
                (runs.iter().map(length).sum::<i128>() <= MOST_WRITTEN).then_some(())?;
                for (first, last) in runs {
                    let datum = at(first)?;
                    written.extend((first..=last).map(|index| (index, datum.clone())));
                }
                Some(Datum::Array(Cells { lower, upper, blank, written }.into()))
            }
            _ => None,
        }
    }
}
