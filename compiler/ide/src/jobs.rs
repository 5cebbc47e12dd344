//! Work that may be cancelled or may panic, and ends nothing but itself.

use std::panic::AssertUnwindSafe;

use resolvent_driver::STACK_BYTES;
use salsa::Cancelled;

#[derive(Debug)]
pub enum Failure {
    /// By an edit, by the client, or by the end of another job that it was waiting for.
    Cancelled,
    Panicked(String),
    /// Why what was asked cannot be done.
    Refused(String),
}

pub fn thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(STACK_BYTES)
}

pub fn shielded<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    match Cancelled::catch(AssertUnwindSafe(|| resolvent_driver::shielded(work))) {
        Ok(ended) => ended.map_err(|cause| Failure::Panicked(format!("internal error: {cause}"))),
        Err(_) => Err(Failure::Cancelled),
    }
}
