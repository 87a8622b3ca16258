//! What the services share: the clock, thread pools, memory budgets, blobs, uploads and the sandbox.

pub mod clock;
pub mod downloads;
pub mod idle;
pub mod memory;
pub mod pool;
pub mod sandbox;
pub mod upload;
pub mod upload_order;
