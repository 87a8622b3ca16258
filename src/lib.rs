//! An output-only online judge. Its interface is the command line and HTTP; see `docs/`.
//!
//! Each layer uses only those before it: `foundation`, `problem`, then `grading`, `contest`,
//! `formats` and `roster`, then `store`, `app`, and last `web` and `cli`.

mod app;
mod cli;
mod contest;
mod formats;
mod foundation;
#[cfg(fuzzing)]
pub mod fuzzing;
mod grading;
mod problem;
mod roster;
mod store;
mod web;

pub use cli::run;
