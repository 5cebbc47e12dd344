//! The logic that conditions are stated in: many-sorted, with type variables, function values and
//! binders. It has no subtypes: `N`, `Integer` and the like are guards inside the formulas.

mod build;
mod data;
mod evaluate;
mod model;
mod narrow;
mod notation;
mod op;
mod print;
mod problem;
#[cfg(feature = "testing")]
pub mod random;
#[cfg(feature = "testing")]
pub mod read;
mod signature;
mod sort;
mod substitute;
mod term;
mod walk;

pub use dashu_int::IBig;
pub use data::Constructor;
pub use evaluate::{Evaluator, Limits, Recollection, Surroundings};
pub use model::{Description, Model, Objection, Table, Value, combinations};
pub use notation::Notation;
pub use op::{Binder, Op};
pub use problem::{Fact, FactId, Goal, Problem, Purpose, Role};
pub use sort::{Sort, SortKind};
pub use term::{
    Checkpoint, ContentHasher, Definition, Meaning, Node, Symbol, SymbolInfo, Term, Terms,
};
