//! An output-only online judge. Its interface is the command line and HTTP; see `docs/`.
//!
//! Each layer uses only those before it: `foundation`, `sandbox`, `problem`, then `grading`, `scoring`,
//! `contest`, `formats`, `verification` and `roster`, then `store`, `app`, `exports`, and last `web` and `cli`.

mod app;
mod cli;
mod contest;
mod exports;
mod formats;
mod foundation;
#[cfg(fuzzing)]
pub mod fuzzing;
mod grading;
mod problem;
mod roster;
mod sandbox;
mod scoring;
mod store;
mod verification;
mod web;

pub use cli::run;
