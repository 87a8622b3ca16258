//! The use cases, as small services by subject. A page, its API route and its command all call the
//! same one. A service's fields are all that it may touch.

pub mod access;
pub mod accounts;
mod audit;
pub mod blobs;
pub mod groups;
pub mod hand_ins;
pub mod problems;
pub mod rounds;
pub mod runtime;
mod services;
pub mod site;
pub mod standings;
pub mod zips;

pub use services::Services;
