//! The use cases, as small services by subject. A page, its API route and its command all call the
//! same one. A service's fields are all that it may touch.

pub mod accounts;
pub mod actor;
mod audit;
pub mod contests;
pub mod groups;
pub mod problems;
pub mod runtime;
mod services;
pub mod submissions;
pub mod upkeep;

pub use services::Services;
