//! Contests: setting one up, playing it, directing it and ranking it.

pub mod apply;
pub mod archive;
pub mod attempts;
pub mod bar;
pub mod ends;
mod free_points;
pub mod inputs;
pub mod limits;
pub mod questions;
pub mod removal;
pub mod repair_changes;
pub mod repairs;
pub mod room;
pub mod rulings;
pub mod scoreboard;
pub mod stock;
pub mod taking;
pub mod test_states;
pub mod view;
pub mod warnings;
