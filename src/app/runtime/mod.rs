//! What the services share: the clock, thread pools, memory budgets, blobs and uploads.

pub mod blobs;
pub mod clock;
pub mod memory;
pub mod pool;
pub mod upload;
