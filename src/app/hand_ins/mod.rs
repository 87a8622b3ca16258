//! Uploads: grading and keeping them, and looking at them afterwards.

pub mod answer_files;
mod batch_sending;
pub mod batches;
pub mod diagnoses;
pub mod grader;
pub mod grading;
pub mod grids;
pub mod hint_desk;
pub mod improvements;
pub mod lists;
pub mod points;
pub mod practice;
pub mod results;
pub mod sendings;
pub mod space;
pub mod taught_hints;
pub mod uploads;
