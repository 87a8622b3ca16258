//! Bounds the memory that uploads and downloads take together. Whoever would pass a bound waits.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Grading holds a few copies of an upload, so those above this size go one at a time.
pub const LARGEST_ORDINARY: u64 = 1 << 20;
/// No more than its connection takes anyway, so it is not counted.
pub(in crate::app) const LARGEST_SLIGHT: u64 = 32 << 10;
const ORDINARY_UPLOADS: u32 = 32 << 20;
const DOWNLOADS: u32 = 48 << 20;
const ONE_AT_A_TIME: u32 = 1;

/// Hold it for as long as the bytes are in memory.
pub(in crate::app) type Space = Vec<OwnedSemaphorePermit>;

struct Pool {
    free: Arc<Semaphore>,
    bytes: u32,
}

impl Pool {
    fn new(bytes: u32) -> Self {
        Self { free: Arc::new(Semaphore::new(bytes as usize)), bytes }
    }

    /// What is larger than the pool has it alone.
    async fn take(&self, size: u64) -> Space {
        let share = size.min(self.bytes.into()) as u32;
        if size <= LARGEST_SLIGHT {
            Space::new()
        } else {
            Vec::from_iter(self.free.clone().acquire_many_owned(share).await)
        }
    }
}

pub(in crate::app) struct Memory {
    ordinary_uploads: Pool,
    large_uploads: Pool,
    /// Practice lines up here first, so that a contest upload never waits behind a crowd of it.
    large_practice: Pool,
    /// Apart from uploads, so that looking at an old one never holds up a verdict.
    large_reads: Pool,
    /// On their way to a temporary file.
    passing_downloads: Pool,
    /// In memory until they are read, however slowly.
    held_downloads: Pool,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            ordinary_uploads: Pool::new(ORDINARY_UPLOADS),
            large_uploads: Pool::new(ONE_AT_A_TIME),
            large_practice: Pool::new(ONE_AT_A_TIME),
            large_reads: Pool::new(ONE_AT_A_TIME),
            passing_downloads: Pool::new(DOWNLOADS),
            held_downloads: Pool::new(DOWNLOADS),
        }
    }

    pub async fn for_upload(&self, size: u64, is_practice: bool) -> Space {
        if size <= LARGEST_ORDINARY {
            return self.ordinary_uploads.take(size).await;
        }
        let mut space = if is_practice { self.large_practice.take(size).await } else { Space::new() };
        space.extend(self.large_uploads.take(size).await);
        space
    }

    /// For grading a stored upload.
    pub async fn for_reading(&self, size: i64) -> Space {
        let size = size.unsigned_abs();
        if size <= LARGEST_ORDINARY {
            self.ordinary_uploads.take(size).await
        } else {
            self.large_reads.take(size).await
        }
    }

    pub async fn for_download(&self, size: u64, may_wait_on_disk: bool) -> Space {
        if may_wait_on_disk { &self.passing_downloads } else { &self.held_downloads }.take(size).await
    }
}
