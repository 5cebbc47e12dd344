//! The workbench's server. The page, whose source is in `web/`, owns the unsaved texts and sends them
//! with each question, so an answer is always about what the asker sees.

mod answers;
mod bench;
mod fault;
mod folder;
mod guard;
mod http;
mod manual;
mod offsets;
mod projects;
mod questions;
mod replacing;
mod reviews;
mod runs;
mod view;

use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use resolvent_driver::Options;

use crate::bench::Bench;
use crate::guard::Guard;

/// A browser keeps unsaved texts by port, so the same one is taken whenever it is free.
const USUAL_PORTS: RangeInclusive<u16> = 7365..=7464;
const MOST_CONNECTIONS: usize = 128;
/// Browsers give up an idle connection sooner than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);

/// Serves the project at `path` until the process ends. `announce` is told the address to open.
pub fn serve(
    path: &Path,
    port: Option<u16>,
    run_limit: Duration,
    options: Options,
    announce: impl FnOnce(&str),
) -> Result<(), String> {
    let (bench, token) = (Arc::new(Bench::new(path, run_limit, options)?), guard::new_token()?);
    for port in port.map_or(USUAL_PORTS, |port| port..=port) {
        let (bench, guard) = (bench.clone(), Guard::new(port, &token));
        let server = oxhttp::Server::new(move |request| http::respond(&guard, &bench, request))
            .bind((Ipv4Addr::LOCALHOST, port))
            .with_global_timeout(LONGEST_SILENCE)
            .with_max_concurrent_connections(MOST_CONNECTIONS);
        match server.spawn() {
            Ok(listening) => {
                // A browser never sends what follows `#`, so no log or referrer has the token.
                announce(&format!("http://127.0.0.1:{port}/#{token}"));
                return listening.join().map_err(|error| error.to_string());
            }
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            Err(error) => return Err(format!("port {port} cannot be listened on: {error}")),
        }
    }
    Err("the port is in use; choose another with `--port`".to_owned())
}

/// A request that is cancelled or panics must not keep the later ones out.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
