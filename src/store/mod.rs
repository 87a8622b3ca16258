//! Every query and transaction. Each file adds the queries of one topic to [`Db`] if they read, and to
//! [`Transaction`] if they write. `engine` has what they all run on, and `build.rs` checks them against the schema.

pub mod answers;
pub mod appeals;
pub mod assessments;
pub mod attempts;
pub mod audit;
pub mod batches;
pub mod blobs;
pub mod certificates;
mod columns;
pub mod contests;
pub mod credentials;
pub mod devices;
pub mod editions;
mod engine;
pub mod faults;
pub mod first_steps;
pub mod groups;
pub mod invitations;
pub mod lists;
pub mod logins;
pub mod news;
pub mod nudges;
pub mod problem_drafts;
pub mod problems;
pub mod questions;
pub mod rejudging;
mod removal;
pub mod repairs;
pub mod scores;
pub mod settings;
pub mod sources;
pub mod space;
pub mod stock;
pub mod submissions;
pub mod taught_hints;
mod teams;
pub mod tests;
pub mod turnout;
mod upkeep;
pub mod users;
pub mod versions;
mod windows;

pub use engine::{Db, Store, Transaction, companion};

/// How many rows a page of a list has.
pub const PAGE: i64 = 100;
