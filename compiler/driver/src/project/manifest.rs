//! The file that marks a project's folder, and holds its settings.

use resolvent_sema::Sources;
use serde::Deserialize;

use super::{Integers, displayed};
use crate::report::Message;

pub(crate) const MANIFEST: &str = "resolvent.toml";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    #[serde(default)]
    pub integers: Integers,
}

pub(super) fn read(sources: &Sources) -> Result<Manifest, Box<Message>> {
    let path = &sources.root().join(MANIFEST);
    let fault = |cause: &dyn std::fmt::Display| {
        Box::new(Message::wrong_call(
            &displayed(path),
            format!("this manifest cannot be read: {cause}"),
        ))
    };
    if !path.is_file() {
        return Ok(Manifest::default());
    }
    toml::from_str(&sources.read_within(path).map_err(|error| fault(&error))?)
        .map_err(|error| fault(&error.message()))
}
