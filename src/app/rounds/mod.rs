//! Playing a round, and ranking it.

pub mod attempts;
pub mod bar;
pub mod devices;
pub mod ends;
pub mod inputs;
pub mod limits;
pub mod offered;
pub mod questions;
pub mod scoreboard;
pub mod stock;
pub mod taking;
pub mod test_states;
pub mod view;
