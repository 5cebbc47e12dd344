//! Names, types and lowering, as incremental queries.
