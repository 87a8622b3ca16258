//! The rules of a round: its file, its clock, what its feedback hides, and its ranking.

mod feedback;
mod file;
pub mod ranking;
mod round;

pub use feedback::Feedback;
pub use file::ContestFile;
pub use round::{Phase, Ranking, Round, Rules};
