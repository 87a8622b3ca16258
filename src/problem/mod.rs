//! A problem and its parts.

pub mod builtin;
pub mod compare;
