//! The product from outside: the real binary, SQLite files, HTTP and a browser.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod browser;
mod commands;
mod diagnosis;
mod explanations;
mod generators;
mod grading;
mod languages;
mod reseeding;
mod site;
mod solvers;
mod support;
