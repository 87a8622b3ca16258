//! How much a program may use.

use std::time::Duration;

use bytesize::{GIB, MIB};

/// The limits of one run, for all its processes together. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub cpu_time: Duration,
    /// This ends a program that waits for ever. It is generous, since a busy machine slows every program down.
    pub wall_time: Duration,
    pub memory: u64,
    /// Of standard output.
    pub output: u64,
    /// Of the files that the run writes, including those that it deletes again.
    pub scratch: u64,
    /// Processes and threads at one time.
    pub processes: usize,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        cpu_time: Duration::from_secs(10),
        wall_time: Duration::from_secs(30),
        memory: GIB,
        output: 64 * MIB,
        scratch: 64 * MIB,
        processes: 64,
    };

    pub(super) const BUILD: Self = Self {
        cpu_time: Duration::from_secs(60),
        wall_time: Duration::from_secs(180),
        memory: 2 * GIB,
        output: MIB,
        scratch: 256 * MIB,
        processes: 256,
    };

    /// Sets the CPU time, and a wall time of three times as much.
    pub fn with_time(self, cpu_time: Duration) -> Self {
        Self { cpu_time, wall_time: cpu_time.saturating_mul(3), ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
