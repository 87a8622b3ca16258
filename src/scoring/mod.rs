//! The only code that turns results into points, and points into ranks. All of it is pure.
//!
//! A graded upload earns a [`Credit`] for its test. A problem's [`Scheme`] says what its groups of tests are worth, and
//! a [`Scorecard`] adds up one person's best credits under it. `ranking` replays a contest's tries through scorecards.
//!
//! A new way to score belongs in `scheme.rs`: `Credit` says what an upload can earn, and `Group::points` is the rule.

pub mod ranking;
mod scheme;

pub use scheme::{Credit, Scheme, Scorecard, ScoredTest};
