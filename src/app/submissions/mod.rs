//! Uploads: grading and keeping them, and looking at them afterwards.

pub mod answer_files;
pub mod answer_keys;
mod batch_sending;
pub mod batches;
pub mod diagnoses;
pub mod grader;
pub mod grids;
pub mod hint_desk;
pub mod lists;
pub mod practice;
pub mod rejudge;
pub mod results;
pub mod scores;
pub mod space;
pub mod taught_hints;
