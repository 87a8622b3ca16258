//! The only code that turns results into points, and points into ranks. All of it is pure.
//!
//! A graded upload earns a [`Credit`], and its test's [`Scoring`] says how many points that is. A problem's [`Scheme`]
//! combines its tests in groups. `ranking` replays each person's tries under it, and a [`Scorecard`] is that same replay
//! for one person, with where they stand on each test.
//!
//! Relative points are never stored. They are worked out from the objectives that the reader may know of.

pub mod awards;
#[cfg(test)]
mod properties;
pub mod ranking;
pub mod reveal;
mod rule;
mod scheme;
mod scorecard;

pub use rule::{Combine, Credit, Measure, PointsOutOf, Scoring};
pub use scheme::{Scheme, ScoredTest};
pub use scorecard::{Scorecard, TestScore};
