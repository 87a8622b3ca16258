//! Embedding macros notice an edited file but not a new one, so watch their folders.

#[expect(clippy::disallowed_macros, reason = "Cargo reads a build script's output")]
fn main() {
    for folder in ["assets", "locales", "migrations", "problems"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
