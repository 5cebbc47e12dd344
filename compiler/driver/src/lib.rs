//! Checking, verifying and running, for every front end.
