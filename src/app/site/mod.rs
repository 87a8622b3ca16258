//! The site as a whole: its switches, its log, its backups and its upkeep.

pub mod admin;
pub mod upkeep;
