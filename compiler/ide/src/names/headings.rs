//! An operation's signature, written in either dialect.

use resolvent_syntax::Dialect;
use resolvent_syntax::ast::{self, TypeKind};

use crate::text::on_one_line;

pub(crate) fn keyword(mode: ast::Mode) -> String {
    resolvent_sema::index::mode(mode).keyword().to_owned()
}

/// An operation's first line in `dialect`, with the parameters in their groups. In the Clemson dialect
/// it starts with `word`.
pub(crate) fn heading(
    text: &str,
    operation: &ast::Operation,
    dialect: Dialect,
    word: &str,
) -> String {
    let groups = operation.parameters.chunk_by(|first, second| first.ty.span == second.ty.span);
    let groups = groups.map(|group| {
        let names: Vec<_> = group.iter().map(|parameter| &*parameter.name.name).collect();
        let ty = type_in(text, &group[0].ty, dialect);
        format!("{} {}: {ty}", keyword(group[0].mode), names.join(", "))
    });
    let groups = groups.collect::<Vec<_>>().join(dialect.pick("; ", ", "));
    let (name, result) = (operation.name.name, result(text, operation, dialect));
    match dialect {
        Dialect::Clemson => format!("{word} {name}({groups}){result};"),
        Dialect::OhioState if result.is_empty() => format!("procedure {name} ({groups})"),
        Dialect::OhioState => format!("function {name} ({groups}){result}"),
    }
}

pub(crate) fn result(text: &str, operation: &ast::Operation, dialect: Dialect) -> String {
    operation.result.iter().map(|ty| format!(": {}", type_in(text, ty, dialect))).collect()
}

/// As it is written, but that the Clemson dialect has no `control`.
fn type_in(text: &str, ty: &ast::Type, dialect: Dialect) -> String {
    match ty.kind {
        TypeKind::Named(None, name) if dialect == Dialect::Clemson => name.name.to_string(),
        _ => on_one_line(text, ty.span),
    }
}
