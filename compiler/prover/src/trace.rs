//! With `RESOLVENT_TRACE` set, the search writes what it does to standard error.

use std::sync::LazyLock;

pub(crate) static IS_ON: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("RESOLVENT_TRACE").is_some());

macro_rules! trace {
    ($($text:tt)*) => {
        if *$crate::trace::IS_ON {
            eprintln!($($text)*);
        }
    };
}
