//! Contests: setting one up, playing it, directing it and ranking it.

pub mod apply;
pub mod attempts;
pub mod grading;
mod improvements;
pub mod inputs;
pub mod room;
pub mod rulings;
pub mod scoreboard;
pub mod stock;
pub mod upload_order;
pub mod uploads;
pub mod view;
pub mod warnings;
