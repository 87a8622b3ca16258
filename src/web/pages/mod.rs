//! The pages that contestants and the public see.

pub mod account;
pub mod bar;
pub mod batches;
pub mod commands;
pub mod contests;
mod editor;
pub mod joining;
pub mod own_input;
pub mod plot;
pub mod problems;
pub mod questions;
pub mod round_problem;
mod rules;
pub mod scoreboard;
pub mod setup;
pub mod submissions;
