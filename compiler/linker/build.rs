//! Builds the runtime a second time, as a static library for the compiler to carry.
//!
//! Stable Cargo cannot depend on such a library, so this runs Cargo itself.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=../runtime");
    let variable = |name| env::var(name).expect("Cargo sets it");
    let (out, target) = (PathBuf::from(variable("OUT_DIR")), variable("TARGET"));
    // At the top of the target folder, one build serves every profile.
    let is_top = |folder: &&Path| folder.join(".rustc_info.json").is_file();
    let work = out.ancestors().find(is_top).unwrap_or(&out).join("static-runtime");
    let libraries = work.join(&target).join("system-libraries");
    let status = Command::new(variable("CARGO"))
        .args(["rustc", "--locked", "--manifest-path", "../runtime/Cargo.toml"])
        .args(["--profile", "runtime", "--crate-type", "staticlib", "--target", &target])
        .args(["--", &format!("--print=native-static-libs={}", libraries.display())])
        .env("CARGO_TARGET_DIR", &work)
        .env("CARGO_BUILD_BUILD_DIR", &work)
        // Lints, coverage and tuning for this processor are meant for the compiler alone.
        .env("CARGO_ENCODED_RUSTFLAGS", "")
        .env("RUSTC_WORKSPACE_WRAPPER", "")
        .status()
        .expect("Cargo can be run");
    assert!(status.success(), "the runtime could not be built as a static library");
    let archive = work.join(&target).join("runtime/libresolvent_runtime.a");
    let carried = out.join("runtime.a");
    if !strip(&archive, &carried) {
        std::fs::copy(archive, carried).expect("the build has made it");
    }
    std::fs::copy(libraries, out.join("system-libraries")).expect("the build has made it");
}

/// Most of the library is debugging data and bitcode, which `build` would write out only for the
/// linker to drop. Tells whether this system's `strip` could make a copy without them.
fn strip(archive: &Path, copy: &Path) -> bool {
    let mut strip = Command::new("strip");
    strip.args(["-S", "-R", ".llvmbc", "-R", ".llvmcmd", "-o"]).arg(copy).arg(archive);
    strip.output().is_ok_and(|it| it.status.success() && it.stderr.is_empty())
}
