//! What a whole process costs.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The word on the benchmark's command line that picks some of its parts.
pub fn wanted() -> String {
    std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default()
}

/// The time, and the peak memory in megabytes.
pub fn measure(command: &mut Command, worst_status: i32) -> (Duration, i64) {
    let start = Instant::now();
    #[expect(clippy::zombie_processes, reason = "`wait4` waits for it")]
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let (mut status, mut usage) = (0, std::mem::MaybeUninit::zeroed());
    // SAFETY: both pointers are to live values, and all zeros is a valid `rusage`.
    let usage: libc::rusage = unsafe {
        libc::wait4(child.id() as i32, &mut status, 0, usage.as_mut_ptr());
        usage.assume_init()
    };
    assert!(libc::WIFEXITED(status) && libc::WEXITSTATUS(status) <= worst_status, "{command:?}");
    (start.elapsed(), usage.ru_maxrss >> if cfg!(target_os = "macos") { 20 } else { 10 })
}
