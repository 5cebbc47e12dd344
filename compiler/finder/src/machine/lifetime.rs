//! Initialization and finalization of each shape.

use std::collections::BTreeMap;
use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::Term;
use resolvent_vcgen::Deed;

use super::{Cells, Datum, Flow, Halt, Hindrance, Machine, Shape};
use crate::values;

impl Machine<'_> {
    pub fn initialize(&mut self, shape: &Shape) -> Flow<Datum> {
        Ok(match shape {
            Shape::Scalar(scalar) => Datum::Value(values::initial(*scalar)),
            Shape::Dynamic(_) => Datum::list(Vec::new()),
            Shape::Model { view, ty: MathType::Program(ty @ Type::Auxiliary(_)), .. } => match self
                .run_contract(*view, &Deed::Initialize(ty.clone()), Vec::new())
            {
                Err(Halt::Hindered(Hindrance::NoAnswer(_) | Hindrance::NoCode(_))) => Datum::Empty,
                made => made?.swap_remove(0),
            },
            Shape::Model { view, ty: MathType::Program(ty), .. } => {
                if let Type::Family(family) = ty {
                    *self.run.has_looked.get_mut() |=
                        self.program.unit(family.item.unit).has_variables();
                }
                self.run_contract(*view, &Deed::Initialize(ty.clone()), Vec::new())?.swap_remove(0)
            }
            Shape::Model { .. } | Shape::Endless(_) => {
                unreachable!("a concept's variables are set up together")
            }
            Shape::Record(fields) => {
                let fields = fields.iter().map(|(_, shape)| self.initialize(shape));
                Datum::Record(Rc::new(fields.collect::<Flow<_>>()?))
            }
            Shape::Array { bounds, entry } => self.initial_array(*bounds, entry)?,
            Shape::Represented { provider, representation, inner, .. } => {
                let code =
                    self.routine(*provider, representation.with_kind(ItemKind::Initialization));
                let work = |it: &mut Self, _| {
                    let value = it.initialize(inner)?;
                    it.follow(&code, vec![value])
                };
                self.cross(&code, Vec::new(), work)?.swap_remove(0)
            }
        })
    }

    /// One entry serves for all, unless making it has an effect.
    fn initial_array(&mut self, bounds: [Term; 2], entry: &Shape) -> Flow<Datum> {
        let ((lower, upper), effects) = (self.bounds(bounds)?, self.run.effects);
        let (blank, mut written) = (self.initialize(entry)?, BTreeMap::new());
        if self.run.effects != effects {
            for index in (lower..=upper).skip(1) {
                self.spend(1)?;
                written.insert(index, self.initialize(entry)?);
            }
        }
        Ok(Datum::Array(Cells { lower, upper, blank, written }.into()))
    }

    pub fn finalize(&mut self, shape: &Shape, datum: Datum) -> Flow {
        match (shape, datum) {
            (Shape::Model { view, ty: MathType::Program(ty @ Type::Family(_)), .. }, datum)
                if self.program.finalization_matters(ty) =>
            {
                self.run_contract(*view, &Deed::Finalize(ty.clone()), vec![datum]).map(drop)
            }
            (Shape::Scalar(Scalar::Stream), Datum::Value(handle)) => {
                self.close_stream(&handle);
                Ok(())
            }
            (Shape::Record(shapes), Datum::Record(fields)) => {
                let mut fields = shapes.iter().zip(&*fields).rev();
                fields.try_for_each(|((_, shape), field)| self.finalize(shape, field.clone()))
            }
            (Shape::Array { entry, .. } | Shape::Dynamic(entry), Datum::Array(cells))
                if !matches!(**entry, Shape::Scalar(_)) =>
            {
                self.finalize_entries(entry, &cells)
            }
            (Shape::Represented { provider, representation, inner, .. }, datum) => {
                let code =
                    self.routine(*provider, representation.with_kind(ItemKind::Finalization));
                let work = |it: &mut Self, locals| {
                    let datum = it.follow(&code, locals)?.swap_remove(0);
                    it.finalize(inner, datum).map(|()| Vec::new())
                };
                self.cross(&code, vec![datum], work).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// From the last to the first. Once a blank entry has had no effect, the others are passed over
    /// until some entry has one.
    fn finalize_entries(&mut self, shape: &Shape, cells: &Cells) -> Flow {
        let (mut next, mut is_blank_idle) = (Some(cells.upper), false);
        while let Some(index) = next.filter(|&index| index >= cells.lower) {
            self.spend(u64::from(!is_blank_idle))?;
            let (written, effects) = (cells.written.get(&index), self.run.effects);
            self.finalize(shape, written.unwrap_or(&cells.blank).clone())?;
            is_blank_idle = (is_blank_idle || written.is_none()) && self.run.effects == effects;
            next = match is_blank_idle {
                true => cells.written.range(..index).next_back().map(|(&index, _)| index),
                false => index.checked_sub(1),
            };
        }
        Ok(())
    }
}
