//! What directors and teachers do to a round: setting it up, ruling in it, repairing it and rejudging it.

pub mod apply;
pub mod archive;
mod free_points;
pub mod jury;
pub mod rejudge;
pub mod removal;
pub mod repair_changes;
pub mod repairs;
pub mod reruns;
pub mod room;
pub mod rulings;
mod settled;
pub mod sources;
pub mod warnings;
