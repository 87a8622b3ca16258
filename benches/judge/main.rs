//! Prints the tables of `docs/performance.md`. `cargo bench -- --help` lists the options.
#![allow(clippy::unwrap_used, clippy::disallowed_macros, reason = "a benchmark prints, and fails by panicking")]

mod commands;
mod contest;
mod cores;
mod day;
mod editor;
mod growth;
mod hints;
mod library;
mod open_pages;
mod programs;
mod rejudge;
mod scores;
mod server;
#[allow(dead_code, unused_imports, reason = "shared with the tests, which use the rest")]
#[path = "../../tests/product/support/mod.rs"]
mod support;
mod uploads;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// Which parts to run
    #[arg(default_values = ["commands", "uploads"], value_parser = ["commands", "uploads", "contest", "memory", "programs", "bell", "scores", "pages", "hints", "day", "growth", "cores", "rejudge", "editor"])]
    parts: Vec<String>,
    /// A program that solves The Monocycle
    #[arg(long)]
    monocycle: Option<PathBuf>,
    /// A program that solves Triangle Trip within the classic bounds
    #[arg(long)]
    icosahedron: Option<PathBuf>,
    /// The default_validator of problemtools
    #[arg(long)]
    validator: Option<PathBuf>,
    /// For `contest`: how many play
    #[arg(long, default_value_t = 25_000)]
    contestants: usize,
    /// For `contest`: how many submissions are stored beforehand
    #[arg(long, default_value_t = 0)]
    stored: usize,
    /// For `bell`: how many take an input
    #[arg(long, default_value_t = 2000)]
    hall: usize,
    /// For `day`: how many play
    #[arg(long, default_value_t = 5000)]
    entrants: usize,
    /// For `scores`: how many play
    #[arg(long, default_value_t = 5000)]
    optimisers: usize,
    /// For `scores`: how long they play
    #[arg(long, default_value_t = 60)]
    seconds: u32,
    /// For `pages`: the absolute path of another outjudge binary to compare with
    #[arg(long)]
    beside: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

const OUTJUDGE: &str = env!("CARGO_BIN_EXE_outjudge");

/// Makes a folder on the disk that the project is on, since the system's temporary folder may be in memory.
fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn main() {
    let options = Options::parse();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    for part in &options.parts {
        match part.as_str() {
            "commands" => commands::run(&options),
            "uploads" => runtime.block_on(uploads::rates()),
            "memory" => runtime.block_on(uploads::crowd_of_large_ones()),
            "programs" => runtime.block_on(programs::rates()),
            "scores" => runtime.block_on(scores::optimisation_round(options.optimisers, options.seconds)),
            "pages" => runtime.block_on(open_pages::run(options.beside.as_deref())),
            "hints" => runtime.block_on(hints::run()),
            "day" => runtime.block_on(day::run(options.entrants)),
            "growth" => runtime.block_on(growth::run()),
            "cores" => cores::run(),
            "rejudge" => runtime.block_on(rejudge::run()),
            "editor" => editor::run(),
            "bell" => runtime.block_on(programs::opening_bell(options.hall)),
            _ => runtime.block_on(contest::final_minute(options.contestants, options.stored)),
        }
        println!();
    }
}
