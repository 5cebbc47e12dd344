//! Reports, conditions and tables as text.

mod audit;
mod conditions;
mod messages;
mod table;

pub use audit::audit;
pub(crate) use conditions::statements;
pub use conditions::{Statement, statements_as_json};
pub use messages::{messages, summary};
pub(crate) use table::table;

use resolvent_core::{ItemId, ItemKind};
use resolvent_logic::{Fact, Node, Role, Term, Terms};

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
fn goes_without_saying(terms: &Terms, fact: Fact) -> bool {
    fn is_routine(terms: &Terms, term: Term) -> bool {
        match terms.node(term) {
            Node::Bind(..) => true,
            Node::Op(resolvent_logic::Op::Implies, sides) => {
                terms.conjuncts(sides[1]).into_iter().all(|part| is_routine(terms, part))
            }
            _ => is_word_bound(terms, term),
        }
    }
    matches!(fact.role, Role::Typing | Role::Established) && is_routine(terms, fact.formula)
}

/// Whether a formula compares something with `min_int` or `max_int`.
pub(crate) fn is_word_bound(terms: &Terms, formula: Term) -> bool {
    let mut sides = terms.children(formula).iter().filter_map(|&side| terms.as_integer(side));
    sides.any(|value| *value == i64::MIN.into() || *value == i64::MAX.into())
}
