//! What a formula rests on.

use indexmap::IndexSet;
use resolvent_logic::{Node, Sort, SortKind, Term, Terms};
use rustc_hash::FxBuildHasher;

/// The symbols in a term, and in the definitions that it uses.
pub fn symbols_in(terms: &Terms, term: Term) -> Vec<Term> {
    parts(terms, term).into_iter().filter(|&part| terms.as_symbol(part).is_some()).collect()
}

/// The name of a type in the term whose values are not known, as those of `chosen` are.
pub fn opaque_type_in<'t>(terms: &'t Terms, term: Term, chosen: &[Sort]) -> Option<&'t str> {
    let mut sorts = IndexSet::<Sort, FxBuildHasher>::default();
    for part in parts(terms, term) {
        sorts.insert(terms.sort_of(part));
        if let Node::Bind(_, bound, _) = terms.node(part) {
            sorts.extend(bound.iter().copied());
        }
    }
    let mut next = 0;
    while let Some(&sort) = sorts.get_index(next) {
        next += 1;
        match terms.kind(sort) {
            SortKind::Variable { name, .. } if !chosen.contains(&sort) => return Some(name),
            SortKind::Variable { .. } | SortKind::Boolean | SortKind::Integer => {}
            SortKind::String(part) | SortKind::Set(part) | SortKind::Multiset(part) => {
                sorts.insert(*part);
            }
            SortKind::Function(parameters, result) => {
                sorts.extend(parameters.iter().chain([result]))
            }
            SortKind::Record(fields) => sorts.extend(fields.iter().map(|field| field.1)),
            SortKind::Data { .. } => {
                let constructors = terms.constructors(sort).into_iter().flatten();
                sorts.extend(constructors.flat_map(|constructor| constructor.field_sorts()));
            }
        }
    }
    None
}

fn parts(terms: &Terms, term: Term) -> IndexSet<Term, FxBuildHasher> {
    let (mut found, mut next) = (IndexSet::from_iter([term]), 0);
    while let Some(&part) = found.get_index(next) {
        next += 1;
        found.extend(terms.children(part));
        found.extend(terms.definition(part).iter().flat_map(|it| [it.domain, it.body]));
    }
    found
}
