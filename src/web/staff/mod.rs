//! The pages under `/staff`.

pub mod class;
pub mod contests;
pub mod course;
pub mod drafts;
pub mod editions;
pub mod groups;
pub mod hints;
pub mod import;
pub mod life;
pub mod marks;
pub mod problems;
pub mod questions;
pub mod rejudge;
pub mod repairs;
pub mod results;
pub mod room;
pub mod roster;
pub mod round;
pub mod site;
pub mod sources;
pub mod space;
pub mod today;
pub mod users;
pub mod writing;
