//! What can be written at the cursor. The tokens before it say what kind of thing that is.

mod clauses;
mod members;

use indexmap::IndexMap;
use resolvent_core::{Name, Primitive, UnitId};
use resolvent_sema::index::{all_units, is_scalar_concept, tree};
use resolvent_sema::{Db, Location};
use resolvent_syntax::ast::UnitKind;
use resolvent_syntax::concrete::{self, Kind as Token, Tokens};
use resolvent_syntax::{Dialect, Span};

use self::clauses::clause_start;
use self::members::fields_before;
use crate::names::declarations::{Declaration, Kind, declaration_at, declared};
use crate::names::occurrences::{location, nameable, unit_location};
use crate::text::{text_of, tokens_before};

#[derive(Debug)]
pub struct Completion {
    pub name: String,
    /// `None` for a keyword.
    pub kind: Option<Kind>,
    /// Its signature or type.
    pub detail: Option<String>,
    /// Its contract or meaning.
    pub statement: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    Assertion,
    ProgramType,
    /// The arguments of a facility may be anything.
    Facility,
}

/// Nearest first. The editor filters them by what is typed so far.
pub fn complete(db: &dyn Db, unit: UnitId, offset: u32) -> Vec<Completion> {
    let (tokens, comments) = concrete::tokens(text_of(db, unit));
    let mut count = tokens_before(&tokens, offset);
    let is_in_literal = matches!(tokens.kind(count), Token::Text | Token::Character)
        && tokens.span(count).start < offset;
    if is_in_literal
        || comments.iter().any(|&comment| is_in_comment(tokens.source, comment, offset))
    {
        return Vec::new();
    }
    let last = count.wrapping_sub(1);
    let is_word = tokens.kind(last).is_name() || tokens.kind(last).is_reserved();
    count -= usize::from(is_word && tokens.span(last).end == offset);

    let (dialect, clause) = (tokens.dialect, clause_start(&tokens, count, offset)..count);
    if let Some(units) = units(db, unit, &tokens, clause.clone()) {
        return listed(db, dialect, units, |_| true);
    }
    // With no `;` after it, a clause that is being written may be the last of its declaration.
    let section_end = declared(db, unit).section_of(offset).end;
    let inside = if clause.is_empty() { offset } else { offset.min(section_end) };
    let context = context(db, unit, &tokens.kinds[clause], offset);
    let fits = |kind| fits(context, kind);
    let members = |qualifier| {
        nameable(db, unit, qualifier).into_iter().filter_map(|member| location(db, member.item))
    };
    let locals = || declared(db, unit).locals_at(inside).map(|local| local.declared_at);
    match tokens.kinds[..count] {
        [.., _, Token::Dot] if matches!(tokens.text(count - 2), "Conc" | "conc") => {
            listed(db, dialect, locals().chain(members(None)), |kind| {
                matches!(kind, Kind::Parameter | Kind::Variable | Kind::SharedVariable)
            })
        }
        [.., Token::Dot] if let Some(fields) = fields_before(db, unit, &tokens, count - 1) => {
            fields
        }
        [.., _, Token::Dot | Token::DoubleColon] => {
            listed(db, dialect, members(Some(Name::from(tokens.text(count - 2)))), fits)
        }
        _ => {
            let mut found = listed(db, dialect, locals().chain(members(None)), fits);
            found.extend(keywords(context, dialect).map(|word| Completion {
                name: word.to_owned(),
                kind: None,
                detail: None,
                statement: None,
            }));
            found
        }
    }
}

fn is_in_comment(text: &str, comment: Span, offset: u32) -> bool {
    let ends_line = text[comment.range()].starts_with("--");
    comment.start < offset && offset < comment.end + u32::from(ends_line)
}

fn context(db: &dyn Db, unit: UnitId, clause: &[Token], offset: u32) -> Context {
    use Token::*;
    let declared = declared(db, unit);
    let section = declared.section_of(offset);
    let is_in_mathematics = declared.declarations.iter().any(|found| {
        found.extent == section
            && offset < section.end
            && matches!(found.kind, Kind::Definition | Kind::Theorem)
    });
    let asserts = |kind: &Token| {
        matches!(kind, Requires | Ensures | Maintaining | Decreasing | Confirm | Presume | Modeled)
            || matches!(kind, Constraint | Convention | Correspondence)
            || matches!(kind, Definition | Def | Theorem | Axiom | Subtype | Satisfies)
    };
    match clause {
        _ if is_in_mathematics || clause.iter().any(asserts) => Context::Assertion,
        [Facility, _, Is, ..] => Context::Facility,
        [.., Colon] | [.., Colon, _, Dot | DoubleColon] => Context::ProgramType,
        [.., Of] if clause.contains(&Array) => Context::ProgramType,
        _ => Context::Code,
    }
}

fn fits(context: Context, kind: Kind) -> bool {
    match context {
        Context::Code => {
            !matches!(kind, Kind::Definition | Kind::Theorem | Kind::Type | Kind::TypeParameter)
        }
        Context::Assertion => kind != Kind::Operation,
        Context::ProgramType => matches!(kind, Kind::Type | Kind::TypeParameter | Kind::Facility),
        Context::Facility => kind != Kind::Theorem,
    }
}

fn keywords(context: Context, dialect: Dialect) -> impl Iterator<Item = &'static str> {
    let (reserved, built_in) = match context {
        Context::ProgramType => (&[][..], dialect.pick("Array Record", "array control")),
        Context::Assertion => (
            dialect.keywords(),
            dialect.pick(
                "true false Conc Str Set",
                "true false conc integer natural boolean character string set multiset \
                 empty_string empty_set elements reverse is_permutation is_initial",
            ),
        ),
        Context::Code | Context::Facility => (dialect.keywords(), "true false"),
    };
    reserved.iter().map(|&(_, word)| word).chain(built_in.split(' '))
}

/// The units that can follow the tokens of `clause`, if a unit must.
fn units(
    db: &dyn Db,
    from: UnitId,
    tokens: &Tokens,
    clause: std::ops::Range<usize>,
) -> Option<Vec<Location>> {
    use Token::*;
    let kinds = &tokens.kinds[clause.clone()];
    // What the nearest `is` or `enhanced by` names.
    let specification = clause
        .clone()
        .rfind(|&index| matches!(tokens.kinds[clause.start..index], [.., Is] | [.., Enhanced, By]));
    let (wanted, purpose): (&[UnitKind], _) = match kinds {
        [Uses, ..] => (&[UnitKind::Precis, UnitKind::Facility, UnitKind::Concept], None),
        [Facility, _, Is] => (&[UnitKind::Concept], None),
        [Facility, _, Is, .., Enhanced, By] => (&[UnitKind::Enhancement], Some(clause.start + 3)),
        [Facility, _, Is, .., Realized, By] => (&[UnitKind::Realization], specification),
        [Enhancement, .., For] | [Realization, .., Of] => (&[UnitKind::Concept], None),
        [Concept, .., Enhances] | [Realization, .., Implements, _, For] => {
            (&[UnitKind::Concept], None)
        }
        [Realization, .., For | Implements] => (&[UnitKind::Concept, UnitKind::Enhancement], None),
        _ => return None,
    };
    let fits = |&unit: &UnitId| {
        tree(db, unit).unit.as_ref().is_some_and(|found| {
            let own_purpose = found.enhancement.or(found.concept);
            let is_for = |index| own_purpose.is_some_and(|own| *own.name == *tokens.text(index));
            unit != from && wanted.contains(&found.kind) && purpose.is_none_or(is_for)
        })
    };
    Some(
        all_units(db).into_iter().filter(fits).filter_map(|unit| unit_location(db, unit)).collect(),
    )
}

/// One entry for each name among the declarations at `places`. A built-in operation has the name
/// that `dialect` gives it.
fn listed(
    db: &dyn Db,
    dialect: Dialect,
    places: impl IntoIterator<Item = Location>,
    fits: impl Fn(Kind) -> bool,
) -> Vec<Completion> {
    let mut by_name: IndexMap<Name, &Declaration> = IndexMap::new();
    for (at, found) in places.into_iter().filter_map(|at| Some((at, declaration_at(db, at)?))) {
        if fits(found.kind) && found.name.name.starts_with(char::is_alphabetic) {
            let is_built_in = is_scalar_concept(db, at.unit);
            let names = Primitive::names(&found.name.name).filter(|_| is_built_in);
            let name =
                names.map_or(found.name.name, |[first, second]| dialect.pick(first, second).into());
            by_name.entry(name).or_insert(found);
        }
    }
    let completion = |(name, found): (Name, &Declaration)| Completion {
        name: name.to_string(),
        kind: Some(found.kind),
        detail: Some(found.summary.clone()),
        statement: found.statement.clone(),
    };
    by_name.into_iter().map(completion).collect()
}
