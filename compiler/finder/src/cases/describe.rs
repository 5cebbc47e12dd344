//! A case as a person reads it.

use resolvent_core::*;
use resolvent_logic::Value;

use super::{Bench, Case, Move, Recipe};
use crate::machine::Shape;
use crate::values::{first_few, show_scalar};

const MOST_SHOWN: usize = 24;

impl Bench<'_> {
    /// Each part of the case that has just been run, under its name.
    pub fn describe(&mut self, case: &Case) -> Vec<(String, String)> {
        self.machine.adopt(&case.setting);
        let mut parts = self.describe_setting();
        for (position, recipe) in &case.state {
            let ((_, variable), shape) =
                self.machine.variables.get_index(*position).expect("it exists");
            let (name, shape) = (variable.to_string(), shape.clone());
            parts.push((name.clone(), self.show(&name, &shape, recipe)));
        }
        if !case.prelude.is_empty() {
            let text = format!("as it is after {}", self.show_moves("", &case.prelude));
            parts.push(("the shared state".into(), text));
        }
        let locals = self.argument_shapes().into_iter().zip(&self.routine.procedure.locals);
        for ((shape, local), recipe) in locals.zip(&case.arguments) {
            let name = local.name.map_or("value".into(), |name| name.to_string());
            parts.push((name.clone(), self.show(&name, &shape, recipe)));
        }
        if !case.reads.is_empty() {
            parts
                .push(("what is read".into(), show_reads(&self.machine.claims.terms, &case.reads)));
        }
        if let Some(arguments) = &self.machine.run.arguments {
            let texts: Vec<_> = arguments.iter().map(crate::values::as_text).collect();
            parts.push(("the program's arguments".into(), format!("{texts:?}")));
        }
        parts
    }

    fn describe_setting(&self) -> Vec<(String, String)> {
        let (terms, model) = (&self.machine.claims.terms, &self.machine.model);
        let parts = self.machine.parameters.symbols.iter().filter_map(|&(item, symbol)| {
            let (sort, value) = (terms.sort_of(symbol), model.value_of(symbol)?);
            let text = match (self.machine.program.item(item)?, value) {
                (Item::ConstantParameter(Type::Scalar(scalar)), _) => {
                    show_scalar(terms, *scalar, value)
                }
                (Item::TypeParameter, Value::Table(is_initial)) => {
                    let ty = terms.signature(sort)?.0[0];
                    let values = model.all_values(terms, ty)?.into_iter().map(|it| {
                        let is_initial = *is_initial.get(&it) == Value::Boolean(true);
                        model.show_value(terms, ty, &it)
                            + if is_initial { " (initial)" } else { "" }
                    });
                    format!("{{{}}}", Vec::from_iter(values).join(", "))
                }
                _ => model.show_value(terms, sort, value),
            };
            Some((item.name.to_string(), text))
        });
        parts.collect()
    }

    fn show(&mut self, name: &str, shape: &Shape, recipe: &Recipe) -> String {
        let universe = self.machine.universe();
        match (shape, recipe) {
            (_, Recipe::Built(moves)) if moves.is_empty() => "an initial value".into(),
            (_, Recipe::Built(moves)) => {
                format!("an initial value, after {}", self.show_moves(name, moves))
            }
            (Shape::Represented { inner, .. }, _) => self.show(name, inner, recipe),
            (Shape::Scalar(scalar), Recipe::Value(value)) => {
                show_scalar(universe.terms, *scalar, value)
            }
            (Shape::Model { view, ty, sort, .. }, Recipe::Value(value)) => {
                let fitted = universe.fitted(*sort, value);
                fitted.map(|it| self.machine.show(*view, ty, *sort, &it)).unwrap_or_default()
            }
            (Shape::Record(shapes), Recipe::Record(fields)) => {
                let fields = shapes.iter().zip(fields).map(|((field, shape), recipe)| {
                    format!("{field}: {}", self.show(&format!("{name}.{field}"), shape, recipe))
                });
                format!("({})", Vec::from_iter(fields).join(", "))
            }
            (Shape::Endless(entry), Recipe::Array { written, .. }) => {
                let rows = written
                    .iter()
                    .map(|(at, it)| format!("{at} -> {}", self.show(name, entry, it)));
                format!(
                    "[{}]",
                    Vec::from_iter(rows.chain(["otherwise as at the start".into()])).join(", ")
                )
            }
            (Shape::Dynamic(entry), Recipe::Array { written, .. }) => {
                let entries = written.values().enumerate();
                let entries =
                    entries.map(|(at, it)| self.show(&format!("{name}[{at}]"), entry, it));
                format!("[{}]", Vec::from_iter(entries).join(", "))
            }
            (Shape::Array { bounds, entry }, Recipe::Array { blank, written }) => {
                let (lower, upper) = self.machine.bounds(*bounds).unwrap_or((0, 0));
                let rows = written.range(lower..=upper).filter(|(_, it)| **it != **blank);
                let rows = rows.map(|(at, it)| {
                    format!("{at} -> {}", self.show(&format!("{name}[{at}]"), entry, it))
                });
                let mut rows: Vec<_> = rows.collect();
                let blank = self.show(&format!("{name}[_]"), entry, blank);
                match rows.len() as u64 {
                    0 if lower < upper => rows.push(format!("{lower}..{upper} -> {blank}")),
                    0 => rows.push(format!("{lower} -> {blank}")),
                    count if count <= upper.abs_diff(lower) => {
                        rows.push(format!("otherwise {blank}"))
                    }
                    _ => {}
                }
                if let Some(hidden @ 2..) = rows.len().checked_sub(MOST_SHOWN) {
                    rows.splice(MOST_SHOWN - 2..rows.len() - 2, [format!("... {hidden} more ...")]);
                }
                format!("[{}]", rows.join(", "))
            }
            _ => unreachable!("a recipe fits its shape"),
        }
    }

    /// `name` is that of the variable that the calls build.
    fn show_moves(&mut self, name: &str, moves: &[Move]) -> String {
        let calls = moves.iter().map(|Move { view, callee, arguments }| {
            let slots = self.slots(*view, *callee);
            let shown = slots.iter().zip(arguments).map(|(slot, recipe)| match recipe {
                Some(recipe @ Recipe::Built(_)) => {
                    format!("[{}]", self.show(&slot.name, &slot.shape, recipe))
                }
                Some(recipe) => self.show(&slot.name, &slot.shape, recipe),
                None => name.to_owned(),
            });
            let call = format!("{}({})", callee.item.name, Vec::from_iter(shown).join(", "));
            match name.is_empty() || arguments.contains(&None) {
                true => call,
                false => format!("{name} := {call}"),
            }
        });
        Vec::from_iter(calls).join("; ")
    }
}

pub fn show_reads(terms: &resolvent_logic::Terms, reads: &[(Scalar, Value)]) -> String {
    first_few(reads, MOST_SHOWN, |(scalar, it)| show_scalar(terms, *scalar, it))
}
