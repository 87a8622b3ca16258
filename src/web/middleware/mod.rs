//! What runs around the handlers.

pub mod drain;
pub mod request;
pub mod session;
