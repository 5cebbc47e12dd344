//! Reports, conditions and tables as text.

mod audit;
mod conditions;
mod drawing;
mod messages;
mod table;

pub use audit::audit;
pub(crate) use conditions::{Label, Statement};
pub(crate) use messages::in_words;
pub use messages::{messages, summary};
pub(crate) use table::{cells, headings, table};

use resolvent_core::{ItemId, ItemKind};
use resolvent_logic::{Binder, Fact, Node, Op, Role, Term, Terms};

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// An item's name, with what tells it from the other items of the same declaration.
pub(crate) fn title(item: ItemId) -> String {
    let part = match item.kind {
        ItemKind::Initialization | ItemKind::Setup => "/initialization",
        ItemKind::Finalization | ItemKind::Teardown => "/finalization",
        ItemKind::Representation | ItemKind::Shared => "/clauses",
        ItemKind::Header | ItemKind::Operation => "/contract",
        ItemKind::Adapter => "/argument",
        _ => "",
    };
    format!("{}{part}{}", item.name, "'".repeat(item.ordinal.into()))
}

/// Whether a fact only says what a reader takes for granted: that integers are 64 bits wide, and that
/// entries lie in their types.
pub(crate) fn goes_without_saying(terms: &Terms, fact: Fact) -> bool {
    fn is_routine(terms: &Terms, term: Term) -> bool {
        match terms.node(term) {
            Node::Bind(..) => true,
            Node::Op(Op::Implies, sides) => {
                terms.conjuncts(sides[1]).into_iter().all(|part| is_routine(terms, part))
            }
            _ => is_word_bound(terms, term),
        }
    }
    matches!(fact.role, Role::Typing | Role::Established) && is_routine(terms, fact.formula)
}

/// Whether a formula compares something with `min_int` or `max_int`.
fn is_word_bound(terms: &Terms, formula: Term) -> bool {
    let mut sides = terms.children(formula).iter().filter_map(|&side| terms.as_integer(side));
    sides.any(|value| *value == i64::MIN.into() || *value == i64::MAX.into())
}

/// Drops the givens which say only that values fit in 64 bits, unless the rest speaks of that too.
pub(crate) fn without_word_bounds(terms: &Terms, goal: Term, givens: &[Term]) -> Vec<Term> {
    fn says_no_more(terms: &Terms, formula: Term) -> bool {
        match terms.node(formula) {
            Node::Bind(Binder::ForAll, _, body) => says_no_more(terms, *body),
            Node::Op(Op::Implies, sides) => says_no_more(terms, sides[1]),
            Node::Op(Op::And, parts) => parts.iter().all(|&part| says_no_more(terms, part)),
            Node::Op(Op::LessEqual, _) => is_word_bound(terms, formula),
            _ => false,
        }
    }
    let others: Vec<_> =
        givens.iter().copied().filter(|&given| !says_no_more(terms, given)).collect();
    let parts = terms.subterms(others.iter().copied().chain([goal]));
    let matter = parts.into_iter().any(|part| is_word_bound(terms, part));
    if matter { givens.to_vec() } else { others }
}
