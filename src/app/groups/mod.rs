//! Groups of people: who is in them, their marks, who needs help, and what is due.

pub mod directory;
pub mod gradebook;
pub mod help;
pub mod homework;
pub mod invitations;
pub mod today;
