//! The checker of proof certificates.
