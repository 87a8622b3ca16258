//! Uploads: grading and keeping them, and looking at them afterwards.

pub mod accept;
pub mod answer_files;
pub mod batches;
pub mod checks;
pub mod diagnoses;
mod grading;
pub mod grids;
pub mod hint_desk;
pub mod improvements;
pub mod lists;
mod mix_ups;
mod placing;
pub mod points;
pub mod results;
pub mod sources;
pub mod space;
pub mod taught_hints;
