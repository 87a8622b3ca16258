//! What runs around the handlers. `routes.rs` says which of it applies to which routes, and in what order.

pub mod compression;
pub mod drain;
pub mod guards;
pub mod request;
pub mod session;
