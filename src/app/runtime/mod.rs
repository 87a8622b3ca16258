//! What the use cases run on: the clock, thread pools, memory budgets, uploads and the sandbox.

pub mod clock;
pub mod downloads;
pub mod idle;
pub mod jobs;
pub mod memory;
pub mod pool;
pub mod sandbox;
pub mod turns;
pub mod upload;
