//! Input and output: from bytes to clean lines, from those to values, and the files and streams that
//! a program holds open.

pub mod feed;
pub mod files;
pub mod input;
mod lines;
pub mod open_streams;
pub mod output;
pub mod streams;
mod unread;
