//! What the services share: the clock, thread pools, the memory budget and large values.

pub mod blobs;
pub mod clock;
pub mod memory;
pub mod pool;
pub mod upload;
