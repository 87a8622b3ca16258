//! The product from outside: the real binary, SQLite files, HTTP and a browser.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod access;
mod accounts;
mod browser;
mod commands;
mod contest_files;
mod contests;
mod diagnosis;
mod explanations;
mod generators;
mod grading;
mod languages;
mod ranking;
mod reseeding;
mod rosters;
mod site;
mod solvers;
mod support;
