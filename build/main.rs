//! What Cargo does before it compiles the judge.

mod editor;
mod queries;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    editor::build()?;
    queries::check_all()
}

#[expect(clippy::disallowed_macros, reason = "Cargo reads a build script's output")]
fn tell_cargo(instruction: &str) {
    println!("cargo::{instruction}");
}
