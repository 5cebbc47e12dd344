//! Definitions, inductive types, theorems and their proofs.

mod definition;
mod equations;
mod inductive;
mod inductive_type;
mod proof;
