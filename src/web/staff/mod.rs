//! The pages under `/staff`. They are in English only.

pub mod class;
pub mod contests;
pub mod drafts;
pub mod problems;
pub mod roster;
pub mod site;
pub mod users;
