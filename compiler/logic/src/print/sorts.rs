//! Sorts, as the types of either dialect.

use std::fmt::{self, Display, Formatter};

use crate::{Notation, Sort, SortKind, Terms};

impl Terms {
    pub fn display_sort(&self, sort: Sort) -> impl Display {
        fmt::from_fn(move |out| self.write_sort(out, sort, false))
    }

    fn write_sort(&self, out: &mut Formatter, sort: Sort, is_parameter: bool) -> fmt::Result {
        let is_in_words = self.notation == Notation::OhioState;
        let mut of = |name: &str, inner: Sort| {
            let (open, close) =
                if is_in_words && !name.is_empty() { (" of ", "") } else { ("(", ")") };
            write!(out, "{}{open}", self.notation.spell(name))?;
            self.write_sort(out, inner, false)?;
            out.write_str(close)
        };
        match self.kind(sort) {
            SortKind::Boolean => out.write_str(self.notation.spell("B")),
            SortKind::Integer => out.write_str(self.notation.spell("Z")),
            SortKind::Variable { name, .. } => out.write_str(name),
            SortKind::String(entry) => of("Str", *entry),
            SortKind::Set(member) => of("Powerset", *member),
            SortKind::Multiset(member) => of("Multiset", *member),
            SortKind::Function(..) if is_parameter => of("", sort),
            SortKind::Function(parameters, result) => {
                out.write_str(if is_in_words { "function from " } else { "" })?;
                for (index, &parameter) in parameters.iter().enumerate() {
                    out.write_str(if index == 0 { "" } else { " * " })?;
                    self.write_sort(out, parameter, true)?;
                }
                out.write_str(if is_in_words { " to " } else { " -> " })?;
                self.write_sort(out, *result, false)
            }
            SortKind::Record(fields) if is_in_words => {
                for (index, (name, field)) in fields.iter().enumerate() {
                    write!(out, "{}{name}: ", if index == 0 { "(" } else { ", " })?;
                    self.write_sort(out, *field, false)?;
                }
                out.write_str(")")
            }
            SortKind::Data { name, arguments, .. } if is_in_words && arguments.len() == 1 => {
                of(name, arguments[0])
            }
            SortKind::Record(fields) => {
                out.write_str("Cart_Prod ")?;
                for (name, field) in fields {
                    write!(out, "{name}: ")?;
                    self.write_sort(out, *field, false)?;
                    out.write_str("; ")?;
                }
                out.write_str("end")
            }
            SortKind::Data { name, arguments, .. } => {
                out.write_str(name)?;
                for (index, &argument) in arguments.iter().enumerate() {
                    out.write_str(if index == 0 { "(" } else { ", " })?;
                    self.write_sort(out, argument, false)?;
                }
                out.write_str(if arguments.is_empty() { "" } else { ")" })
            }
        }
    }
}
