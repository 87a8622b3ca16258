//! From the sources of statements and editorials to pages.

pub mod figures;
pub mod markdown;
