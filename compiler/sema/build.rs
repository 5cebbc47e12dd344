//! The library is embedded by folder, so a new file there must rebuild this crate.

fn main() {
    println!("cargo::rerun-if-changed=../../stdlib");
    println!("cargo::rerun-if-changed=../../theories");
}
