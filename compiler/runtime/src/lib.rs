//! Memory, input and output for compiled programs.
