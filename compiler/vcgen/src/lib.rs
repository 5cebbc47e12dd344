//! Reasoning tables and verification conditions.
