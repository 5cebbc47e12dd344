//! The files that are open as a `Seq_Input` or a `Seq_Output`.

use std::collections::BTreeMap;

use super::input::Input;
use super::output::Output;
use crate::confinement::{open_to_read, open_to_write};
use crate::world::Failure;

/// Programs copy handles freely, so none is given out twice, and 0 never is.
pub type Handle = u64;

#[derive(Default)]
pub struct Files {
    inputs: BTreeMap<Handle, Input>,
    outputs: BTreeMap<Handle, Output>,
    last_handle: Handle,
}

impl Files {
    pub fn open_input(&mut self, path: &str) -> Result<Handle, Failure> {
        let (file, name) = open(path, open_to_read(path))?;
        self.last_handle += 1;
        self.inputs.insert(self.last_handle, Input::new(Box::new(file), name));
        Ok(self.last_handle)
    }

    pub fn open_output(&mut self, path: &str) -> Result<Handle, Failure> {
        let (file, name) = open(path, open_to_write(path, false))?;
        self.last_handle += 1;
        self.outputs.insert(self.last_handle, Output::new(file, name, false));
        Ok(self.last_handle)
    }

    pub fn input(&mut self, handle: Handle) -> Result<&mut Input, Failure> {
        self.inputs.get_mut(&handle).ok_or_else(not_open)
    }

    pub fn output(&mut self, handle: Handle) -> Result<&mut Output, Failure> {
        self.outputs.get_mut(&handle).ok_or_else(not_open)
    }

    pub fn close_input(&mut self, handle: Handle) -> Result<(), Failure> {
        self.inputs.remove(&handle).map(drop).ok_or_else(not_open)
    }

    pub fn close_output(&mut self, handle: Handle) -> Result<(), Failure> {
        self.outputs.remove(&handle).ok_or_else(not_open)?.flush()
    }

    /// Flushes every file, even after one has failed.
    pub fn flush(&mut self) -> Result<(), Failure> {
        let mut outcome = Ok(());
        for output in self.outputs.values_mut() {
            outcome = outcome.and(output.flush());
        }
        outcome
    }
}

fn open<T>(path: &str, opened: std::io::Result<T>) -> Result<(T, String), Failure> {
    let name = file_name(path);
    match opened {
        Ok(file) => Ok((file, name)),
        Err(error) => Err(Failure::Stop(format!("{name} cannot be opened: {error}"))),
    }
}

/// What messages call it.
pub fn file_name(path: &str) -> String {
    format!("the file `{path}`")
}

fn not_open() -> Failure {
    Failure::Stop("the file is not open".into())
}
