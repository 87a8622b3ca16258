//! An output-only online judge. Its interface is the command line and HTTP; see `docs/`.
//!
//! Each layer uses only those before it: `foundation`, `problems`, `grading`, `store`, `judge`,
//! then `web` and `cli`.

mod cli;
mod foundation;
mod grading;
mod judge;
mod problems;
mod store;
mod web;

pub use cli::run;
