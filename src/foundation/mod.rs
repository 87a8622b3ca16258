//! What every other layer stands on. Nothing here knows a database, a clock or HTTP.

pub mod embedded;
pub mod error;
pub mod ids;
pub mod language;
pub mod machine;
pub mod message;
pub mod names;
pub mod pictures;
pub mod points;
pub mod progress;
pub mod rng;
pub mod spreadsheet;
pub mod text;
pub mod time;
pub mod titles;
